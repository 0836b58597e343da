"""Draws during play: asked of the GM, given by her, or earned by a twist in the story."""

from collections.abc import Iterator

from tablee import games as t

from .bag import draw_tokens
from .events import Answered, Asked, FavourEarned, FavourUsed
from .projections import FAVOURS, TOKENS

commands = t.Commands()


def _ask_forms(scene: t.Scene) -> Iterator[t.Form]:
    if scene.seat.id not in scene[FAVOURS].asking:
        yield t.Form([t.Text("feat", 300)])


@commands.add("luck.ask", t.PLAYERS, "play", _ask_forms)
def ask_for_luck(act: t.Act, feat: str) -> None:
    act.emit(Asked(act.seat.id, feat))


def _answer_forms(scene: t.Scene, *, rolls: bool) -> Iterator[t.Form]:
    for seat in scene[t.TABLE].seated():
        if seat.id in scene[FAVOURS].asking:
            yield t.Form(aim={"seat": seat.id}, subject=seat.name, stakes={} if rolls else None)


@commands.add("luck.grant", t.GM_ONLY, "play", lambda scene: _answer_forms(scene, rolls=True))
def grant(act: t.Act, seat: str) -> None:
    act.emit(Answered(seat, granted=True))
    draw_tokens(act, seat, 1)


@commands.add("luck.decline", t.GM_ONLY, "play", lambda scene: _answer_forms(scene, rolls=False))
def decline(act: t.Act, seat: str) -> None:
    act.emit(Answered(seat, granted=False))


def _recipient_forms(scene: t.Scene) -> Iterator[t.Form]:
    others = {
        seat.id: seat.name
        for seat in scene[t.TABLE].seated()
        if seat.role != "spectator" and seat.id != scene.seat.id and scene.is_present(seat.id)
    }
    if others and scene[TOKENS].first:
        yield t.Form([t.Choice("recipient", others)], stakes={})


@commands.add("luck.give_draw", t.GM_ONLY, "play", _recipient_forms)
def give_draw(act: t.Act, recipient: str) -> None:
    grant(act, recipient)


def reward(act: t.Act, twist: t.TwistPlayed) -> None:
    """Credit the draws that a twist earns. They are made by a later command, which has a nonce."""
    act.emit(FavourEarned(twist.owner, lent=twist.owner != twist.seat))


def _share_forms(scene: t.Scene) -> Iterator[t.Form]:
    if scene.seat.id in scene[FAVOURS].to_grant:
        yield from _recipient_forms(scene)


@commands.add("luck.share", t.GM_AND_PLAYERS, "play", _share_forms)
def share(act: t.Act, recipient: str) -> None:
    act.emit(FavourUsed(act.seat.id, recipient))
    draw_tokens(act, recipient, 1)


def _collect_forms(scene: t.Scene) -> Iterator[t.Form]:
    if scene.seat.id in scene[FAVOURS].to_draw:
        yield t.Form(stakes={})


@commands.add("luck.collect", t.GM_AND_PLAYERS, "play", _collect_forms)
def collect(act: t.Act) -> None:
    act.emit(FavourUsed(act.seat.id))
    draw_tokens(act, act.seat.id, 1)
