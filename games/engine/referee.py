"""The referee turns a request into a change: chained records, secrets to keep, and the next state.

It touches nothing. Whoever holds the log makes the change durable, and only then adopts it.
"""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from attrs import Factory, evolve

from tablee.events.base import Event
from tablee.events.codec import Body, Cause
from tablee.events.dice import (
    SECRET_BYTES,
    Dice,
    DiceStream,
    Mark,
    Opening,
    Signed,
    Witness,
    commit,
    hash_nonce,
    lane_name,
    seat_of_lane,
)
from tablee.events.record import SALT_BYTES, Audience, Record, chain
from tablee.events.requests import Plan, hash_request
from tablee.events.serialize import MALFORMED, from_plain, pack, to_plain, unpack
from tablee.events.table import (
    CampaignCreated,
    Commanded,
    Enrolled,
    EpochStarted,
    FullArchiveTaken,
    Intended,
    IntentDropped,
    LaneOpened,
    LinkReissued,
    Role,
    RoleChanged,
    SeatJoined,
    TableArchiveTaken,
)
from tablee.events.value import value
from tablee.games.contract.names import likeness
from tablee.games.contract.physical_dice import EnteredDice
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Act
from tablee.games.contract.vault import Entropy, PrivateVault
from tablee.projections.state import Entry, Folded, State
from tablee.projections.table import LANES, ROSTER, TABLE, Seat

from .decide import begin_epoch, decide, needs_cause
from .plans import MiddlingDice, check_signed, plan_of
from .respelling import as_announced, respelled_roll, spelling_of
from .rulebook import Rulebook

MOST_SEATS = 100
MOST_DEVICES = 16
MOST_ENROLMENTS = 64
_INTENT = "intent"

Private = Mapping[str, bytes]
Shares = Mapping[bytes, bytes | Witness]
"""By commitment, a witness's nonce: bare, or with her signature."""
DiceSource = Callable[[Opening, tuple[Witness, ...] | None], Dice]
_Entry = tuple[Body, Mark | None]


@value
class Request:
    seat: str
    command: str
    args: dict[str, Any]
    id: str = ""
    device: str | None = None
    nonce: bytes = b""
    commitment: bytes | None = None
    stakes: bytes | None = None
    faces: tuple[int, ...] | None = None
    """The faces of physical dice, used in place of the lane's."""
    past: tuple[Record, ...] = ()
    """The earlier records that the command recalls."""
    literal: bool = False
    """Whether its sender would take a respelled formula for another roll than she asked for."""
    signed: Signed | None = None
    exact: bytes | None = None
    """The bytes that were signed, from which `command`, `args` and `stakes` were read."""
    plan: bytes | None = None
    witness: str | None = None
    """The player for whose next visit the GM leaves this roll."""
    model: Any = None
    """The value of the read model that the command recalls by."""


@value
class Change:
    state: State
    records: tuple[Record, ...]
    events: tuple[Event, ...]
    private: dict[str, bytes | None] = Factory(dict)
    """Values to keep beside the log; None deletes one."""
    anonymous: bool = False
    """Whether to store no command id, since an id would name the seat that sent it."""
    token: str | None = None
    """The token for the seat that it creates, if the caller has chosen one."""


@value
class _Decision:
    request: Request
    args: dict[str, Any]
    act: Act
    secrets: dict[str, bytes | None]
    opening: Opening
    intent: Mark | None
    """The mark of its roll, if it has used the lane's dice."""


class Referee:
    def __init__(
        self,
        rulebook: Rulebook,
        now: Callable[[], int],
        entropy: Entropy,
        dice: DiceSource = DiceStream,
    ) -> None:
        self.rulebook = rulebook
        self._now = now
        self._entropy = entropy
        self._dice = dice

    def found(
        self, campaign: str, name: str, gm_name: str, key: bytes, *, bot: bool = False
    ) -> Change:
        game, addons = self.rulebook.game.name, [each.name for each in self.rulebook.addons]
        created = CampaignCreated(campaign, name, game, tuple(addons), key)
        return self._seat(self.rulebook.projector.initial, gm_name, "gm", bot, Body(created))

    def join(self, state: State, name: str, role: Role, *, bot: bool = False) -> Change:
        table = state[TABLE]
        if len(table.seated()) >= MOST_SEATS:
            raise Refusal("table_full", most=MOST_SEATS)
        # Two seats of one name would let a whisper go to the wrong one.
        taken = {likeness(seat.name) for seat in table.seated()}
        names = (name, *(f"{name} ({number})" for number in range(2, MOST_SEATS + 2)))
        free = next(each for each in names if likeness(each) not in taken)
        return self._seat(state, free, role, bot)

    def reissue_link(self, state: State, by: str, seat: str) -> Change:
        _require_gm(state, by)
        seated(state, seat, "unknown_seat")
        return self.note(state, by, LinkReissued(seat))

    def take_archive(self, state: State, by: str, *, full: bool) -> Change:
        """Log that the GM takes an archive with others' secrets: the full one, or the table's."""
        _require_gm(state, by)
        return self.note(state, by, FullArchiveTaken() if full else TableArchiveTaken())

    def note(self, state: State, by: str | None, event: Event, to: Audience = None) -> Change:
        """Log a lasting event that comes from no command."""
        return self._write(state, [(Body(event, by, to), None)], {})

    def start_epoch(self, state: State, private: Private, epoch: EpochStarted) -> Change:
        """Start an epoch. All private values are replaced, as whoever had the copy knows them."""
        seats, vault = state[TABLE].seated(), PrivateVault({}, self._entropy)
        act = Act(self.rulebook, state, first_gm(state), EnteredDice(()), vault)
        begin_epoch(self.rulebook, act, evolve(epoch, rules=self.rulebook.logged_versions))
        bodies = [Body(each.event, None, each.to) for each in act.drafts]
        secrets = dict.fromkeys(private) | vault.changes
        for seat in seats:
            if seat.role != "spectator":
                opened, secret = self._new_lane(seat.id, None)
                bodies.append(Body(opened, seat.id))
                secrets |= secret
        return self._write(state, [(body, None) for body in bodies], secrets)

    def open_lane(
        self, state: State, seat: str, device: str, in_use: Container[str] = ()
    ) -> Change:
        """Open a device's lane. A seat that has too many gives up the one used longest ago."""
        devices = [lane for lane in state[LANES].commitments if lane.startswith(f"{seat}/")]
        idle = (lane for lane in devices if lane not in in_use)
        replaces = next(idle, None) if len(devices) >= MOST_DEVICES else None
        opened, private = self._new_lane(lane_name(seat, device), replaces)
        return self._write(state, [(Body(opened, seat), None)], private)

    def enrol(
        self, state: State, seat: str, key: bytes, voucher: bytes | None, signature: bytes | None
    ) -> Change | None:
        """Add a key to a seat's, or another key's word for it. Devices check the signature."""
        role, earlier = seated(state, seat).role, state[ROSTER].of(seat)
        if role == "spectator":
            raise Refusal("forbidden")
        if any(each.key == key and voucher in (None, each.voucher) for each in earlier):
            return None
        if len(earlier) >= MOST_ENROLMENTS:
            raise Refusal("too_many", most=MOST_ENROLMENTS)
        return self.note(state, seat, Enrolled(state.seq + 1, seat, role, key, voucher, signature))

    def rehearse(
        self, state: State, private: Private, request: Request
    ) -> tuple[dict[str, Any], Plan | None]:
        """A command's checked arguments and the plan of its dice, or its refusal. No nonce is
        needed, so a device can learn all this before the server can know what it will roll."""
        vault, seat = PrivateVault(private, self._entropy), seated(state, request.seat)
        act = Act(self.rulebook, state, seat, MiddlingDice(), vault, request.past, request.model)
        args = decide(self.rulebook, act, request.command, request.args, request.stakes)
        secret = private.get(_secret_name(_lane_of(state, request)), b"")
        return to_plain(args), plan_of(self.rulebook, act, secret)

    def perform(
        self, state: State, private: Private, request: Request, witnesses: Iterable[Witness] = ()
    ) -> Change:
        """Run a command. If it is the GM's, rolls, and has witnesses, log only the intent."""
        seat, promised = seated(state, request.seat), None
        if seat.role == "gm":
            # Keep the players' promises only: another server may relay one made under an old role.
            promised = tuple([each for each in witnesses if _is_player(state, each.seat)])
        decision = self._decide(state, private, request, seat, promised)
        if decision.act.rolled and promised:
            return self._announce(state, decision)
        return self._record(state, decision)

    def intended(self, private: Private) -> Request:
        """The request behind the intent that the log ends on."""
        return from_plain(unpack(private[_INTENT]), Request)

    def resolve(self, state: State, private: Private, nonces: Shares) -> Change:
        """Roll the pending intent, with the witnesses' nonces that came, by commitment."""
        request, given = self.intended(private), _answered(state, nonces).witnesses
        try:
            decision = self._decide(state, private, request, seated(state, request.seat), given)
        except Refusal:
            return self.drop(state, nonces)
        if not decision.act.rolled:
            return self.drop(state, nonces)
        change = self._record(state, decision)
        return evolve(change, private=change.private | {_INTENT: None})

    def drop(self, state: State, nonces: Shares) -> Change:
        """Close, in everyone's sight, a pending intent that cannot be rolled."""
        mark, secrets = self._spend(_answered(state, nonces))
        body = Body(IntentDropped(), seat_of_lane(mark.lane))
        return self._write(state, [(body, mark)], secrets | {_INTENT: None})

    def _decide(
        self,
        state: State,
        private: Private,
        request: Request,
        seat: Seat,
        witnesses: tuple[Witness, ...] | None,
    ) -> _Decision:
        commitments, lane = state[LANES].commitments, _lane_of(state, request)
        # A spectator has no lane, and no command that rolls.
        secret, digest = private.get(_secret_name(lane), b""), request.exact
        digest = digest and hash_request(digest)
        opening = Opening(secret, request.nonce, request.stakes, digest, request.plan)
        faces = request.faces
        dice = self._dice(opening, witnesses) if faces is None else EnteredDice(faces)
        vault = PrivateVault(private, self._entropy)
        act = Act(self.rulebook, state, seat, dice, vault, request.past, request.model)
        args = decide(self.rulebook, act, request.command, request.args, request.stakes)
        mark = None
        if act.rolled:
            spent, named = commitments[lane], request.commitment is not None
            if named and request.commitment != spent:
                raise Refusal("stale_commitment")
            if request.literal and (roll := respelled_roll(act.drafts)):
                raise Refusal("dice_old_client", spellings=spelling_of(roll))
            if request.signed:
                free = act.drafts if request.command in ("roll", "say") else None
                check_signed(state, request.signed, opening, request.args, args, free)
            nonce_hash = hash_nonce(request.nonce)
            mark = Mark(lane, spent, nonce_hash, named, None, witnesses, request.signed)
        return _Decision(request, args, act, vault.changes, opening, mark)

    def _announce(self, state: State, rehearsal: _Decision) -> Change:
        request = rehearsal.request
        audiences = {body.to for body in rehearsal.act.drafts}
        to = audiences.pop() if len(audiences) == 1 else _audience_of_request(rehearsal)
        args = as_announced(to_plain(rehearsal.args), respelled_roll(rehearsal.act.drafts))
        body = Body(Intended(request.command, args), request.seat, to)
        return self._write(state, [(body, rehearsal.intent)], {_INTENT: pack(to_plain(request))})

    def _record(self, state: State, decision: _Decision) -> Change:
        request, secrets = decision.request, decision.secrets
        seat, bodies = request.seat, decision.act.drafts.copy()
        if self.rulebook.commands[request.command].anonymous:
            unsigned = [(Body(body.event), None) for body in bodies]
            return evolve(self._write(state, unsigned, {}), anonymous=True)
        events = [body.event for body in bodies]
        if any(map(needs_cause, events)):
            # Put the arguments in an event for the sender alone, since they may hold secrets.
            if len({body.to for body in bodies}) > 1:
                bodies.insert(0, Body(Commanded(), seat, _audience_of_request(decision)))
            cause = Cause(request.command, to_plain(decision.args), self.rulebook.logged_versions)
            bodies[0] = bodies[0].completed(cause=cause)
        for event in events:
            if isinstance(event, RoleChanged) and state[ROSTER].of(event.seat):
                entry = Enrolled(state.seq + len(bodies) + 1, event.seat, event.role)
                bodies.append(Body(entry, event.seat))
            # Open a lane for a spectator who becomes a player or a GM.
            if isinstance(event, RoleChanged) and event.seat not in state[LANES].commitments:
                opened, secret = self._new_lane(event.seat, None)
                bodies.append(Body(opened, event.seat))
                secrets = secrets | secret
        entries: list[_Entry] = []
        intent = decision.intent
        exact = request.exact if intent else None
        for body in bodies:
            mark = opening = None
            if intent and body.sides:
                mark, next_secret = self._spend(intent)
                secrets, opening, intent = secrets | next_secret, decision.opening, None
            if opening or exact:
                body, exact = body.completed(opening=opening, request=exact), None
            entries.append((body, mark))
        return self._write(state, entries, secrets, decision.act._folded)

    def _seat(self, state: State, name: str, role: Role, bot: bool, *before: Body) -> Change:
        seat = f"s{len(state[TABLE].seats) + 1}"
        bodies = [*before, Body(SeatJoined(seat, name, role, bot), seat)]
        private: dict[str, bytes | None] = {}
        if role != "spectator":
            opened, private = self._new_lane(seat, None)
            bodies.append(Body(opened, seat))
        return self._write(state, [(body, None) for body in bodies], private)

    def _new_lane(
        self, lane: str, replaces: str | None
    ) -> tuple[LaneOpened, dict[str, bytes | None]]:
        secret = self._entropy(SECRET_BYTES)
        private: dict[str, bytes | None] = {_secret_name(lane): secret}
        if replaces:
            private[_secret_name(replaces)] = None
        return LaneOpened(lane, commit(secret), replaces), private

    def _spend(self, intent: Mark) -> tuple[Mark, dict[str, bytes | None]]:
        secret = self._entropy(SECRET_BYTES)
        return intent.rolled(commit(secret)), {_secret_name(intent.lane): secret}

    def _write(
        self,
        state: State,
        entries: Sequence[_Entry],
        private: dict[str, bytes | None],
        folded: Folded | None = None,
    ) -> Change:
        start, at, head, encode = state.seq + 1, self._now(), state.head, self.rulebook.codec.encode
        records, events = [], []
        written: list[Entry] = []
        for seq, (body, mark) in enumerate(entries, start):
            if seq > start:
                body = body.completed(step=start)
            header = mark.to_bytes() if mark else b""
            record = chain(head, seq, at, header, self._entropy(SALT_BYTES), encode(body), body.to)
            head = record.head
            records.append(record)
            events.append(body.event)
            written.append((record, body, mark))
        after = self.rulebook.projector.evolve(state, written, folded)
        return Change(after, tuple(records), tuple(events), private)


def first_gm(state: State) -> Seat:
    return state[TABLE].first_gm()


def seated(state: State, seat: str, refusal: str = "seat_removed") -> Seat:
    found = state[TABLE].seats.get(seat)
    if found is None or found.removed:
        raise Refusal(refusal)
    return found


def keep(private: dict[str, bytes], change: Change) -> None:
    """Bring a copy of the private values up to date with a change that is now durable."""
    for name, kept in change.private.items():
        if kept is None:
            private.pop(name, None)
        else:
            private[name] = kept


def wrong_secret(state: State, private: Private) -> str | None:
    """The first of the lanes' secrets and the pending intent that the log does not vouch for."""
    lanes = state[LANES]
    for lane, commitment in lanes.commitments.items():
        if commit(private.get(_secret_name(lane), b"")) != commitment:
            return f"the secret of lane {lane}"
    if lanes.intent:
        with suppress(*MALFORMED):
            request = from_plain(unpack(private[_INTENT]), Request)
            if hash_nonce(request.nonce) == lanes.intent.nonce_hash:
                return None
        return "the pending roll"
    return None


def _audience_of_request(decision: _Decision) -> Audience:
    """The sender alone, unless she has signed that it is for all who see her dice."""
    request = decision.request
    if decision.intent and request.signed and not Plan.from_bytes(request.plan).secret:
        return next(body.to for body in decision.act.drafts if body.sides)
    return (request.seat,)


def _require_gm(state: State, seat: str) -> None:
    if seated(state, seat).role != "gm":
        raise Refusal("forbidden")


def _is_player(state: State, seat: str) -> bool:
    found = state[TABLE].seats.get(seat)
    return found is not None and found.role == "player"


def _answered(state: State, nonces: Shares) -> Mark:
    intent = state[LANES].intent
    assert intent is not None and intent.witnesses is not None
    given = (_with_share(each, nonces.get(each.commitment)) for each in intent.witnesses)
    return evolve(intent, witnesses=tuple(given))


def _with_share(promised: Witness, share: bytes | Witness | None) -> Witness:
    if isinstance(share, Witness):
        return evolve(share, seat=promised.seat)
    return evolve(promised, nonce=share)


def _lane_of(state: State, request: Request) -> str:
    lane = lane_name(request.seat, request.device)
    return lane if lane in state[LANES].commitments else request.seat


def _secret_name(lane: str) -> str:
    return f"lane:{lane}"
