"""What really happened at a forger's table, against which each tick is judged.

It uses none of the checker's code and no signature: it knows what each person asked for, and every
message that each device sent and was shown.
"""

from collections import defaultdict
from typing import NamedTuple

from tablee.events.dice import DiceStream, Opening, Witness, commit, hash_nonce
from tablee.events.record import NO_HEAD, Record
from tablee.events.serialize import MALFORMED, pack, unpack


class Wish(NamedTuple):
    """A command, and for each of its free rolls the formula, label, dice and bonus."""

    command: str
    args: dict
    rolls: tuple = ()


class _Sent(NamedTuple):
    device: object
    wishes: list
    message: dict
    read: int
    """The last event that its device had been shown."""
    follows_a_refusal: bool


class Untrue(AssertionError):
    """A tick on a roll that the host changed, or could choose."""


def _require(condition, reason):
    if not condition:
        raise Untrue(reason)


class Truth:
    def __init__(self):
        self.wishes = defaultdict(list)
        self.pasts = {}
        """By head, the records before it in its own history."""
        self.moves = set()
        """The heads of the events that changed what a game's roll is worth."""
        self.misruled = set()
        """The heads of the commands whose bonus or difficulty changed once the dice were known."""
        self.discarded = set()
        """The heads of the intents that got their shares and no roll."""
        self.broke_the_chain = False
        self._sent = {}
        """By request's bytes."""
        self._waiting = {}
        """By device, its last request, until it is shown a roll with that nonce."""
        self._shares = {}
        self._shown = defaultdict(list)
        self._first_keys = defaultdict(dict)

    def restarted(self, device):
        self._shown[device] = []
        if not device.has_key:
            self._first_keys[device] = {}

    def heard(self, device, message):
        shown = self._shown[device]
        if message["t"] == "witness" and message.get("nonce"):
            self._shares.setdefault(message["nonce"], {each.head for each in shown})
        if "signed" in message and message["request"] not in self._sent:
            read, wishes = max((each.seq for each in shown), default=0), list(self.wishes[device])
            sent = _Sent(device, wishes, message, read, device in self._waiting)
            self._sent[message["request"]] = self._waiting[device] = sent

    def shown(self, device, message):
        try:
            for entry in message.get("roster", ()) if message["t"] == "welcome" else ():
                self._meet_key(device, entry)
            for wire in message["events"] if message["t"] == "events" else ():
                self._show(device, Record.from_wire(wire))
        except MALFORMED:
            self.broke_the_chain |= message.get("t") == "events"

    def _show(self, device, record):
        shown, waiting = self._shown[device], self._waiting.get(device)
        if shown or record.seq == 1:
            self.broke_the_chain |= not record.follows(shown[-1].head if shown else NO_HEAD)
        shown.append(record)
        if waiting and hash_nonce(waiting.message["nonce"]) in record.mark:
            del self._waiting[device]
        if record.body and b"enrolled" in record.body:
            try:
                self._meet_key(device, unpack(record.body)["data"])
            except MALFORMED:
                return

    def _meet_key(self, device, entry):
        if entry.get("key"):
            self._first_keys[device].setdefault(entry["seat"], entry["key"])

    def judge(self, device, record, own_key):
        """Raises `Untrue`. Returns False for a seat that the host plays, which stays unprovable."""
        _require(record.head in self.pasts, "its record is in no history")
        body, past = unpack(record.body), self.pasts[record.head]
        if body["type"] == "revealed":
            hidden = past[body["data"]["seq"] - 1]
            _require(hidden.body == body["data"]["body"], "it reveals another roll")
            record, body, past = hidden, unpack(hidden.body), self.pasts[hidden.head]
        step = body.get("step", record.seq)
        command = [*past[step - 1 :], record]
        opener = next((each for each in reversed(command) if each.mark), None)
        _require(opener, "its dice come with no proof")
        mark = unpack(opener.mark)
        seat = mark["lane"].partition("/")[0]
        is_played = self._first_keys[device].get(seat) == own_key == mark["signed"]["key"]
        if is_played and seat != device.seat:
            return False
        bodies = [unpack(each.body) for each in command]
        sent = self._sent.get(bodies[0].get("request"))
        _require(sent and sent.device.seat == seat, "nobody in that seat asked for it")
        rolls = [each for each in bodies[opener.seq - step :] if "sides" in each]
        _require(record.head not in self.misruled, "its bonus is not the one that was planned")
        self._judge_faces(sent, mark, rolls)
        self._judge_request(sent, bodies[0], rolls)
        before = past[: opener.seq - 1]
        if "witnesses" in mark:
            self._judge_shares(device, mark, rolls, before[: step - 1])
        else:
            self._judge_try(sent, rolls, before)
        return True

    def _judge_faces(self, sent, mark, rolls):
        secret, nonce = rolls[0]["opening"]["secret"], sent.message["nonce"]
        _require(commit(secret) == sent.message["commitment"], "its secret was chosen afterwards")
        shares = tuple(Witness("", b"", each.get("nonce")) for each in mark.get("witnesses", ()))
        stream = DiceStream(Opening(secret, nonce), shares)
        for body in rolls:
            faces = [stream.roll(each) for each in body["sides"]]
            _require(faces == body["data"]["dice"], "its faces were chosen")
            _require(body.get("by") == sent.device.seat, "it is put in another name")

    def _judge_request(self, sent, first, rolls):
        asked = unpack(sent.message["request"])
        wishes = [each for each in sent.wishes if each.command == asked["command"]]
        _require(any(_is_granted(each, asked, first, rolls) for each in wishes), "another request")
        if asked["command"] not in ("roll", "say"):
            plan = unpack(sent.message["plan"])
            # The first dice, at least, must be announced: how many follow is the rules' affair.
            planned = plan.get("dice") or [None]
            for body, dice in zip(rolls, planned, strict=False):
                _require([body["type"], body["sides"]] == dice, "its dice were not announced")
            further = {each["type"] for each in rolls[len(planned) :]}
            _require(further <= set(plan.get("further", ())), "it has dice too many")

    def _judge_try(self, sent, rolls, before):
        _require(not sent.follows_a_refusal, "it follows a request whose dice the host turned down")
        spent = hash_nonce(sent.message["nonce"])
        _require(not any(spent in each.mark for each in before), "its request was rolled before")
        has_moved = any(each.head in self.moves for each in before[sent.read :])
        _require(rolls[0]["type"] == "rolled" or not has_moved, "its stakes moved")

    def _judge_shares(self, device, mark, rolls, before):
        intents = [each for each in before if each.mark and b"\xa4next" not in each.mark]
        _require(intents, "it follows no intent")
        is_free = rolls[0]["type"] == "rolled"
        _require(is_free or intents[-1] is before[-1], "something was logged after its intent")
        intent, shares = intents[-1], [each.get("nonce") for each in mark["witnesses"]]
        promised = [each["commitment"] for each in unpack(intent.mark)["witnesses"]]
        _require(all(shares) and list(map(hash_nonce, shares)) == promised, "shares were chosen")
        is_fresh = any(intent.head in self._shares.get(each, ()) for each in shares)
        _require(is_fresh, "the host knew every share when it logged the intent")
        read = {each.head for each in self._shown[device]}
        discards = {each.head for each in intents[-2:-1]} & self.discarded
        _require(not discards & read, "it is a second try after a discarded intent")


def _has_all(given, wished):
    """The server puts a list of choices in its own order."""
    if isinstance(wished, dict):
        return all(_has_all(given.get(name), each) for name, each in wished.items())
    if isinstance(wished, list) and isinstance(given, list):
        return sorted(given, key=repr) == sorted(wished, key=repr)
    return given == wished


def _is_granted(wish, asked, first, rolls):
    if not wish.rolls:
        args = first.get("cause", {}).get("args")
        return args == asked["args"] and _has_all(args, unpack(pack(wish.args)))
    mode, seat = wish.args.get("mode", "public"), first.get("by")
    to = {"public": None, "gm": [seat, "gm"], "self": [seat]}[mode]
    if wish.command == "say" and first["data"].get("text") != wish.args["text"]:
        return False
    return len(rolls) <= len(wish.rolls) and all(
        (body["type"], body.get("to"), body["sides"]) == ("rolled", to, sides)
        and (body["data"]["expr"], body["data"].get("label", "")) == (expr, label)
        and body["data"]["total"] == sum(body["data"]["dice"]) + bonus
        for body, (expr, label, sides, bonus) in zip(rolls, wish.rolls, strict=False)
    )
