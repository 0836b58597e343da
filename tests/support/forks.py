"""Starts `tablee` as a fork of a process that has loaded it, which spares a test about 1.5 s.

Run as a script, this file is that process. `multiprocessing` has such a server too, but before
Python 3.12.8 it cannot preload a module of the tests.
"""

import atexit
import gc
import json
import os
import select
import signal
import socket
import subprocess
import sys
from functools import cache

_LONGEST_ORDER = 1 << 17


class Forked:
    """What the tests use of a `Popen` with `stdout=PIPE`."""

    def __init__(self, arguments, cwd, env, stderr):
        (output, its_output), (news, its_news) = os.pipe(), os.pipe()
        order = json.dumps([arguments, str(cwd), env], default=str).encode()
        socket.send_fds(_line_to_parent(), [order], [its_output, stderr.fileno(), its_news])
        os.close(its_output)
        os.close(its_news)
        self.stdout, self._news = os.fdopen(output), os.fdopen(news, "rb", buffering=0)
        self.pid, self.returncode = int(self._news.readline()), None

    def poll(self, timeout=0):
        if self.returncode is None and select.select([self._news], [], [], timeout)[0]:
            with self._news:
                self.returncode = int(self._news.readline())
        return self.returncode

    def wait(self, timeout=None):
        if self.poll(timeout) is None:
            raise subprocess.TimeoutExpired("tablee", timeout)
        return self.returncode

    def communicate(self, timeout=None):
        self.wait(timeout)
        self.stdout.close()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


@cache
def _line_to_parent():
    ours, its = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with its:
        parent = subprocess.Popen([sys.executable, "-P", __file__], stdin=its)
    atexit.register(lambda: (ours.close(), parent.wait()))
    return ours


def wait_for_slow_witnesses():
    """With `SLOW_WITNESSES`, a page that a busy machine stalls is not taken for one asleep."""
    from tablee.server.campaign import roll_call, witnesses

    if os.environ.get("SLOW_WITNESSES"):
        roll_call.PATIENCE = witnesses.PATIENCE = 5.0


def _load():
    import tablee.server.app.serve  # noqa: F401
    from tablee.clients.installed import installed_library
    from tablee.clients.page import page_of
    from tablee.server.cli import main

    page_of(installed_library())
    # Klein installs a reactor as it is imported, and never uses it. Each fork needs its own epoll.
    reactor = sys.modules.pop("twisted.internet.reactor")
    del sys.modules["twisted.internet"].reactor
    holders = [each for each in gc.get_referrers(reactor) if type(each) is dict]
    assert {each["__name__"] for each in holders if "__name__" in each} <= {"klein._app"}
    gc.freeze()
    return main


def _next_fork(line):
    """Returns in each fork, with its order. Between the two stands a process that tells the test
    the fork's id, then its exit status."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while True:
        order, files, *_ = socket.recv_fds(line, _LONGEST_ORDER, 3)
        if not order:
            os._exit(0)
        if os.fork() == 0:
            break
        for each in files:
            os.close(each)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    if pid := os.fork():
        try:
            os.write(files[2], b"%d\n" % pid)
            os.write(files[2], b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        finally:
            os._exit(0)
    line.detach()
    for number, each in enumerate([os.open(os.devnull, os.O_RDONLY), *files[:2]]):
        os.dup2(each, number)
        os.close(each)
    os.close(files[2])
    sys.stdout, sys.stderr = os.fdopen(1, "w"), os.fdopen(2, "w", buffering=1)
    return json.loads(order)


if __name__ == "__main__":
    main = _load()
    arguments, folder, environment = _next_fork(socket.socket(fileno=0))
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    wait_for_slow_witnesses()
    main(arguments, "tablee")
