"""What the core learns of a game from its declarations: aims, dice, read models and recalls."""

import io

import pytest
from attrs import Factory, define, frozen
from pytest_twisted import ensureDeferred

from support.logs import ANNE, Log
from tablee import games as t
from tablee.clients import Refused
from tablee.events.audit.archive import ArchiveReader, BadArchive
from tablee.games.library import Library
from tablee.games.testing import Bench
from tablee.server.readmodels import stored


@frozen
class Sworn(t.LastingEvent):
    TYPE = "oaths.sworn"
    words: str


@frozen
class Reminded(t.LastingEvent):
    TYPE = "oaths.reminded"
    words: tuple[str, ...]


@frozen
class Tested(t.Event):
    __test__ = False
    TYPE = "oaths.tested"
    dice: tuple[int, ...] = ()


@define
class Oaths:
    by_seat: dict[str, list[int]] = Factory(dict)

    def add(self, entry):
        if entry.event(Sworn):
            self.by_seat.setdefault(entry.by, []).append(entry.seq)


OATHS = t.ReadModel("oaths.by_seat", Oaths, Oaths.add)
HER_OATHS = t.Recall(lambda scene, args, oaths: oaths.by_seat.get(scene.seat.id, ()), OATHS)
commands = t.Commands()


@commands.add("oaths.swear", t.PLAYERS, "play", t.Form([t.Text("words")]))
def swear(act, words):
    act.emit(Sworn(words))


@commands.add("oaths.fail", t.PLAYERS, "play", t.Form(), recalls=t.Recall(lambda *_: 1 / 0))
@commands.add("oaths.remind", t.PLAYERS, "play", t.Form(), recalls=HER_OATHS)
def remind(act):
    act.emit(Reminded(tuple(each.event(Sworn).words for each in act.past)))


@commands.add("oaths.break", t.PLAYERS, "play", t.Form(), recalls=HER_OATHS)
def break_(act):
    act.emit(Tested())


@commands.add("oaths.test", t.PLAYERS, "play", t.Form(aim={"moon": 2}, stakes={}))
def put_to_the_test(act, moon):
    act.emit(Tested((act.roll(8),)))


class OathGame(t.Game):
    name = "oaths"
    events = (Sworn, Reminded, Tested)
    read_models = (OATHS,)
    commands = tuple(commands)
    stale_aims = ("moon",)


def test_a_declared_aim_that_has_passed_is_stale_and_another_is_only_not_offered():
    class Undeclared(OathGame):
        stale_aims = ()

    for game, code in ((OathGame(), "stale"), (Undeclared(), "not_offered")):
        bench = Bench(game)
        assert bench.refusal(bench.join("Anne"), "oaths.test", moon=1) == code


def test_a_die_of_another_size_than_the_game_declares_fails_the_audit():
    log = Log(OathGame())
    log.do(ANNE, "oaths.test", moon=2)

    def read(sizes):
        return len(list(ArchiveReader(io.BytesIO(log.archive()), sizes).records()))

    assert read({"oaths": 8}) == read({"oaths": 6, "oaths.tested": None}) == read({})
    with pytest.raises(BadArchive, match="not of the size"):
        read({"oaths": 6})


def test_the_bench_folds_read_models_and_recalls_by_them():
    bench = Bench(OathGame())
    anne, bruno = bench.join("Anne"), bench.join("Bruno")
    for seat, words in ((anne, "Revenir"), (bruno, "Fuir"), (anne, "Se taire")):
        bench.do(seat, "oaths.swear", words=words)
    assert [len(each) for each in bench.read(OATHS).by_seat.values()] == [2, 1]
    assert bench.do(anne, "oaths.remind") == (Reminded(("Revenir", "Se taire")),)
    with pytest.raises(RuntimeError, match="must be lasting"):
        bench.do(anne, "oaths.break")


@ensureDeferred
async def test_a_server_saves_a_games_read_model_and_recalls_by_it(
    live, monkeypatch, logged_failures
):
    monkeypatch.setattr(stored, "MARGIN", 1)
    monkeypatch.setattr(stored, "_WORTH_SAVING", 1)
    await live.restart(Library([OathGame()]))
    _, (seat,) = await live.table("oaths", "Anne")
    anne = await live.client(seat)
    for count, words in enumerate(("Revenir", "Se taire"), 1):
        await anne.do("oaths.swear", words=words)
        await anne.do("oaths.remind")
        while (event := await anne.next_event()).type != Reminded.TYPE:
            pass
        assert event.data["words"] == ["Revenir", "Se taire"][:count]
    saved = await stored.saved_cursor(OATHS, live.store, seat.campaign, event.seq)
    assert len(saved.value.by_seat[seat.id]) == 1
    with pytest.raises(Refused, match="internal_error"):
        await anne.do("oaths.fail")
    assert logged_failures.pop()["log_failure"].check(ZeroDivisionError)
