"""The evening's deal (players, then the lucky, the unlucky, the GM), and buying with points."""

from collections.abc import Iterator

from tablee import games as t

from .bag import add_token, discard, draw_tokens, fill, hand_of
from .events import DealBegun, DealEnded, LevelsSet, LuckTaken
from .projections import DEAL, LEVELS, POINTS, TOKENS, Levels
from .tokens import WORTH

PLAYER_DRAWS = 3
GM_DRAWS_A_PLAYER = 2
POINTS_A_LEVEL = 3
HIGHEST_LEVEL = 5

commands = t.Commands()


def _level_forms(scene: t.Scene) -> Iterator[t.Form]:
    for each in scene.characters():
        if each.seat:
            levels = scene[LEVELS].get(each.id, Levels())
            lucky = t.Number("lucky", 0, HIGHEST_LEVEL, default=levels.lucky)
            unlucky = t.Number("unlucky", 0, HIGHEST_LEVEL, default=levels.unlucky)
            yield t.Form([lucky, unlucky], {"character": each.id}, each.name)


@commands.add("luck.set_levels", t.GM_ONLY, "sheet", _level_forms)
def set_levels(act: t.Act, character: str, lucky: int, unlucky: int) -> None:
    act.emit(LevelsSet(character, lucky, unlucky))


def _levels_of(scene: t.Scene, seat: str) -> Levels:
    own = [each for each in scene[t.CHARACTERS].values() if each.seat == seat and not each.retired]
    levels = [scene[LEVELS].get(each.id, Levels()) for each in own]
    return Levels(sum(each.lucky for each in levels), sum(each.unlucky for each in levels))


def _not_dealt(scene: t.Scene) -> dict[str, str]:
    return {seat.id: seat.name for seat in scene.players() if seat.id not in scene[DEAL].served}


def _fill_forms(scene: t.Scene) -> Iterator[t.Form]:
    if scene[t.SITTING].running and not scene[TOKENS].first:
        yield t.Form()


# For luck turned on in mid-evening. The bag must be sealed before the deal's dice are known.
commands.add("luck.fill", t.GM_ONLY, "play", _fill_forms)(fill)


def _deal_forms(scene: t.Scene) -> Iterator[t.Form]:
    is_ready = scene[t.SITTING].running and scene[TOKENS].first and not scene[DEAL].running
    if is_ready and (seats := _not_dealt(scene)):
        yield t.Form(subject=", ".join(seats.values()), stakes={"seats": list(seats)})


@commands.add("luck.deal", t.GM_ONLY, "play", _deal_forms)
def deal(act: t.Act) -> None:
    levels = {seat: _levels_of(act, seat) for seat in _not_dealt(act)}
    lucky = {seat: each.lucky for seat, each in levels.items() if each.lucky}
    unlucky = {seat: each.unlucky for seat, each in levels.items() if each.unlucky}
    act.emit(DealBegun(tuple(levels), lucky, unlucky))
    for seat in levels:
        draw_tokens(act, seat, PLAYER_DRAWS)
    if not lucky and not unlucky:
        end_deal(act)


def _take_forms(scene: t.Scene) -> Iterator[t.Form]:
    if levels := scene[DEAL].lucky.get(scene.seat.id):
        yield t.Form([t.Number("draws", 0, levels, default=levels)], stakes={"levels": levels})


@commands.add("luck.take", t.PLAYERS, "play", _take_forms)
def take(act: t.Act, draws: int) -> None:
    seat = act.seat.id
    act.emit(LuckTaken(seat, draws, POINTS_A_LEVEL * (act[DEAL].lucky[seat] - draws)))
    draw_tokens(act, seat, draws)


def _bad_luck(scene: t.Scene) -> dict[str, str]:
    """One entry for each level of bad luck, as `<seat>.<level>`, with its seat."""
    unlucky = scene[DEAL].unlucky
    return {f"{seat}.{level + 1}": seat for seat in unlucky for level in range(unlucky[seat])}


def _end_forms(scene: t.Scene) -> Iterator[t.Form]:
    if running := scene[DEAL].running:
        names = {level: scene[t.TABLE].seats[seat].name for level, seat in _bad_luck(scene).items()}
        fields = [t.Choices("drawn_levels", names, default=list(names))] if names else []
        yield t.Form(fields, stakes={"seats": running})


@commands.add("luck.end_deal", t.GM_ONLY, "play", _end_forms)
def end_deal(act: t.Act, drawn_levels: tuple[str, ...] = ()) -> None:
    running, gm, bad_luck = act[DEAL], act.seat.id, _bad_luck(act)
    for seat, levels in running.lucky.items():
        act.emit(LuckTaken(seat, 0, POINTS_A_LEVEL * levels))
    if bad_luck:
        points = POINTS_A_LEVEL * (len(bad_luck) - len(drawn_levels))
        act.emit(LuckTaken(gm, len(drawn_levels), points))
    drawers = [bad_luck[level] for level in drawn_levels]
    for seat in running.unlucky:
        draw_tokens(act, gm, drawers.count(seat), unlucky=seat)
    draw_tokens(act, gm, GM_DRAWS_A_PLAYER * len(running.running))
    act.emit(DealEnded())


def leave(act: t.Act, seat: str) -> None:
    """Discard the hand of a seat whose role changes, since colours do other things for a GM."""
    if hand := hand_of(act, seat):
        discard(act, seat, hand)


def _buy_forms(scene: t.Scene) -> Iterator[t.Form]:
    if points := scene[POINTS].get(scene.seat.id):
        yield t.Form([t.Choice("colour", [colour for colour in WORTH if WORTH[colour] <= points])])


@commands.add("luck.buy", t.GM_AND_PLAYERS, "play", _buy_forms)
def buy(act: t.Act, colour: str) -> None:
    add_token(act, act.seat.id, colour, WORTH[colour])
