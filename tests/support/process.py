"""`tablee serve` as a process of its own, which a test can kill and start again."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

from support.forks import Forked

TABLEE = [str(Path(sys.executable).with_name("tablee"))]


class ServerProcess:
    """A fork of a loaded `tablee`. It is a new interpreter with `cold`, with another `command`, or
    with a variable that is read only as a program starts."""

    def __init__(self, folder, command=TABLEE, environment=None, *, cold=False):
        self.folder = folder
        self.command = command
        self._is_cold = cold or sys.platform != "linux"
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith("TABLEE_")}
        self.environment |= {"TABLEE_NO_BACKUPS": "1"} | (environment or {})
        self.port = 0
        self.errors = folder / "server.log"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.thaw()
        self.process.terminate()
        self.process.communicate(timeout=20)

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        self.launch()
        self.wait()

    def launch(self):
        arguments = ["serve", "--port", str(self.port)]
        changed = {name for name, value in self.environment.items() if os.getenv(name) != value}
        read_early = any(name.startswith(("PYTHON", "LD_")) for name in changed)
        with self.errors.open("a") as errors:
            given = {"cwd": self.folder, "env": self.environment, "stderr": errors}
            if self._is_cold or read_early or self.command != TABLEE:
                command = [*self.command, *arguments]
                self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **given)
            else:
                self.process = Forked(arguments, **given)

    def wait(self):
        for line in self.process.stdout:
            if printed := re.search(r"http://127\.0\.0\.1:(\d+)/#key=(\S+)", line):
                self.link, self.port, self.admin_key = printed[0], int(printed[1]), printed[2]
                return
        raise AssertionError(f"the server printed no link:\n{self.errors.read_text()}")

    def run(self, *arguments):
        """Another command, in the server's folder and environment."""
        command = [*self.command, *arguments]
        subprocess.run(command, cwd=self.folder, env=self.environment, check=True)

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def kill(self):
        self.process.kill()
        self.process.communicate()
