"""The two programs of `--share`: where each is, how it is run, and what its output means."""

import os
import re
import shutil
from pathlib import Path
from typing import ClassVar

ADVICE = {
    "approval": "Tailscale needs your approval, once. Open this page, sign in, and enable Funnel.",
    "operator": "Tailscale does not let you share. Run once: sudo tailscale set --operator=$USER",
    "port_taken": "Tailscale already serves something else on port 443. Stop it: `tailscale serve "
    "status` shows what it is, and `tailscale serve reset` removes all that is served.",
    "signed_out": "Tailscale is not connected. Open it, sign in, and allow incoming connections.",
    "config": "cloudflared cannot open a tunnel with no account while it has this file. "
    "Rename it, then start Tablée again.",
    "down": "The tunnel is down. Check this computer's connection to the internet.",
}
"""By problem, what the host should do. The host's page has the same keys, in both languages."""


class Program:
    """One run of a tunnel program, as told by its output."""

    NAME: ClassVar[str]
    FOLDERS: ClassVar[tuple[str, ...]]
    """Where its installers put it, which may not be on the PATH."""
    INSTALL: ClassVar[str]
    IS_LASTING: ClassVar[bool]
    ABOUT: ClassVar[str]
    """What to know of its address."""
    CLIENT_HEADER: ClassVar[str]
    """The header whose last address the service writes, whatever the visitor sent."""
    VARIABLES: ClassVar[dict[str, str]] = {}

    def __init__(self) -> None:
        self.url: str | None = None
        self.is_up = False
        self.problem: tuple[str, str] | None = None
        """A key of `ADVICE`, and the link, file or words that go with it."""

    @classmethod
    def find(cls) -> str | None:
        return shutil.which(cls.NAME, path=os.pathsep.join((*os.get_exec_path(), *cls.FOLDERS)))

    def arguments(self, port: int) -> list[str]:
        raise NotImplementedError

    def read(self, line: str) -> None:
        raise NotImplementedError


class Cloudflared(Program):
    NAME = "cloudflared"
    FOLDERS = (r"C:\Program Files (x86)\cloudflared", "/opt/homebrew/bin", "/usr/local/bin")
    INSTALL = """\
  1. Install it. Windows: winget install --id Cloudflare.cloudflared
     macOS: brew install cloudflared
     Any system: https://github.com/cloudflare/cloudflared/releases/latest
  2. Open a new terminal, and run this command again. No account is needed."""
    IS_LASTING = False
    ABOUT = "It changes at each start."
    CLIENT_HEADER = "cf-connecting-ip"

    def __init__(self) -> None:
        super().__init__()
        self._connections: set[str] = set()
        if config := next(Path.home().glob(".cloudflared/config.y*ml"), None):
            self.problem = "config", str(config)

    def arguments(self, port: int) -> list[str]:
        # Some versions do not fall back from QUIC, which many networks block.
        target = f"http://127.0.0.1:{port}"
        return ["tunnel", "--no-autoupdate", "--url", target, "--protocol", "http2"]

    def read(self, line: str) -> None:
        # The address comes before it works. Errors name the API's, and the paths of visitors.
        if not self.url and (
            url := re.search(r"https://(?!api\.)[\w-]+\.trycloudflare\.com", line)
        ):
            self.url = url[0]
        connection = "".join(re.findall(r"connIndex=(\d+)", line)) or "0"
        if "Registered tunnel connection" in line:
            self._connections.add(connection)
        elif re.search("Unregistered tunnel|Connection terminated|Lost connection with", line):
            self._connections.discard(connection)
        self.is_up = bool(self.url and self._connections)


class Tailscale(Program):
    NAME = "tailscale"
    FOLDERS = (r"C:\Program Files\Tailscale", "/Applications/Tailscale.app/Contents/MacOS")
    INSTALL = """\
  1. Install it from https://tailscale.com/download
  2. Open it, and sign in. Your players need neither the program nor an account.
  3. Run this command again."""
    IS_LASTING = True
    ABOUT = "The first time, it may take ten minutes to work."
    CLIENT_HEADER = "x-forwarded-for"
    VARIABLES: ClassVar[dict[str, str]] = {"TAILSCALE_BE_CLI": "1"}
    """Without it, the app on a Mac may open its window instead."""
    _PROBLEMS: ClassVar[dict[str, str]] = {
        "operator": "access denied|--operator",
        "port_taken": "already (exists|serv|in use)",
        "signed_out": "is stopped|logged out|needslogin|connect to local tailscale|shields-up",
    }
    _is_public = False

    def arguments(self, port: int) -> list[str]:
        return ["funnel", str(port)]

    def read(self, line: str) -> None:
        self._is_public |= "Available on the internet" in line
        if self._is_public and not self.url and (url := re.search(r"https://[\w.:-]+", line)):
            self.url, self.is_up, self.problem = url[0], True, None
        for problem, words in self._PROBLEMS.items():
            if not self.problem and re.search(words, line, re.IGNORECASE):
                self.problem = problem, line
        if not self.problem and not self.url and re.match(r"https://|.*//login\.tailscale\.", line):
            self.problem = "approval", re.findall(r"https://\S+", line)[0]


PROGRAMS: dict[str, type[Program]] = {"tailscale": Tailscale, "cloudflare": Cloudflared}
