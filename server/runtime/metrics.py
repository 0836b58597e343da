"""What a server counts for Prometheus. No label names a campaign, a seat or a command."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate

from prometheus_client import CollectorRegistry, Counter, Gauge, Metric, ProcessCollector
from prometheus_client.core import HistogramMetricFamily
from prometheus_client.registry import Collector

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
_FAULTS = ("campaign_damaged", "internal_error", "storage_full")
_STATUSES = (200, 429, 500, 503, 507)
_LIMITS = (
    *("address_rate", "seat_rate", "connections", "connections_per_address", "sockets_per_seat"),
    *("campaign_rate", "quota"),
    *("body_size", "disk", "frames", "guesses", "origins", "request_time", "stall", "uploads"),
)


class _Durations(Collector):
    """A histogram without the library's locks, which would cost each command 2% for nothing."""

    def __init__(self) -> None:
        self._counts = [0] * (len(_SECONDS) + 1)
        self._sum = 0.0

    def observe(self, seconds: float) -> None:
        self._counts[bisect_left(_SECONDS, seconds)] += 1
        self._sum += seconds

    def collect(self) -> Iterable[Metric]:
        bounds = [*(str(float(each)) for each in _SECONDS), "+Inf"]
        yield HistogramMetricFamily(
            "tablee_command_seconds",
            "From the start of an accepted command to its being durable.",
            list(zip(bounds, accumulate(self._counts), strict=True)),
            self._sum,
        )


class Metrics:
    def __init__(self) -> None:
        registry = self.registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def counter(name: str, meaning: str, label: str, watched: Iterable[object]) -> Counter:
            made = Counter(f"tablee_{name}", meaning, [label], registry=registry)
            # Start these at 0: Prometheus sees no increase in a series that appears at 1.
            for value in watched:
                made.labels(value)
            return made

        def gauge(name: str, meaning: str) -> Gauge:
            return Gauge(f"tablee_{name}", meaning, registry=registry)

        self.command_seconds = _Durations()
        registry.register(self.command_seconds)
        self.refusals = counter("refusals", "Refusals sent on sockets.", "code", _FAULTS)
        self.responses = counter("http_responses", "HTTP responses.", "status", _STATUSES)
        self.limits_met = counter(
            "limits_met", "Times that a client met a limit.", "limit", _LIMITS
        )
        self.connections = gauge("connections", "Open TCP connections.")
        self.sockets = gauge("sockets", "Open WebSockets.")
        self.campaigns = gauge("campaigns_loaded", "Campaigns in memory.")
        self.damaged = gauge("store_damage", "Campaigns, or shared tables, found damaged.")
        self.uploading = gauge("uploading_bytes", "Room held for uploads under way.")
