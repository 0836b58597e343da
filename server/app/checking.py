"""`tablee check`: reading a whole store as it is at one instant, and naming what is damaged."""

import zlib
from collections import defaultdict
from collections.abc import Iterator
from hashlib import sha256
from itertools import islice

from attrs import Factory, define

from tablee.events.codec import UnreadableEvent
from tablee.events.record import Record
from tablee.games import Refusal
from tablee.games.engine.rulebook import explain
from tablee.games.library import Library, Position
from tablee.projections.table import TABLE, Table
from tablee.server.keys import INVITE_HOLDER, Keys, credential_hash
from tablee.server.readmodels.secrets import Commitments, commitments_in, fault_in_secrets
from tablee.server.readmodels.stored import is_sound, name_of, read_models_of
from tablee.server.store import STATE, Unreadable
from tablee.server.store.opening import Address, open_source
from tablee.server.store.records import MISSING
from tablee.server.store.survey import Survey
from tablee.server.transfer.maps import MapsInLog

_AT_A_TIME = 50
_KEY_BYTES = 32


@define
class CheckedCampaign:
    campaign: str
    name: str
    sound_events: int = 0
    """How many come before the first that is damaged."""
    damage: list[str] = Factory(list)
    notes: list[str] = Factory(list)
    """What was found that needs no repair."""


@define
class CheckedStore:
    damage: list[str]
    """That which is no one campaign's."""
    campaigns: list[CheckedCampaign]

    @property
    def is_sound(self) -> bool:
        return not (self.damage or any(each.damage for each in self.campaigns))


def check(address: Address, library: Library) -> CheckedStore:
    try:
        with open_source(address) as source:
            survey = Survey(source)
            keys = _keys_in(survey)
            campaigns = [_check_campaign(survey, library, keys, id_) for id_ in survey.listings]
            return CheckedStore([*survey.damage.get(None, ()), *source.own_check()], campaigns)
    except Unreadable as error:
        return CheckedStore([str(error).removesuffix("; run tablee check")], [])


def _keys_in(survey: Survey) -> Keys | None:
    kept = {row[0]: row[1] for row in survey.rows("settings")}
    if all(len(kept.get(name, b"")) == _KEY_BYTES for name in ("master", "signing")):
        return Keys(kept["master"], kept["signing"], None)
    if survey.listings:
        survey.note(None, "the server's keys are lost")
    return None


def _check_campaign(
    survey: Survey, library: Library, keys: Keys | None, id_: str
) -> CheckedCampaign:
    checked = CheckedCampaign(id_, survey.listings[id_][1])
    maps = MapsInLog()
    position, sealed = _fold(survey, library, checked, maps)
    private = {name: value for _, name, value in survey.rows("private", id_)}
    for _ in survey.rows("commands", id_):
        pass
    _check_caches(survey, position, checked)
    _check_blobs(survey, checked, maps.names())
    # The rest is held against the state at the end of the log, which a damaged log does not give.
    if position and not (checked.damage or id_ in survey.bad_events):
        if fault := fault_in_secrets(position.state, private, sealed):
            checked.damage.append(fault)
        checked.damage += _faults_beside(survey, keys, id_, position.state[TABLE])
    checked.damage[:0] = survey.damage.get(id_, ())
    return checked


def _fold(
    survey: Survey, library: Library, checked: CheckedCampaign, maps: MapsInLog
) -> tuple[Position | None, Commitments]:
    """The position after the sound events, if the rules can read them, and their sealings."""
    position, can_fold, sealed = None, True, Commitments()
    records: Iterator[Record] = (each for _, each in survey.events(checked.campaign) if each)
    while page := list(islice(records, _AT_A_TIME)):
        checked.sound_events = page[-1].seq
        sealed |= commitments_in(page)
        maps.take(page)
        try:
            position = (position or library.start(page[0])).after(page) if can_fold else None
        except UnreadableEvent as error:
            checked.damage.append(str(error))
            position, can_fold = None, False
        except Refusal as refusal:
            checked.notes.append(f"only its hashes are checked. {explain(refusal, 'en')}")
            position, can_fold = None, False
    return position, sealed


def _check_caches(survey: Survey, end: Position | None, checked: CheckedCampaign) -> None:
    unusable, is_unbroken = [], checked.campaign not in survey.bad_events
    models = {name_of(each): each for each in read_models_of(end.rulebook)} if end else {}
    for _, name, stored in survey.rows("snapshots", checked.campaign):
        if name in models and not is_sound(models[name], stored):
            unusable.append(name)
        elif end and (name == STATE or name.startswith("checkpoint:")):
            try:
                snapshot = stored if name == STATE else zlib.decompress(stored)
            except zlib.error:
                snapshot = b""
            found = end.library.restore(end.rulebook.game.name, snapshot)
            if found is None:
                unusable.append(name)
            elif found.state.seq > end.state.seq and name == STATE and is_unbroken:
                checked.damage.append(f"event {end.state.seq + 1} {MISSING}")
    if unusable:
        names = ", ".join(unusable[:3]) + (f" and {len(unusable) - 3} more" * (len(unusable) > 3))
        checked.notes.append(f"caches that are damaged or out of date, and not used: {names}")


def _check_blobs(survey: Survey, checked: CheckedCampaign, named: list[str]) -> None:
    """One that the log does not name may be in part: its upload is under way, or was killed."""
    digests = defaultdict(sha256)  # type: ignore[var-annotated]
    for _, name, _, data in survey.rows("blobs", checked.campaign):
        digests[name].update(data)
    for name, digest in digests.items():
        if name in named and digest.hexdigest() != name:
            checked.damage.append(f"the picture of a map ({name[:8]}) is damaged: import it again")


def _faults_beside(survey: Survey, keys: Keys | None, id_: str, table: Table) -> Iterator[str]:
    """Where the list, the links and the server's keys disagree with the log."""
    if tuple(survey.listings[id_][1:3]) != (table.name, table.game):
        yield "its name or game in the list of campaigns is not that of its log"
    links = {holder: hash_ for _, holder, hash_ in survey.rows("credentials", id_)}
    for seat in table.seated():
        if seat.id not in links and not seat.bot:
            yield f"the link of seat {seat.id} {MISSING}"
    if keys and links.get(INVITE_HOLDER) != credential_hash(
        keys.invite(id_, table.invite_generation)
    ):
        yield "its invite does not match the server's key"
    if keys and table.key != keys.signer.key:
        yield "the server's signing key is not the one in its log"
