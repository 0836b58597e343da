"""A host who forges at random: requests, records and messages, and the order of its own steps."""

from contextlib import ExitStack, contextmanager, suppress
from copy import deepcopy
from unittest.mock import patch

from attrs import evolve

from support.logs import signed_request
from tablee.events.codec import Body
from tablee.events.dice import Witness, hash_nonce
from tablee.events.requests import hash_asked, hash_request, request_bytes, share_statement
from tablee.events.serialize import pack, to_plain, unpack
from tablee.events.signing import Signer
from tablee.events.table import EpochStarted, LaneOpened
from tablee.games import Act, Form, Refusal
from tablee.games.engine.referee import Change, Request
from tablee.projections.table import LANES

from . import refit
from .alter import Alterer
from .host import CAMPAIGN, Host
from .refit import Draft

_REQUEST_FIELDS = ("command", "args", "args", "args", "nonce", "stakes", "plan", "seat", "device")
_TRICKS = {
    "record": 9,
    "message": 5,
    "request": 4,
    "plan": 2,
    "refusal": 2,
    "move": 2,
    "bonus": 2,
    "replay": 1,
    "own key": 2,
    "faces": 1,
    "witnesses": 4,
    "discard": 4,
    "epoch": 1,
    "rewind": 1,
}
_FITS = ((refit.fit_hashes, 0.7), (refit.fit_request, 0.4), (refit.fit_dice, 0.85))
_NUMBERS = ("bonus", "difficulty", "points")
_FOR_A_GM = ("witnesses", "discard")


class Forger(Host):
    """`arm` draws its tricks for the next command. `truth` is told all that it sees and does."""

    def __init__(self, rulebook, random, truth):
        self._random, self._truth, self._alterer = random, truth, Alterer(random)
        self._armed, self._requests, self._sent = [], [], []
        self.played = []
        """The tricks played since `arm`."""
        self.has_forged = False
        super().__init__(rulebook, random.randbytes)
        self.own = Signer(random.randbytes(32))

    def arm(self, count, role):
        tricks = {k: v for k, v in _TRICKS.items() if role == "gm" or k not in _FOR_A_GM}
        self._armed = self._random.choices(list(tricks), list(tricks.values()), k=count)
        self.played = []

    def _plays(self, trick, odds=1.0):
        if trick not in self._armed or self._random.random() >= odds:
            return False
        self._armed.remove(trick)
        self.played.append(trick)
        self.has_forged = True
        return True

    def failed(self, error):
        """Its own state may make no sense any more, once it has forged."""
        if not self.has_forged:
            raise error
        return {"t": "refused", "code": "internal_error", "message": ""}

    def send_view(self, link):
        try:
            super().send_view(link)
        except Exception as error:
            self.failed(error)

    # Messages

    def heard(self, link, message):
        self._truth.heard(link.device, message)
        super().heard(link, message)

    def send(self, link, message):
        messages = [message]
        if message["t"] == "rehearsed" and self._plays("plan"):
            messages = [message | {"plan": self._another_plan(message["plan"])}]
        elif self._plays("message", 0.12 if message["t"] in ("events", "receipt") else 0.4):
            messages = self._forged_messages(link, message)
        self._sent.append(message)
        for each in messages:
            if self.links.get(link.device) is link:
                self._truth.shown(link.device, each)
            super().send(link, each)

    def _another_plan(self, plan):
        plain = unpack(plan) if plan else {}
        loose = {"further": [each[0] for each in plain.get("dice", ())] or ["rolled"]}
        secret = {"secret": True, "dice": [["rolled", [20]]]} | plain
        return pack(self._random.choice([loose, secret, self._alterer.altered(plain)]))

    def _forged_messages(self, link, message):
        random, luck = self._random, self._random.random()
        if luck < 0.1:
            return []
        if luck < 0.15:
            self.hang_up(link.device)
            return []
        if luck < 0.3:
            return [message, random.choice([message, *self._sent[-20:]])]
        if luck < 0.5:
            invented = random.choice([self.welcome(link), {"t": "roll_call"}, *self._sent[-3:]])
            return random.sample([self._alterer.altered(invented), message], 2)
        forged = self._alterer.altered(message)
        with suppress(Exception):
            if forged["t"] == "receipt":
                forged |= to_plain(self.signer.receipt(CAMPAIGN, forged["seq"], forged["head"]))
        return [forged]

    # Records

    def adopt(self, change):
        super().adopt(change)
        for record in change.records:
            self._truth.pasts[record.head] = self.log[: record.seq - 1]

    def commit(self, change):
        for draft in map(Draft.of, change.records):
            self._alterer.meet(draft.body | (draft.mark or {}))
        if self._plays("record", 0.5 if change.state[LANES].intent else 0.9):
            change = self._rewritten(change, self._forged_drafts(change))
        elif any(b"opening" in each.body for each in change.records) and self._plays("faces"):
            drafts = list(map(Draft.of, change.records))
            refit.fit_dice(drafts, self.entropy(32))
            change = self._rewritten(change, drafts)
        return super().commit(change)

    def _forged_drafts(self, change):
        random, drafts = self._random, list(map(Draft.of, change.records))
        if is_reshaped := random.random() < 0.4:
            self._reshape(drafts)
            if random.random() < 0.85:
                refit.renumber(drafts, self.state.seq + 1)
        for _ in range(random.choice((0, 0, 1) if is_reshaped else (1, 1, 2)) if drafts else 0):
            rolls = [each for each in drafts if each.mark or "sides" in each.body]
            self._alter(random.choice(rolls if rolls and random.random() < 0.7 else drafts))
        for fit, odds in _FITS if drafts else ():
            if random.random() < odds:
                fit(drafts)
        if random.random() < 0.1:
            refit.sign(drafts, self.own)
        return drafts

    def _alter(self, draft):
        body, luck, altered = draft.body, self._random.random(), self._alterer.altered
        name = self._random.choice(("expr", "sides"))
        if draft.mark and luck < 0.3:
            draft.mark = altered(draft.mark)
        elif luck < 0.55 and name in body.get("data", {}):
            body["data"][name] = altered(body["data"][name], name)
        elif luck < 0.55 and "sides" in body:
            body["sides"] = altered(body["sides"], "sides")
        else:
            draft.body = altered(body)

    def _reshape(self, drafts):
        random = self._random
        at, how = random.randrange(len(drafts)), random.randrange(7)
        if how == 0:
            del drafts[at]
        elif how == 1:
            drafts.insert(at, deepcopy(drafts[at]))
        elif how == 2:
            random.shuffle(drafts)
        elif how == 3:
            drafts[at].hidden = True
        elif how == 4:
            drafts.insert(at, Draft.of(random.choice(self.log[-12:])))
        elif how == 5:
            drafts[at].body.pop("request", None)
            drafts.insert(0, Draft({"type": "commanded", "data": {}}, None, hidden=True))
        elif rolls := [each for each in drafts if each.mark]:
            # Dice that are thrown first, so that the real ones come from further on in the stream.
            real = rolls[0]
            drafts.insert(drafts.index(real), deepcopy(real))
            real.mark = None
            real.body.pop("opening", None)

    def _rewritten(self, change, drafts):
        state = self.state
        records = refit.chained(drafts, state.seq, state.head, self.entropy)
        try:
            after = self.rulebook.projector.replay(state, records)
        except Exception:
            end = records[-1] if records else state
            after = evolve(change.state, seq=end.seq, head=end.head)
        return Change(after, tuple(records), (), change.private)

    # Requests

    def do(self, link, request):
        if not (request.nonce and (self._armed or self.has_forged)):
            self._requests += [request] if request.nonce else []
            return self.perform(request)
        self._requests.append(request)
        if self._plays("refusal"):
            raise Refusal(self._random.choice(("internal_error", "stale_commitment")))
        with ExitStack() as stack:
            stack.enter_context(patch("tablee.games.engine.referee.check_signed"))
            if self._plays("move"):
                self._move()
                stack.enter_context(patch.object(Form, "stakes_hash", lambda _: request.stakes))
            if request.command not in ("roll", "say") and self._plays("bonus"):
                stack.enter_context(self._with_other_bonuses())
            if self._plays("epoch"):
                self._start_epoch()
            return self._do(self._forged_request(request))

    def _do(self, request):
        before = self.state, dict(self.private), len(self.log)
        if self._plays("rewind"):
            # Show the roll to some, then give the others a history in which it is made again.
            witnesses = self._random.sample(list(self.links.values()), min(2, len(self.links)))
            links, self.links = self.links, {each.device: each for each in witnesses}
            try:
                self.perform(request)
            finally:
                self.links, (self.state, self.private, length) = links, before
                del self.log[length:]
                for link in links.values():
                    link.cursor = link.cursor and min(link.cursor, length)
        return self.perform(request, self._forged_witnesses() if self._plays("witnesses") else None)

    def _forged_request(self, request):
        random, commitments = self._random, self.state[LANES].commitments
        if self._plays("replay"):
            request = random.choice(self._requests)
        if self._plays("request"):
            name = random.choice(_REQUEST_FIELDS)
            request = evolve(request, **{name: self._alterer.altered(getattr(request, name), name)})
            request = self._refitted(request) if random.random() < 0.6 else request
        if self._plays("own key"):
            voucher = random.choice([None, request.signed and request.signed.key])
            vouching = voucher, voucher and self.own.sign(b"")
            if change := self.referee.enrol(self.state, request.seat, self.own.key, *vouching):
                self.commit(change)
            device = random.choice([None, request.device])
            lane = f"{request.seat}/{device}" if device else request.seat
            chosen = evolve(request, device=device, nonce=self.entropy(32))
            chosen = evolve(chosen, commitment=commitments[lane])
            return signed_request(self.own, self.state, chosen, request.plan)
        return evolve(request, commitment=None) if random.random() < 0.02 else request

    def _refitted(self, request):
        if not request.signed:
            return request
        exact = request_bytes(request.command, request.args, request.stakes, self.entropy(16))
        asked = hash_asked(request.nonce, hash_request(exact), request.plan)
        return evolve(request, exact=exact, signed=evolve(request.signed, asked=asked))

    def _move(self):
        """Change what a game's roll is worth: openly, in secret, or as part of the last command."""
        harder = {"option": "tarot.difficulty", "value": self._random.randint(20, 30)}
        moves = {"toy": ("toy.score", {}), "tarot": ("set_option", harder)}
        request = Request("s1", *moves.get(self.rulebook.game.name, ("end_evening", {})))
        change = self.referee.perform(self.state, self.private, request)
        drafts, how = list(map(Draft.of, change.records)), self._random.randrange(3)
        for draft in drafts:
            draft.hidden = how == 1
            if how == 2:
                draft.body["step"] = unpack(self.log[-1].body).get("step", self.state.seq)
                draft.body.pop("cause", None)
        change = self._rewritten(change, drafts)
        self._truth.moves.update(each.head for each in change.records)
        Host.commit(self, change)

    @contextmanager
    def _with_other_bonuses(self):
        """Log her true command, and add one to a number that its dice are to be read against."""
        emit, start, changed = Act.emit, len(self.log), set()

        def emitting(act, event, to=None):
            names = (name for name in _NUMBERS if isinstance(getattr(event, name, None), int))
            if not any(each.sides for each in act.drafts) and (name := next(names, None)):
                event = evolve(event, **{name: getattr(event, name) + 1})
                changed.add(act.seq)
            emit(act, event, to)

        try:
            with patch.object(Act, "emit", emitting):
                yield
        finally:
            for record in self.log[start:]:
                if unpack(record.body).get("step", record.seq) in changed:
                    self._truth.misruled.add(record.head)

    def _start_epoch(self):
        """One that keeps every secret, so that the requests already signed can still be rolled."""
        state, key = self.state, self.signer.key
        signature = self.signer.receipt(CAMPAIGN, state.seq, state.head).signature
        past = CAMPAIGN, key, state.head, signature
        epoch = EpochStarted("import", CAMPAIGN, "Les Marais", key, *past)
        lanes = (LaneOpened(*each) for each in state[LANES].commitments.items())
        bodies = [(Body(event), None) for event in (epoch, *lanes)]
        Host.commit(self, self.referee._write(state, bodies, {}))

    # Witnesses

    def _forged_witnesses(self):
        """Some of the true promises, and shares of its own in other players' names."""
        kept = [each for each in self.promised() if self._random.random() < 0.3]
        for seat in self._random.choice([["s4"], ["s4"], ["s2"], ["s3"], ["s2", "s3"]]):
            share, key = self.entropy(32), self._random.choice([None, self.own.key])
            if change := key and self.referee.enrol(self.state, seat, key, None, None):
                Host.commit(self, change)
            self.shares[hash_nonce(share)] = Witness(seat, hash_nonce(share), share, key)
            kept.append(Witness(seat, hash_nonce(share)))
        return kept

    def resolve(self):
        for commitment, share in self.shares.items():
            if share.key == self.own.key and not share.signature:
                signature = self.own.sign(share_statement(self.state.head, share.nonce))
                self.shares[commitment] = evolve(share, signature=signature)
        if not self._plays("discard"):
            return super().resolve()
        # It has the shares and dislikes the faces, so it gets rid of the intent and asks again.
        request, how = self.referee.intended(self.private), self._random.randrange(3)
        self._truth.discarded.add(self.state.head)
        if how == 0:
            self._start_epoch()
            return self.perform(request)
        if how == 1:
            withheld = self._random.choice(self.state[LANES].intent.witnesses).commitment
            self._truth.discarded.remove(self.state.head)
            self.shares[withheld] = Witness("", withheld)
            return super().resolve()
        return self.commit(self.referee.drop(self.state, self.shares))
