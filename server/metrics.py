"""What a server counts for Prometheus. No label names a campaign, a seat or a command."""

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)


class Metrics:
    def __init__(self) -> None:
        registry = self.registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def counter(name: str, meaning: str, label: str) -> Counter:
            return Counter(f"tablee_{name}", meaning, [label], registry=registry)

        def gauge(name: str, meaning: str) -> Gauge:
            return Gauge(f"tablee_{name}", meaning, registry=registry)

        self.command_seconds = Histogram(
            "tablee_command_seconds",
            "From taking up an accepted command to its being durable.",
            buckets=_SECONDS,
            registry=registry,
        )
        self.refusals = counter("refusals", "Refusals sent on sockets.", "code")
        self.responses = counter("http_responses", "HTTP responses.", "status")
        self.limits_met = counter("limits_met", "Times that a client met a limit.", "limit")
        self.connections = gauge("connections", "Open TCP connections.")
        self.sockets = gauge("sockets", "Open WebSockets.")
        self.campaigns = gauge("campaigns_loaded", "Campaigns in memory.")
        self.uploading = gauge("uploading_bytes", "Room held for uploads under way.")

    def as_text(self) -> bytes:
        return generate_latest(self.registry)
