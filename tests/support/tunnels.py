"""A folder for the PATH that has stand-ins for both tunnel programs, and no real one."""

import json
import sys
from pathlib import Path

_SCRIPT = Path(__file__).with_name("tunnel_program.py")


class StandIns:
    def __init__(self, folder, *plan):
        """`plan` has the fault of each run in turn. Later runs have none."""
        self.folder = folder / "programs"
        self.folder.mkdir()
        (self.folder / "plan").write_text("\n".join(plan))
        (self.folder / "runs").touch()
        for name in ("cloudflared", "tailscale"):
            # With no `exec`, as the script that Tailscale installs on a Mac may be.
            script = f'#!/bin/sh\n"{sys.executable}" -I "{_SCRIPT}" "{self.folder}" {name} "$@"\n'
            (self.folder / name).write_text(script)
            (self.folder / name).chmod(0o755)
        self.variables = {"PATH": str(self.folder), "HOME": str(folder)}

    @property
    def runs(self):
        return [json.loads(line) for line in (self.folder / "runs").read_text().splitlines()]

    def signal(self, name):
        (self.folder / name).touch()


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False
