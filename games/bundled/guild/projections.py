"""The guild game's state and its folds: guild, sheets, latest roll, modifiers, trial, tokens."""

from typing import Any

from attrs import Factory, evolve, frozen

from tablee import games as t

from . import events as e
from .events import Item, Means, TrialStatus
from .outcomes import Modifier, Outcome, Shift


@frozen
class Entry:
    id: str
    text: str
    adventure: str | None = None


@frozen
class Guild:
    name: str = ""
    motto: str = ""
    entries: tuple[Entry, ...] = ()
    adventure: str | None = None


@frozen
class Adventurer:
    concept: str = ""
    ability: str = ""
    items: tuple[Item, ...] = ()
    out: bool = False
    """She has sacrificed herself, and is out of play until the GM brings her back."""
    shielded: bool = False


@frozen
class Roll:
    """The latest check, kept past its settling because the GM can still strike a claim."""

    check: str = ""
    character: str = ""
    about: str = ""
    group: bool = False
    marked: bool = False
    gm_modifier: int = 0
    proclaimed: tuple[str, ...] = ()
    means: Means = "dice"
    animal: str | None = None
    trial: str | None = None
    modifiers: tuple[Modifier, ...] = ()
    bonus: int = 0
    dice: tuple[int, ...] = ()
    redrawn: bool = False
    shifts: tuple[Shift, ...] = ()
    helpers: tuple[str, ...] = ()
    outcome: Outcome | None = None
    settled: bool = False
    progress: int = 0
    holds_turn: bool = False
    """The roll belongs to the turn being played, which has not ended yet."""

    def keeping(self, dice: tuple[int, ...]) -> "Roll":
        return evolve(self, dice=dice, redrawn=self.redrawn or dice != self.dice)


@frozen
class Relay:
    """The modifier on the turn being played, and the one left for the next comrade."""

    current: int = 0
    next: int = 0
    left_by: str = ""


@frozen
class Trial:
    id: str = ""
    name: str = ""
    status: TrialStatus = "cancelled"
    difficulty: int = 0
    rules: tuple[str, ...] = ()
    note: str = ""
    round_from: int = 0
    played: tuple[str, ...] = ()

    @property
    def live(self) -> bool:
        return self.status in ("running", "out_of_time")


@frozen
class Camaraderie:
    table: int = 0
    held: dict[str, int] = Factory(dict)


Party = dict[str, Adventurer]

GUILD = t.Projection("guild", Guild)
PARTY = t.Projection("guild.party", Party)
ROLL = t.Projection("guild.roll", Roll)
RELAY = t.Projection("guild.relay", Relay)
TRIAL = t.Projection("guild.trial", Trial)
CAMARADERIE = t.Projection("guild.camaraderie", Camaraderie)


@GUILD.on(e.Founded)
def _founded(guild: Guild, event: e.Founded) -> Guild:
    return evolve(guild, name=event.name, motto=event.motto)


@GUILD.on(e.EntryWritten)
def _entry_written(guild: Guild, event: e.EntryWritten) -> Guild:
    return evolve(guild, entries=(*guild.entries, Entry(event.entry, event.text)))


@GUILD.on(e.EntryErased)
def _entry_erased(guild: Guild, event: e.EntryErased) -> Guild:
    return evolve(guild, entries=tuple(each for each in guild.entries if each.id != event.entry))


@GUILD.on(e.AdventureStarted)
def _adventure_started(guild: Guild, event: e.AdventureStarted) -> Guild:
    return evolve(guild, adventure=event.title)


@GUILD.on(e.AdventureEnded)
def _adventure_ended(guild: Guild, event: e.AdventureEnded) -> Guild:
    entry = Entry(event.entry, event.summary, event.title)
    return evolve(guild, adventure=None, entries=(*guild.entries, entry))


def _changed(party: Party, *characters: str, **changes: Any) -> Party:
    return party | {each: evolve(party.get(each, Adventurer()), **changes) for each in characters}


@PARTY.on(e.SheetWritten)
def _sheet_written(party: Party, event: e.SheetWritten) -> Party:
    return _changed(
        party, event.character, concept=event.concept, ability=event.ability, items=event.items
    )


@PARTY.on(e.ItemChanged)
def _item_changed(party: Party, event: e.ItemChanged) -> Party:
    items = {item.id: item for item in (*party[event.character].items, event.item)}
    return _changed(party, event.character, items=tuple(items.values()))


@PARTY.on(e.ItemDiscarded)
def _item_discarded(party: Party, event: e.ItemDiscarded) -> Party:
    items = tuple(item for item in party[event.character].items if item.id != event.item.id)
    return _changed(party, event.character, items=items)


@PARTY.on(e.Fell, e.Returned)
def _fell_or_returned(party: Party, event: e.Fell | e.Returned) -> Party:
    return _changed(party, event.character, out=isinstance(event, e.Fell), shielded=False)


@PARTY.on(e.Shielded)
def _shielded(party: Party, event: e.Shielded) -> Party:
    return _changed(party, *event.characters, shielded=event.shielded)


@PARTY.on(t.TurnEnded)
def _shield_lapsed(party: Party, event: t.TurnEnded) -> Party:
    shielded = [each for each in event.characters if each not in party or party[each].shielded]
    return _changed(party, *shielded, shielded=False) if shielded else party


@PARTY.on(e.AdventureStarted, e.AdventureEnded)
def _between_adventures(party: Party, _: object) -> Party:
    return {
        character: evolve(
            sheet, shielded=False, items=tuple(evolve(item, dented=False) for item in sheet.items)
        )
        for character, sheet in party.items()
    }


@ROLL.on(e.Asked)
def _asked(_: Roll, event: e.Asked) -> Roll:
    asked = Roll(event.check, event.character, event.about, event.group, event.marked)
    return evolve(asked, gm_modifier=event.modifier, holds_turn=True)


@ROLL.on(e.MottoProclaimed)
def _proclaimed(roll: Roll, event: e.MottoProclaimed) -> Roll:
    return evolve(roll, proclaimed=roll.proclaimed + event.seats)


@ROLL.on(e.Staked)
def _staked(roll: Roll, event: e.Staked) -> Roll:
    return evolve(
        roll if roll.check == event.check else Roll(event.check, event.character),
        about=event.about,
        group=event.group,
        means=event.means,
        animal=event.animal,
        trial=event.trial,
        modifiers=event.modifiers,
        bonus=event.bonus,
        holds_turn=True,
    )


@ROLL.on(e.Rolled)
def _rolled(roll: Roll, event: e.Rolled) -> Roll:
    return evolve(roll, dice=event.dice, outcome=event.outcome)


@ROLL.on(e.Foregone)
def _foregone(roll: Roll, event: e.Foregone) -> Roll:
    return evolve(roll, outcome=event.outcome)


@ROLL.on(e.Helped)
def _helped(roll: Roll, event: e.Helped) -> Roll:
    shifts, helpers = (*roll.shifts, Shift("step_up")), (*roll.helpers, event.helper)
    return evolve(roll, shifts=shifts, helpers=helpers, outcome=event.outcome)


@ROLL.on(e.Restaked)
def _restaked(roll: Roll, event: e.Restaked) -> Roll:
    return evolve(roll, modifiers=event.modifiers, bonus=event.bonus, outcome=event.outcome)


@ROLL.on(e.Shifted)
def _shifted(roll: Roll, event: e.Shifted) -> Roll:
    return evolve(roll, shifts=(*roll.shifts, event.shift), outcome=event.outcome)


@ROLL.on(e.Rerolled)
def _rerolled(roll: Roll, event: e.Rerolled) -> Roll:
    return evolve(roll.keeping(event.kept), outcome=event.outcome)


@ROLL.on(e.Settled)
def _settled(roll: Roll, event: e.Settled) -> Roll:
    return evolve(roll, settled=True, progress=event.progress)


@ROLL.on(t.TurnEnded)
def _released_turn(roll: Roll, _: t.TurnEnded) -> Roll:
    return evolve(roll, holds_turn=False) if roll.holds_turn else roll


@ROLL.on(t.CheckWithdrawn, e.AdventureEnded)
def _forgotten(_: Roll, __: object) -> Roll:
    return Roll()


@RELAY.on(e.ModifierLeft)
def _modifier_left(relay: Relay, event: e.ModifierLeft) -> Relay:
    return evolve(relay, next=relay.next + event.amount, left_by=event.character)


@RELAY.on(e.ModifierSet)
def _modifier_set(relay: Relay, event: e.ModifierSet) -> Relay:
    return evolve(relay, current=event.amount)


@RELAY.on(t.TurnStarted)
def _modifier_taken_up(relay: Relay, event: t.TurnStarted) -> Relay:
    taken_up = Relay(current=relay.next)
    return relay if relay.left_by in event.characters or taken_up == relay else taken_up


@RELAY.on(t.TurnEnded)
def _modifier_lapsed(relay: Relay, _: t.TurnEnded) -> Relay:
    return evolve(relay, current=0) if relay.current else relay


@RELAY.on(e.AdventureEnded)
def _modifiers_cleared(_: Relay, __: e.AdventureEnded) -> Relay:
    return Relay()


@TRIAL.on(e.TrialStarted)
def _trial_started(_: Trial, event: e.TrialStarted) -> Trial:
    return Trial(event.trial, event.name, "running", event.difficulty)


@TRIAL.on(e.TrialRuled)
def _trial_ruled(trial: Trial, event: e.TrialRuled) -> Trial:
    played = trial.played if event.round_from == trial.round_from else ()
    return evolve(
        trial, rules=event.rules, note=event.note, round_from=event.round_from, played=played
    )


@TRIAL.on(e.TrialMoved)
def _trial_moved(trial: Trial, event: e.TrialMoved) -> Trial:
    return evolve(trial, difficulty=event.difficulty)


@TRIAL.on(e.TrialTurned)
def _trial_turned(trial: Trial, event: e.TrialTurned) -> Trial:
    return evolve(trial, status=event.status)


@TRIAL.on(t.TurnEnded)
def _trial_turn_spent(trial: Trial, event: t.TurnEnded) -> Trial:
    if event.turn < trial.round_from or set(event.characters) <= set(trial.played):
        return trial
    return evolve(trial, played=trial.played + event.characters)


@CAMARADERIE.on(e.TokensSet)
def _tokens_set(tokens: Camaraderie, event: e.TokensSet) -> Camaraderie:
    if event.character is None:
        return evolve(tokens, table=event.count)
    return evolve(tokens, held=tokens.held | {event.character: event.count})


@CAMARADERIE.on(e.TokenGiven)
def _token_given(tokens: Camaraderie, event: e.TokenGiven) -> Camaraderie:
    held = tokens.held | {event.character: tokens.held.get(event.character, 0) + 1}
    return Camaraderie(tokens.table - 1, held)
