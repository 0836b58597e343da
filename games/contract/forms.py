"""A form is one way to give a command now. Offers are made from forms, and commands are checked
against the same forms, so what is offered is accepted and what is not offered is not."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from attrs import Factory, field
from msgspec import Raw

from tablee.events.hashing import tagged_hash
from tablee.events.value import Caching, value

from .fields import Field, Text
from .odds import Chance, Odds
from .packing import pack_plain, pack_value
from .refusal import Refusal

REASON = Text("reason")
_NO_STAKES = pack_value({})
_SUBJECTS = ("character", "seat")


def _as_tuple(fields: Iterable[Field]) -> tuple[Field, ...]:
    return tuple(fields)


@value
class Caution:
    """What a form would lose, which a page says before it sends. It refuses nothing."""

    code: str
    """Its words are the text `caution.<code>`."""
    details: Mapping[str, str | int] = Factory(dict)
    when: Mapping[str, Sequence[str | int | bool]] = Factory(dict)
    """It holds only while each of these fields has one of these values."""


@value
class Form(Caching):
    """One way to give a command now. Games are promised its arguments, not its methods."""

    fields: tuple[Field, ...] = field(default=(), converter=_as_tuple)
    aim: Mapping[str, str | int] = Factory(dict)
    """Arguments that the sender repeats as they are: the turn, check or character that she saw."""
    subject: str | None = None
    """A name that tells this form from the command's others."""
    blocked: Refusal | None = None
    override: bool = False
    """The GM steps outside the rules or acts for a player, and has to give a reason."""
    stakes: Mapping[str, Any] | None = None
    """Set on a form that rolls: whatever bears on the roll besides the sender's own choices."""
    odds: Odds | None = None
    cautions: Sequence[Caution] = field(default=(), kw_only=True)
    odds_for: Callable[..., Sequence[Chance]] | None = field(default=None, kw_only=True)
    """For odds that are too many to list: from a scene and checked arguments, those of one way
    to fill in the form. It may raise a `Refusal` that says why there are none."""

    def kept_offers(self) -> dict[Any, Any]:
        """Where views keep its packed offers, for rules that give the same form again."""
        return getattr(self, "_kept", None) or self._keep({})

    def inputs(self) -> tuple[Field, ...]:
        return (*self.fields, REASON) if self.override else self.fields

    def stakes_hash(self) -> bytes | None:
        if self.stakes is None:
            return None
        return hash_stakes(self.aim, pack_value(self.stakes) if self.stakes else _NO_STAKES)

    def fits(self, given: Mapping[str, Any]) -> bool:
        return not self.aim or all(given.get(name, aim) == aim for name, aim in self.aim.items())

    def read(self, given: Mapping[str, Any]) -> dict[str, Any]:
        if self.blocked:
            raise Refusal(self.blocked.code, **self.blocked.details)
        for name in self.aim:
            if name not in given:
                raise Refusal("missing_argument", field=name)
        args: dict[str, Any] = dict(self.aim)
        for each in self.inputs():
            args[each.name] = each.read(given)
        # Refuse an argument that the form does not have, rather than drop it in silence.
        for name in given:
            if name not in args and given[name]:
                raise Refusal("unknown_argument", field=name[:40])
        return args


def hash_stakes(aim: Mapping[str, str | int], packed: bytes) -> bytes:
    return tagged_hash(b"tablee.stakes", pack_plain((aim, Raw(packed))))


def choose(forms: Iterable[Form], given: Mapping[str, Any], stale_aims: Iterable[str] = ()) -> Form:
    """The form that these arguments are aimed at. Without one, the refusal says whether the moment
    that they name has passed."""
    forms, blocked = tuple(forms), None
    for form in forms:
        if form.fits(given):
            if not form.blocked:
                return form
            blocked = blocked or form
    if blocked:
        return blocked
    moment = {name: value for name, value in given.items() if name not in _SUBJECTS}
    if any(name in given for name in stale_aims) and not any(form.fits(moment) for form in forms):
        raise Refusal("stale")
    raise Refusal("not_offered")
