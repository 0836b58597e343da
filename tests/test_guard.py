"""The guard in conftest.py, without which a broken server could pass every test."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[0]
SAMPLES = """
from pytest_twisted import ensureDeferred
from twisted.internet import reactor
from twisted.internet.defer import fail
from twisted.internet.task import deferLater

def test_unhandled_error():
    cycle = [fail(KeyError("nobody looks"))]
    cycle.append(cycle)

@ensureDeferred
async def test_exception_in_a_timer():
    reactor.callLater(0, lambda: 1 / 0)
    await deferLater(reactor, 0.01)

def test_timer_left_running():
    reactor.callLater(60, print)

def test_handled_error():
    fail(KeyError()).addErrback(lambda _: None)
"""


@pytest.mark.slow
def test_the_guard_fails_the_tests_that_leave_an_error_or_a_timer_and_no_other(tmp_path):
    shutil.copy(TESTS / "conftest.py", tmp_path)
    (tmp_path / "test_samples.py").write_text(SAMPLES)
    ended = subprocess.run(
        [sys.executable, "-m", "pytest", "-rE"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(TESTS)},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert ended.returncode == 1
    assert re.findall(r"^ERROR test_samples.py::(\w+)", ended.stdout, re.MULTILINE) == [
        "test_unhandled_error",
        "test_exception_in_a_timer",
        "test_timer_left_running",
    ]
    assert "nobody looks" in ended.stdout
