"""Guards that every test runs under."""

import gc
import os

import pytest
from hypothesis import HealthCheck, settings
from twisted.internet import reactor
from twisted.logger import LogLevel, formatEvent, globalLogPublisher

# Set before Tablée is imported, and inherited by the servers that tests start.
os.environ["FREEZE_VALUES"] = "1"
os.environ["TABLEE_NO_BACKUPS"] = "1"

pytest_plugins = ["support.fixtures", "support.sending"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="module")
def small_heap():
    """What outlives a module lives for good; leaving it out keeps each collection below quick."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def logged_failures():
    """Fails a test that leaves an unhandled Deferred error, an exception in a timer, or a timer.

    A test that expects a failure to be logged takes it out of this list.
    """
    failures = []

    def observe(event):
        if "log_failure" in event or event["log_level"] in (LogLevel.error, LogLevel.critical):
            failures.append(event)

    globalLogPublisher.addObserver(observe)
    yield failures
    gc.collect()
    globalLogPublisher.removeObserver(observe)
    timers = [timer for timer in reactor.getDelayedCalls() if timer.active()]
    # Autobahn leaves a shared timer running after all the calls on it are cancelled.
    described = [str(timer) for timer in timers if "_BatchedTimer" not in str(timer)]
    for timer in timers:
        timer.cancel()
    assert not failures, "\n".join(map(_describe, failures))
    assert not described, f"timers left running: {described}"


def _describe(event):
    failure = event.get("log_failure")
    return f"{formatEvent(event)}\n{failure.getTraceback() if failure else ''}"


def pytest_collection_modifyitems(items):
    """A test that needs PostgreSQL, as a fixture or as a parameter, is slow without saying so."""
    for item in items:
        parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
        if "postgres" in (*item.fixturenames, *(each for each in parameters if type(each) is str)):
            item.add_marker("slow")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter.stats.get("skipped"):
        reporter.write_line("\nIn CI, a skipped test is a failure.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
