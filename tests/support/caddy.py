"""Caddy on loopback, with the Caddyfile that is shipped. It is on the path, or named by `CADDY`."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

CADDYFILE = Path(__file__).parents[2] / "deploy" / "Caddyfile"
# Keeps Caddy on loopback, with its own authority, and out of the system's trust store.
LOCAL = """{{
    admin off
    auto_https disable_redirects
    default_bind 127.0.0.1
    local_certs
    skip_install_trust
    ocsp_stapling off
}}
import {shipped}
"""


def program():
    return os.environ.get("CADDY") or shutil.which("caddy")


@contextmanager
def caddy(folder, domain, nodes):
    assert program(), "this needs Caddy"
    (folder / "Caddyfile").write_text(LOCAL.format(shipped=CADDYFILE))
    variables = {"XDG_DATA_HOME": str(folder), "XDG_CONFIG_HOME": str(folder)}
    variables["TABLEE_DOMAIN"] = domain
    variables["TABLEE_NODES"] = " ".join(f"127.0.0.1:{node.port}" for node in nodes)
    with (folder / "caddy.log").open("w") as log:
        process = subprocess.Popen([program(), "run"], cwd=folder, env=variables, stderr=log)
    try:
        yield process
    finally:
        process.kill()
        process.wait()
