"""The limits on any one client or campaign, and the token buckets that apply its rates."""

from collections.abc import Callable, Hashable
from ipaddress import IPv4Network, IPv6Network

from attrs import Factory, frozen

KIB, MIB = 2**10, 2**20
SECOND_AS_BYTES = 256 * KIB
_MOST_AT_ONCE = 4 * MIB
"""The most that one commit is charged, or importing a large adventure would stop its table."""
WRONG_CREDENTIAL_COST = 10
"""How many requests a wrong key, token or invite counts as, against its address's rate."""


@frozen
class Rate:
    burst: float
    per_second: float


@frozen
class Limits:
    scale: float = 1
    """Multiplies the rates, the quotas, and one client's connections. Zero lifts them."""
    seat: Rate = Rate(2000, 50)
    address: Rate = Rate(2000, 100)
    spare_frames: Rate = Rate(1000, 100)
    """The rate of one socket's pings, pongs, and the frames of a message after its first."""
    guesses: Rate = Rate(10, 1 / 30)
    """One address's wrong one-time codes. `scale` leaves this and the next as they are."""
    all_guesses: Rate = Rate(1000, 2)
    campaign_cost: Rate = Rate(32 * MIB, 64 * KIB)
    """What a campaign stores, with each second of the processor counted as `SECOND_AS_BYTES`."""
    seat_cost: Rate = Rate(16 * MIB, 32 * KIB)
    stored_per_campaign: int = 1024 * MIB
    stored_per_player: int = 128 * MIB
    maps_per_campaign: int = 1024 * MIB
    """The pictures of its maps, which are kept apart from its log."""
    state: int = 4 * MIB
    characters: int = 500
    unsent: int = 128 * MIB
    """The bytes that may wait in memory for slow readers, over all connections."""
    connections: int = 25_000
    connections_per_address: int = 512
    sockets_per_seat: int = 256
    sockets_per_campaign: int = 512
    longest_delay: float = 2
    """The most seconds that a request waits for its address's rate. Beyond that it is refused."""
    request_seconds: float = 20
    least_upload_pace: int = 64 * KIB
    """The bytes that an upload must deliver in each `request_seconds`."""
    stall_seconds: float = 30
    uploading: int = 1024 * MIB
    uploading_per_campaign: int = 128 * MIB
    spare_disk: int = 128 * MIB
    drain_seconds: float = 3

    def scaled(self, most: int) -> float:
        return max(1, most * self.scale) if self.scale else float("inf")


@frozen
class Access:
    """The host's settings for clients: limits, proxies, origins and the metrics key."""

    limits: Limits = Factory(Limits)
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    origins: tuple[str, ...] = ()
    """The origins whose pages may open a socket, besides the server's own. `*` is any."""
    metrics_key: str | None = None
    client_header: str = "x-forwarded-for"
    """Where a trusted proxy writes the client's address."""
    hook_hosts: tuple[str, ...] = ()
    """The names that hooks and pushes may go to, though they are private or use plain HTTP."""


class Allowances:
    """A token bucket for each key. One that has filled up again is forgotten."""

    def __init__(self, rate: Rate, scale: float, now: Callable[[], float]) -> None:
        self._burst, self._per_second = rate.burst * scale, rate.per_second * scale
        self._now = now
        self._spent: dict[Hashable, tuple[float, float]] = {}
        self._sweep_at = 1024

    def __len__(self) -> int:
        return len(self._spent)

    def spend(self, key: Hashable, cost: float = 1) -> float:
        """Charge a key. Returns the seconds that it must now wait: 0 while within its rate."""
        if not self._per_second:
            return 0
        now = self._now()
        spent, at = self._spent.get(key) or (0, now)
        # The clock may have been set back.
        if now > at:
            spent -= (now - at) * self._per_second
        spent = spent + cost if spent > 0 else cost
        self._spent[key] = spent, now
        if len(self._spent) > self._sweep_at:
            self._sweep(now)
        return (spent - self._burst) / self._per_second if spent > self._burst else 0

    def delay(self, key: Hashable) -> float:
        """As `spend` with no cost. It reads no clock for a key that was within its rate."""
        last = self._spent.get(key)
        return self.spend(key, 0) if last and last[0] > self._burst else 0

    def _sweep(self, now: float) -> None:
        rate, spent = self._per_second, self._spent
        self._spent = {key: (n, at) for key, (n, at) in spent.items() if n > (now - at) * rate}
        self._sweep_at = max(1024, 2 * len(self._spent))


class CampaignRates:
    """What commands store and cost, charged to their campaign and to their seat."""

    def __init__(self, limits: Limits, now: Callable[[], float]) -> None:
        self._campaigns = Allowances(limits.campaign_cost, limits.scale, now)
        self._seats = Allowances(limits.seat_cost, limits.scale, now)

    def spend_bytes(self, campaign: str, size: float, seat: str = "") -> None:
        self._spend(campaign, min(size, _MOST_AT_ONCE), seat)

    def _spend(self, campaign: str, size: float, seat: str) -> None:
        self._campaigns.spend(campaign, size)
        if seat:
            self._seats.spend((campaign, seat), size)

    def spend_time(self, campaign: str, seconds: float, seat: str = "") -> None:
        self._spend(campaign, seconds * SECOND_AS_BYTES, seat)

    def delay(self, campaign: str, seat: str, for_table: bool) -> float:
        """The seconds until a seat is within its rate and, with `for_table`, its campaign too."""
        own = self._seats.delay((campaign, seat))
        return max(own, self._campaigns.delay(campaign)) if for_table else own
