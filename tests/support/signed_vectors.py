"""The test vectors of signed requests, which `vectors.py` publishes."""

from unittest import mock

from attrs import evolve

from support.logs import ANNE, BRUNO, GM, Log, rechained, signed_request, with_body, with_mark
from tablee.clients.installed import installed_die_sizes
from tablee.events.audit.log import Auditor, BadEvent
from tablee.events.audit.roster import Roster
from tablee.events.audit.signatures import Signatures
from tablee.events.dice import Mark, Witness, hash_nonce
from tablee.events.requests import Plan, share_statement, vouch_statement
from tablee.events.serialize import from_plain, unpack
from tablee.events.signing import Signer
from tablee.events.table import Enrolled
from tablee.games import Scene
from tablee.games.engine.referee import Request
from tablee.games.free_rolls import FreeRolls
from tablee.games.views.build import offers
from tablee.projections.table import LANES, TABLE

KEYS = {name: Signer(name.encode().ljust(32)) for name in (GM, ANNE, BRUNO, "phone", "stranger")}
THROW = Plan((("toy.thrown", (6, 6)),) * 2).to_bytes()


def signed_verdict(records, roster=()):
    """The grades by seq, the seqs that are signed, and the first fault, as a vector lists them."""
    auditor, found = Auditor(installed_die_sizes(), whole=records[0].seq == 1), {}
    signatures = Signatures(Roster(roster, records[0].seq - 1), FreeRolls())
    fault = None
    try:
        for record in records:
            proof = auditor.check(record)
            if verdict := signatures.check(record, auditor.body, proof):
                found[record.seq] = verdict
    except BadEvent as bad:
        fault = {"seq": bad.seq, "code": bad.code}
    grades = {str(seq): each.proof.value for seq, each in found.items()}
    return {"grades": grades, "signed": [k for k, v in found.items() if v.signed], "fault": fault}


class SignedLog(Log):
    def __init__(self, *rules):
        super().__init__(*rules)
        self._made = 0
        for seat in (GM, ANNE, BRUNO):
            self.enrol(seat, seat)

    def enrol(self, seat, name, voucher=None):
        key = KEYS[name].key
        signature = voucher and KEYS[voucher].sign(vouch_statement(seat, key))
        voucher = voucher and KEYS[voucher].key
        self.adopt(self.referee.enrol(self.state, seat, key, voucher, signature))

    def ask(self, seat, command="roll", *, key=None, plan=None, again=False, state=None, **args):
        """A signed request, which `give` logs."""
        if command == "roll":
            args = {"expr": "1d20+5", "mode": "public"} | args
        commitment = self.state[LANES].commitments[seat]
        request = Request(seat, command, args, nonce=self._fresh(), commitment=commitment)
        return signed_request(KEYS[key or seat], state or self.state, request, plan, again=again)

    def planned(self, seat, command="toy.throw", **changes):
        """A signed request with the plan that a rehearsal gives, or with changes to it."""
        rulebook = self.referee.rulebook
        scene = Scene(rulebook, self.state, self.state[TABLE].seats[seat])
        (offer,) = offers(scene, "en", [rulebook.commands[command]])
        asked = Request(seat, command, offer["args"])
        args, plan = self.referee.rehearse(self.state, self.private, asked)
        return self.ask(seat, command, plan=evolve(plan, **changes).to_bytes(), **args)

    def give(self, request, *, witness=None, ending="signed"):
        share = self._fresh()
        promised = [Witness(witness, hash_nonce(share))] if witness else []
        with mock.patch("tablee.games.engine.referee.check_signed"):
            seq = self.adopt(self.referee.perform(self.state, self.private, request, promised))
        if not witness:
            return seq
        if ending == "dropped":
            return self.adopt(self.referee.drop(self.state, {}))
        signature = KEYS[witness].sign(share_statement(self.state.head, share))
        signed = Witness(witness, hash_nonce(share), share, KEYS[witness].key, signature)
        given = {signed.commitment: signed if ending == "signed" else share}
        return self.adopt(self.referee.resolve(self.state, self.private, given))

    def _fresh(self):
        self._made += 1
        return self._made.to_bytes(16)


def _played():
    log, at = SignedLog(), {}
    at["enrolled"] = log.state.seq
    at["roll"] = log.give(log.ask(ANNE))
    at["said"] = log.give(log.ask(ANNE, "say", text="Et [[1d8]]", to=[])) - 1
    at["throw"] = log.give(log.planned(ANNE)) - 4
    at["witnessed"] = log.give(log.ask(GM), witness=ANNE)
    secret = log.give(log.ask(BRUNO, mode="gm"))
    log.do(GM, "reveal", seq=secret)
    log.enrol(ANNE, "phone", voucher=ANNE)
    log.give(log.ask(ANNE, key="phone"))
    # Each of the rest earns a doubt.
    log.do(ANNE, "roll", expr="1d6")
    log.give(log.ask(GM), witness=ANNE, ending="unsigned")
    log.enrol(ANNE, "stranger")
    log.give(log.ask(ANNE, key="stranger"))
    log.give(log.ask(ANNE, again=True))
    log.give(log.ask(GM), witness=ANNE, ending="dropped")
    log.give(log.ask(GM), witness=BRUNO)
    waiting = log.planned(ANNE)
    at["moved"] = log.do(GM, "toy.score")
    log.give(waiting)
    log.give(log.planned(ANNE, dice=(("toy.thrown", (6,)),)))
    log.give(log.planned(ANNE, dice=(), further=("toy.thrown",)))
    log.give(log.planned(ANNE, staked=bytes(32)))
    return log, at


def _endings():
    """By name, a log that goes on from the honest one in a way that takes a host's part."""

    def ending(make):
        log, _ = _played()
        make(log)
        return log.records

    def split(log):
        log.give(log.ask(ANNE, state=evolve(log.state, head=bytes(32))))

    def rewritten(log):
        request = log.ask(ANNE)
        log.give(evolve(request, args=request.args | {"expr": "1d20 # +5"}))

    def made_secret(log):
        request = log.ask(ANNE)
        log.give(evolve(request, args=request.args | {"mode": "self"}))

    return {
        "a request from another history": ending(split),
        "another formula": ending(rewritten),
        "another audience": ending(made_secret),
    }


def _forgeries(records, at):
    def data(where, **changes):
        return with_body(records, at[where], lambda body: body["data"].update(changes)), at[where]

    def body(where, change):
        return with_body(records, at[where], change), at[where]

    signed = Mark.from_bytes(records[at["witnessed"] - 1].mark).signed
    other = with_mark(records, at["witnessed"], signed=evolve(signed, again=True))
    return {
        "an entry out of place": data("enrolled", seq=1),
        "another total": data("roll", total=99),
        "another text said": data("said", text="Ou [[1d8]]"),
        "a request left out": body("roll", lambda stored: stored.pop("request")),
        "another plan": body("roll", lambda stored: stored["opening"].update(plan=THROW)),
        "other stakes": body("roll", lambda stored: stored["opening"].update(stakes=bytes(32))),
        "another event before the dice": data("throw", points=2),
        "other arguments": body("throw", lambda stored: stored["cause"].update(args={"luck": 1})),
        "another request than the intent's": (other, at["witnessed"]),
    }


def _case(name, log, records, start, until, then=()):
    found = signed_verdict([*records[start - 1 : until], *then], roster_before(records, start))
    last = found["fault"]["seq"] if found["fault"] else float("inf")
    case = {"name": name, "log": log, "from": start, "until": until}
    return case | {"then": [each.to_wire() for each in then if each.seq <= last]} | found


def roster_before(records, seq):
    """What a welcome hands to a verifier that starts at this seq."""
    bodies = (unpack(each.body) for each in records[: seq - 1] if each.body)
    return [from_plain(each["data"], Enrolled) for each in bodies if each["type"] == Enrolled.TYPE]


def signed_vectors():
    """The logs by name, and the cases."""
    log, at = _played()
    full, seen, end = log.records, log.seen_by(ANNE), len(log.records)
    late = at["moved"]
    secret, _ = _played()
    secret.give(secret.planned(ANNE, secret=True))
    hidden = [secret.records[end].placeholder(), *secret.records[end + 1 :]]
    cases = [
        _case("honest, in full", "signed", full, 1, end),
        _case("honest, as s2 sees it", "signed s2", seen, 1, end),
        _case("honest, from after a request", "signed", full, late, end),
        _case("honest, with a secret request", "signed", full, 1, end, hidden),
    ]
    for name, records in _endings().items():
        cases.append(_case(name, "signed", full, 1, end, records[end:]))
    for name, (forged, seq) in _forgeries(full, at).items():
        cases.append(_case(name, "signed", full, 1, seq - 1, rechained(forged)[seq - 1 :]))
    return {"signed": full, "signed s2": seen}, cases
