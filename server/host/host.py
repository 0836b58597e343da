"""The host loads campaigns on demand, unloads idle ones, and looks up credentials."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager

from attrs import Factory, define, frozen
from twisted.internet.interfaces import IDelayedCall
from twisted.logger import Logger

from tablee.clients.bots.words import BOT_NAMES, GM_NAMES
from tablee.clients.shared.links import without_debris
from tablee.clients.shared.lock import Lock
from tablee.events.table import Role
from tablee.games import Refusal
from tablee.games.contract.language import LANGUAGES
from tablee.games.definitions.starters import opening_of
from tablee.games.engine.referee import Change, Request, first_gm
from tablee.games.library import Position
from tablee.projections.state import State
from tablee.projections.table import TABLE
from tablee.server.campaign.campaign import Campaign
from tablee.server.campaign.journal import Journal, LocalJournal
from tablee.server.cluster.journal import SharedJournal
from tablee.server.cluster.node import Node
from tablee.server.keys import INVITE_HOLDER, credential_hash, new_token
from tablee.server.readmodels.loading import Loaded, load_to_play
from tablee.server.runtime.reactor import cancel, spawn
from tablee.server.services import Services, Unavailable
from tablee.server.store import Holder, StoreError, StoreFailed

from .bots import PACE, BotRunner
from .deadlines import Deadlines
from .tokens import seat_behind

IDLE_SECONDS = 120.0
IDLE_COPY_SECONDS = 2.0
"""The same for a campaign that another server is playing, since following it has a cost."""

_log = Logger()


@frozen
class Credential:
    campaign: str
    seat: str
    token: str


@define
class _Slot:
    """A campaign's place in the host, from before it is loaded until it is unloaded."""

    campaign: Campaign | None = None
    users: int = 0
    left_at: float = 0.0
    unloading: IDelayedCall | None = None
    lock: Lock = Factory(Lock)
    bots: BotRunner | None = None
    deadlines: Deadlines | None = None

    def take_campaign(self) -> Campaign | None:
        if self.bots:
            self.bots.stop()
        if self.deadlines:
            self.deadlines.stop()
        campaign, self.campaign, self.bots, self.deadlines = self.campaign, None, None, None
        return campaign


class Host:
    def __init__(
        self,
        services: Services,
        on_failure: Callable[[StoreFailed], None],
        idle_seconds: float = IDLE_SECONDS,
        bot_pace: float = PACE,
        node: Node | None = None,
    ) -> None:
        self.services = services
        self.library = services.library
        self.serving = True
        self._on_failure = on_failure
        self._idle_seconds = idle_seconds
        self._bot_pace = bot_pace
        self._node = node
        self._slots: dict[str, _Slot] = {}

    @property
    def healthy(self) -> bool:
        """Whether a command sent now could be committed."""
        is_reached = self._node is None or self._node.healthy
        return self.serving and is_reached and not self.services.store.is_stalled

    def states(self) -> dict[str, State]:
        """The state of each loaded campaign."""
        return {id_: slot.campaign.state for id_, slot in self._slots.items() if slot.campaign}

    @asynccontextmanager
    async def using(self, id_: str, new: Loaded | None = None) -> AsyncIterator[Campaign]:
        """The campaign, loaded if need be. It stays loaded for as long as anyone is using it."""
        async with self._holding(id_) as slot:
            async with slot.lock:
                if slot.campaign is None and self.serving:
                    loaded = new or await self._load(id_)
                    slot.campaign = Campaign(
                        id_, loaded, self.services, self._journal, self._store_error
                    )
            if slot.campaign:
                await slot.campaign.journal.refresh()
            if slot.campaign is None or not self.serving:
                raise Unavailable
            if not slot.bots and any(seat.bot for seat in slot.campaign.state[TABLE].seated()):
                slot.bots = BotRunner(slot.campaign, self._bot_pace)
            slot.deadlines = slot.deadlines or Deadlines(slot.campaign)
            yield slot.campaign

    async def create(
        self,
        name: str,
        game: str,
        addons: Sequence[str],
        gm_name: str,
        id_: str | None = None,
        *,
        bot: bool = False,
        language: str = LANGUAGES[0],
        definition: str | None = None,
    ) -> tuple[Credential, str]:
        """Create a campaign, on a checked definition if any. Returns the GM's seat and invite."""
        rulebook = self.library.rulebook(game, addons)
        id_, key = id_ or new_token(self.services.entropy, 9), self.services.keys.signer.key
        start = Position(self.library, rulebook, rulebook.projector.initial)
        async with self.using(id_, Loaded(start, {}, 0)) as campaign:
            tokens = await campaign.change(
                lambda: campaign.referee.found(id_, name, gm_name, key, bot=bot)
            )
            gm = Credential(id_, *next(iter(tokens.items())))
            for command, args in opening_of(rulebook.game, language, definition):
                await campaign.perform(Request(gm.seat, command, dict(args), f"opening {command}"))
            return gm, campaign.invite()

    async def join(self, invite: str, name: str, role: Role, *, bot: bool = False) -> Credential:
        async with self.using(await self.invited_to(invite)) as campaign:

            def seat() -> Change:
                if credential_hash(invite) != credential_hash(campaign.invite()):
                    raise Refusal("bad_invite")
                return campaign.referee.join(campaign.state, name, role, bot=bot)

            tokens = await campaign.change(seat)
            return Credential(campaign.id, *next(iter(tokens.items())))

    async def reissue_link(self, id_: str, by: str = "", seat: str = "") -> Credential:
        """Replace a seat's token, on the order of the seat `by`. Both default to the first GM."""
        async with self.using(id_) as campaign:
            if not by:
                by = seat = first_gm(campaign.state).id
            tokens = await campaign.change(
                lambda: campaign.referee.reissue_link(campaign.state, by, seat)
            )
            return Credential(id_, seat, tokens[seat])

    async def create_with_bots(
        self,
        name: str,
        game: str,
        addons: Sequence[str],
        person: str,
        role: Role,
        language: str,
        id_: str | None = None,
        definition: str | None = None,
    ) -> Credential:
        """Create a table of three bots and a person. Unless she is the GM, a fourth bot is."""
        runs_it = role == "gm"
        gm, invite = await self.create(
            name,
            game,
            addons,
            person if runs_it else GM_NAMES[language],
            id_,
            bot=not runs_it,
            language=language,
            definition=definition,
        )
        for bot in BOT_NAMES[:3]:
            await self.join(invite, bot, "player", bot=True)
        return gm if runs_it else await self.join(invite, person, role)

    async def invited_to(self, invite: str) -> str:
        holder = await self.services.store.holder(credential_hash(invite))
        if holder is None or holder.name != INVITE_HOLDER:
            raise Refusal("bad_invite")
        return holder.campaign

    async def seat_of(self, token: str) -> Holder:
        holder = await self.services.store.holder(credential_hash(without_debris(token, "token")))
        if holder is None or holder.name == INVITE_HOLDER:
            raise Refusal("bad_token")
        return await seat_behind(self.services.store, holder)

    async def delete(self, id_: str) -> None:
        """Delete a campaign, even one that can no longer be loaded. Its clients are told."""
        store = self.services.store
        if await store.listing(id_) is None:
            raise Refusal("unknown_campaign")
        async with self._holding(id_) as slot, slot.lock:
            await store.unlist(id_)
            if campaign := slot.take_campaign():
                campaign.abandon(Refusal("unknown_campaign"))
            elif self._node:
                self._node.peers.tell(id_, everyone=True)
        # Outside the lock, since this is long. If it is cut short, the sweeper finishes it.
        await store.discard(id_)

    async def close(self) -> None:
        self.serving = False
        for id_ in list(self._slots):
            await self._unload(id_)
        if self._node:
            await self._node.stop()

    @asynccontextmanager
    async def _holding(self, id_: str) -> AsyncIterator[_Slot]:
        slot = self._slots.setdefault(id_, _Slot())
        slot.users += 1
        cancel(slot.unloading)
        try:
            yield slot
        finally:
            slot.users -= 1
            if slot.users == 0 and slot.campaign is None:
                del self._slots[id_]
            elif slot.users == 0:
                slot.left_at = self.services.reactor.seconds()
                later = self.services.reactor.callLater
                slot.unloading = later(self._idle_seconds, lambda: spawn(self._unload(id_)))

    async def _load(self, id_: str) -> Loaded:
        store = self.services.for_threads().store
        return await self.services.runner().run(load_to_play(store, self.library, id_))

    def _journal(self, campaign: Campaign) -> Journal:
        if self._node:
            return SharedJournal(self._node, campaign, lambda: self._keep_copy(campaign.id))
        return LocalJournal(self.services.store)

    def _keep_copy(self, id_: str) -> bool:
        """Unload a campaign that another server has moved on, unless it is in use here."""
        slot = self._slots[id_]
        if slot.users or self.services.reactor.seconds() - slot.left_at < IDLE_COPY_SECONDS:
            return True
        spawn(self._unload(id_))
        return False

    async def _unload(self, id_: str) -> None:
        if slot := self._slots.get(id_):
            cancel(slot.unloading)
            # Close under the lock, so that the next load sees all that this copy wrote.
            async with slot.lock:
                if campaign := slot.take_campaign():
                    await campaign.close()
                if slot.users == 0 and self._slots.get(id_) is slot:
                    del self._slots[id_]

    def _store_error(self, campaign: Campaign, error: StoreError) -> None:
        """Unload a campaign whose state may no longer match its log. Its clients reconnect."""
        _log.warn("Campaign {id} is unloaded: {error!r}", id=campaign.id, error=error)
        slot = self._slots.get(campaign.id)
        if slot and slot.campaign is campaign:
            slot.take_campaign()
        campaign.abandon()
        if isinstance(error, StoreFailed) and self.serving:
            self.serving = False
            self._on_failure(error)
