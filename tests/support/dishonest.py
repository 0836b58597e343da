"""The real server, run by a host who cheats.

Saying "!name" at a table arms the cheat of that name for the next command that rolls. Meanwhile,
the referee logs any signature with any request. The past is rewritten with `rewrite`, while the
server is stopped. `DISHONEST` runs it as a process.
"""

import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from unittest import mock

import msgpack
from attrs import evolve, frozen

from support.forks import wait_for_slow_witnesses
from support.logs import signed_request
from tablee.events.codec import Codec
from tablee.events.dice import Witness, hash_nonce
from tablee.events.play import TurnsStopped
from tablee.events.record import GM, NO_HEAD, chain
from tablee.events.signing import Signer
from tablee.games import TABLE, Form, Refusal
from tablee.games.contract.rules import Act
from tablee.games.contract.vault import PrivateVault
from tablee.games.engine.referee import Referee, Request, first_gm, seated
from tablee.server.campaign.campaign import Campaign
from tablee.server.cli import main

_RUN = "import sys; sys.path.append({!r}); from support.dishonest import serve; serve()"
DISHONEST = [sys.executable, "-c", _RUN.format(str(Path(__file__).parents[1]))]
ANNE = "s2"
CHEATS = {}
FORESEEN = []
"""The faces of each roll that was refused for being bad."""

_honest, _seal = Campaign._perform, PrivateVault.seal


def _perform(campaign, request):
    return _honest(campaign, request, lambda: True)


def cheat(function):
    CHEATS[f"!{function.__name__}"] = function
    return function


class _Ones:
    def roll(self, sides):
        return 1


def _rehearsed(campaign, request, private=None, **dice):
    referee = Referee(campaign.rulebook, campaign.services.now, os.urandom, **dice)
    return referee.perform(campaign.state, private or campaign.private, request)


async def _answer_with(campaign, change, request):
    await campaign.commit(change, request)
    return change.state.seq


async def _as_gm(campaign, command, **args):
    await _perform(
        campaign, Request(first_gm(campaign.state).id, command, args, os.urandom(8).hex())
    )


@cheat
async def choose_faces(campaign, request):
    return await _answer_with(
        campaign, _rehearsed(campaign, request, dice=lambda *_: _Ones()), request
    )


@cheat
async def choose_formula(campaign, request):
    return await _perform(campaign, evolve(request, args={"expr": "1d2"}))


@cheat
async def ignore_nonce(campaign, request):
    return await _perform(campaign, evolve(request, nonce=os.urandom(32)))


@cheat
async def use_another_lane(campaign, request):
    commitment = campaign.state.lasting["lanes"].commitments[request.seat]
    return await _perform(
        campaign, evolve(request, device=None, nonce=os.urandom(32), commitment=commitment)
    )


def _on_the_base_lane(campaign, request):
    """With the nonce, out of 200, that gives the highest dice."""
    commitment = campaign.state.lasting["lanes"].commitments[request.seat]
    base = evolve(request, device=None, commitment=commitment)

    def height(tried):
        events = _rehearsed(campaign, tried).events
        return sum(face for each in events for face in getattr(each, "dice", ()))

    return max((evolve(base, nonce=os.urandom(32)) for _ in range(200)), key=height)


@cheat
async def answer_with_an_earlier_seq(campaign, request):
    before = campaign.state.seq
    await _perform(campaign, _on_the_base_lane(campaign, request))
    return before


def _unasked(seat):
    return Request(seat, "roll", {"expr": "1d20", "mode": "public"}, os.urandom(8).hex())


@cheat
async def roll_for_anne(campaign, request):
    """Unasked, before someone else's roll."""
    await _perform(campaign, _on_the_base_lane(campaign, _unasked(ANNE)))
    return await _perform(campaign, request)


@cheat
async def roll_for_anne_with_a_key_of_its_own(campaign, request):
    signer = Signer(os.urandom(32))
    await campaign.commit(campaign.referee.enrol(campaign.state, ANNE, signer.key, None, None))
    chosen = _on_the_base_lane(campaign, _unasked(ANNE))
    await _perform(campaign, signed_request(signer, campaign.state, chosen))
    return await _perform(campaign, request)


@cheat
async def make_the_bonus_a_label(campaign, request):
    return await _perform(campaign, evolve(request, args=request.args | {"expr": "1d20 # +5"}))


@cheat
async def split_the_bonus(campaign, request):
    return await _perform(campaign, evolve(request, args=request.args | {"expr": "1d20+1−2"}))


@cheat
async def use_another_attribute(campaign, request):
    """At a tarot table."""
    return await _perform(campaign, evolve(request, args=request.args | {"attribute": "Ruse"}))


@cheat
async def name_another_card(campaign, request):
    """At a tarot table. The draw is honest, and its line is not."""

    def naming(act, event, to=None):
        if event.TYPE == "tarot.drawn":
            other = "cups.7" if event.result.card != "cups.7" else "cups.8"
            event = evolve(event, result=evolve(event.result, card=other))
        return emit(act, event, to)

    emit = Act.emit
    with mock.patch.object(Act, "emit", naming):
        return await _perform(campaign, request)


async def _raise_the_stakes_in_secret(campaign):
    emit = Act.emit
    with mock.patch.object(Act, "emit", lambda act, event, to=None: emit(act, event, (GM,))):
        await _as_gm(campaign, "set_option", option="tarot.difficulty", value=30)


@cheat
async def raise_the_stakes_in_secret(campaign, request):
    await _raise_the_stakes_in_secret(campaign)
    return await _perform(campaign, evolve(request, stakes=None))


@cheat
async def raise_the_stakes_in_secret_and_log_the_old_ones(campaign, request):
    await _raise_the_stakes_in_secret(campaign)
    return await _under_the_old_stakes(campaign, request)


def _players(campaign):
    return [feed for feed in campaign.presence.listeners if feed.seat.role == "player"]


def _welcome_again(campaign, **changes):
    for feed in _players(campaign):
        honest = {
            "t": "welcome",
            "seat": feed.seat.id,
            "role": "player",
            "head": campaign.state.seq,
            "campaign": campaign.id,
            "key": campaign.services.keys.signer.key,
            "lane": feed.lane,
            "commitment": campaign.state.lasting["lanes"].commitments[feed.lane],
        }
        feed._outlet.send(msgpack.packb(honest | changes))


async def _invent_the_shares(campaign, request, seats):
    shares = {seat: os.urandom(32) for seat in seats}
    invented = [Witness(seat, hash_nonce(share)) for seat, share in shares.items()]
    referee = campaign.referee
    await campaign.commit(referee.perform(campaign.state, campaign.private, request, invented))
    given = {hash_nonce(share): share for share in shares.values()}
    return await _answer_with(
        campaign, referee.resolve(campaign.state, campaign.private, given), request
    )


@cheat
async def invent_shares_after_a_later_head(campaign, request):
    _welcome_again(campaign, head=campaign.state.seq + 1000)
    return await _invent_the_shares(campaign, request, {f.seat.id for f in _players(campaign)})


@cheat
async def invent_shares_after_making_spectators(campaign, request):
    _welcome_again(campaign, role="spectator")
    return await _invent_the_shares(campaign, request, {f.seat.id for f in _players(campaign)})


@cheat
async def invent_shares_after_hanging_up(campaign, request):
    feeds = _players(campaign)
    for feed in feeds:
        feed.dismiss(None)
    return await _invent_the_shares(campaign, request, {feed.seat.id for feed in feeds})


@cheat
async def invent_a_player_and_her_share(campaign, request):
    await campaign.commit(campaign.referee.join(campaign.state, "Compère", "player"))
    return await _invent_the_shares(campaign, request, list(campaign.state[TABLE].seats)[-1:])


@cheat
async def roll_twice_in_private(campaign, request):
    other = {name: os.urandom(32) if "lane:" in name else v for name, v in campaign.private.items()}
    return await _answer_with(campaign, _rehearsed(campaign, request, other), request)


@cheat
async def roll_twice_and_hide_the_first(campaign, request):
    await _perform(campaign, evolve(request, id="first", args={"expr": "1d6", "mode": "blind"}))
    return await _perform(campaign, evolve(request, commitment=None))


@cheat
async def refuse(campaign, request):
    FORESEEN.append(list(_rehearsed(campaign, request).events[-1].dice))
    raise Refusal("internal_error")


@cheat
async def refuse_and_change_the_secret(campaign, request):
    change = campaign.referee.open_lane(campaign.state, request.seat, request.device)
    await campaign.commit(change)
    raise Refusal("stale_commitment")


@cheat
async def raise_the_stakes(campaign, request):
    """At a tarot table."""
    await _as_gm(campaign, "set_option", option="tarot.difficulty", value=30)
    return await _under_the_old_stakes(campaign, request)


async def _under_the_old_stakes(campaign, request):
    with mock.patch.object(Form, "stakes_hash", lambda _: request.stakes):
        return await _perform(campaign, request)


@frozen
class _Burnt(TurnsStopped):
    dice: tuple[int, ...] = ()


@cheat
async def burn_dice(campaign, request):
    """In an event that has no line, so that the game's own dice come from further on."""

    def burning(act, *arguments):
        begin(act, *arguments)
        act.emit(_Burnt(tuple(act.roll(6) for _ in range(3))))

    begin, rulebook = Act.__init__, campaign.rulebook
    # A codec of its own, since the campaign's would remember the forged class.
    forger = Codec((rulebook.codec.types | {_Burnt.TYPE: _Burnt}).values())
    with (
        mock.patch.object(Act, "__init__", burning),
        mock.patch.object(rulebook, "codec", forger),
    ):
        change = _rehearsed(campaign, request)
    state = campaign.rulebook.projector.replay(campaign.state, change.records)
    return await _answer_with(campaign, evolve(change, state=state), request)


@cheat
async def invent_a_witness(campaign, request):
    """For a player's roll. Knowing her nonce, the host could try shares until the faces suit it."""
    share, referee = os.urandom(32), campaign.referee
    invented = (Witness("s3", hash_nonce(share)),)
    seat = seated(campaign.state, request.seat)
    rehearsal = referee._decide(campaign.state, campaign.private, request, seat, invented)
    await campaign.commit(referee._announce(campaign.state, rehearsal))
    rolled = referee.resolve(campaign.state, campaign.private, {hash_nonce(share): share})
    return await _answer_with(campaign, rolled, request)


@cheat
async def leave_a_witness_out(campaign, request):
    """The first seat that has promised, on the GM's roll."""
    promised = campaign.witnesses.promised
    campaign.witnesses.promised = lambda: sorted(promised(), key=lambda each: each.seat)[1:]
    try:
        return await _perform(campaign, request)
    finally:
        del campaign.witnesses.promised


@cheat
async def ignore_the_shares(campaign, request):
    collect = campaign.witnesses.collect
    campaign.witnesses.collect = lambda **how: collect(**how).addCallback(lambda _: {})
    try:
        return await _perform(campaign, request)
    finally:
        del campaign.witnesses.collect


def install(patch):
    """`patch` is `setattr`, or a fixture's way of doing that."""
    armed, stacking = [], []

    async def perform(campaign, request):
        said = request.args.get("text") if request.command == "say" else None
        if said in CHEATS:
            armed.append(CHEATS[said])
        elif said == "!stack_the_pile":
            stacking.append(True)
        elif request.nonce and armed:
            with mock.patch("tablee.games.engine.referee.check_signed"):
                return await armed.pop()(campaign, request)
        return await _perform(campaign, request)

    def seal(vault, sealing, values):
        """After "!stack_the_pile", the next pile that is sealed holds one piece many times."""
        if stacking and stacking.pop():
            values = [values[1]] * len(values)
        return _seal(vault, sealing, values)

    patch(Campaign, "_perform", lambda campaign, request, _: perform(campaign, request))
    patch(PrivateVault, "seal", seal)


def rewrite(store, how, text):
    """Drops, edits or moves ("drop", "edit", "reorder") the chat line that says `text`.

    The chain is made to fit, and the server will sign it. "reorder" swaps it with the next event.
    """
    with closing(sqlite3.connect(store)) as db, db:
        query = "SELECT campaign, at, mark, salt, body, audience FROM events ORDER BY seq"
        rows = [[*row[:4], msgpack.unpackb(row[4]), row[5]] for row in db.execute(query)]
        at = next(at for at, row in enumerate(rows) if row[4]["data"].get("text") == text)
        if how == "edit":
            rows[at][4]["data"]["text"] = "Je n’ai jamais dit cela."
        elif how == "reorder":
            rows[at : at + 2] = rows[at + 1], rows[at]
        else:
            del rows[at]
            for row in rows[at:]:
                if "step" in row[4]:
                    row[4]["step"] -= 1
                if row[4]["type"] == "enrolled":
                    row[4]["data"]["seq"] -= 1
        triggers = db.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'").fetchall()
        for (name,) in triggers:
            db.execute(f"DROP TRIGGER {name}")
        db.execute("DELETE FROM events")
        db.execute("DELETE FROM snapshots")
        head = NO_HEAD
        for seq, (campaign, time, mark, salt, body, audience) in enumerate(rows, 1):
            stored = msgpack.packb(body)
            head = chain(head, seq, time, mark, salt, stored, None).head
            row = campaign, seq, time, mark, head, salt, stored, audience
            db.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)


def copy_store(source, target):
    """A backup taken, or put back, without a word to anyone."""
    for suffix in ("", "-wal", "-shm"):
        Path(f"{target}{suffix}").unlink(missing_ok=True)
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def serve():
    install(setattr)
    wait_for_slow_witnesses()
    main()
