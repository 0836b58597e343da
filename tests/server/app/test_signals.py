"""Stopping the server as its host would."""

import signal

import pytest

from support.process import ServerProcess


@pytest.mark.slow
def test_being_told_twice_to_stop_is_a_clean_stop(tmp_path):
    with ServerProcess(tmp_path, cold=True) as server:
        # Suspended meanwhile, so that both reach it before it is gone.
        for each in (signal.SIGSTOP, signal.SIGINT, signal.SIGTERM, signal.SIGCONT):
            server.process.send_signal(each)
        assert server.process.wait(timeout=20) == 0
    assert server.errors.read_text() == ""
    assert not (tmp_path / "tablee.db-wal").exists()
