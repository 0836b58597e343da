"""What the log says of sending: the table knows of every hook, and a seat of her dead devices.

No command gives these events, and addresses stay out of the log: see `server/sending/`.
"""

from collections.abc import Mapping
from typing import Any

from attrs import frozen

from tablee.events.base import LastingEvent
from tablee.events.table import EpochStarted
from tablee.games.contract.language import keyed
from tablee.games.contract.rules import Feature, Scene
from tablee.projections.projection import Projection, without


@frozen
class HookAdded(LastingEvent):
    TYPE = "hook_added"
    hook: str
    kind: str
    """`webhook` or `discord`."""


@frozen
class HookRemoved(LastingEvent):
    TYPE = "hook_removed"
    hook: str
    kind: str
    seat: str
    """The GM who had added it."""
    reason: str | None = None
    """`address_dead` or `owner_gone`, when it is the server that removes it."""


@frozen
class PushDropped(LastingEvent):
    TYPE = "push_dropped"
    seat: str


HOOKS = Projection("tablee.hooks", dict[str, str], lasting=True)
"""The kind of each hook, by id."""
HOOKS.on(HookAdded)(lambda hooks, event: hooks | {event.hook: event.kind})
HOOKS.on(HookRemoved)(lambda hooks, event: without(hooks, event.hook))
HOOKS.on(EpochStarted)(lambda hooks, _: {} if hooks else hooks)


class Hooks(Feature):
    name = "tablee.hooks"
    events = (HookAdded, HookRemoved, PushDropped)
    projections = (HOOKS,)
    texts = keyed(
        event={
            "hook_added": ("{by:seat} fait recopier le récit public vers {kind:term}. Rien de privé n’y va.", "{by:seat} has the public story mirrored to {kind:term}. Nothing private goes there."),  # noqa: E501
            "hook_removed": ("Le récit n’est plus recopié vers {kind:term}[ : {reason:term}].", "The story is no longer mirrored to {kind:term}[: {reason:term}]."),  # noqa: E501
            "push_dropped": ("Les notifications n’arrivent plus à l’un de vos appareils. Ouvrez-y cette table pour les rétablir.", "Notifications no longer reach one of your devices. Open this table on it to bring them back."),  # noqa: E501
        },
        term={
            "discord": ("Discord", "Discord"),
            "webhook": ("un webhook", "a webhook"),
            "address_dead": ("son adresse ne répond plus", "its address no longer answers"),
            "owner_gone": ("qui l’avait demandé a quitté la table", "whoever asked for it has left the table"),  # noqa: E501
        },
    )  # fmt: skip

    def sections(self, scene: Scene) -> Mapping[str, Any]:
        hooks = [{"hook": id_, "kind": kind} for id_, kind in scene[HOOKS].items()]
        return {"hooks": hooks} if hooks else {}
