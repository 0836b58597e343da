"""A PostgreSQL of the tests' own, from the system's package, on a socket in a private folder."""

import os
import pwd
import shutil
import signal
import subprocess
import tempfile
import time
from itertools import count
from pathlib import Path
from urllib.parse import quote

import psycopg

from support.disk import Disk

SETTINGS = {
    "listen_addresses": "",
    "shared_buffers": "16MB",
    "autovacuum": "off",
    "jit": "off",
}


def programs():
    """The folder of the newest PostgreSQL that is installed."""
    found = sorted(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda each: float(each.parts[-3])
    )
    initdb = found[-1] if found else shutil.which("initdb")
    return initdb and Path(initdb).resolve().parent


class Postgres:
    def __init__(self):
        # Not under pytest's folder, which the unprivileged user could not enter.
        self.folder = Path(tempfile.mkdtemp(prefix="tablee-pg-"))
        self.socket = self.folder / ".s.PGSQL.5432"
        self.process = None
        self.disk = Disk(self.folder)
        self._schemas = count()
        self._as = {"cwd": self.folder}
        if os.geteuid() == 0:
            user = pwd.getpwnam("nobody")
            os.chown(self.folder, user.pw_uid, user.pw_gid)
            self._as |= {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}

    def __enter__(self):
        options = ["--no-sync", "--no-locale", "-E", "UTF8", "-A", "trust", "-U", "tablee"]
        command = [programs() / "initdb", *options, "data"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **self._as)
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder)

    @property
    def url(self):
        return f"postgresql://tablee@/postgres?host={quote(str(self.folder))}&port=5432"

    def start(self):
        settings = [f"--{name}={value}" for name, value in SETTINGS.items()]
        command = [programs() / "postgres", "-D", "data", "-k", self.folder, "-p", "5432"]
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                [*command, *settings], stderr=log, env=os.environ | self.disk.variables, **self._as
            )
        self.wait()

    def wait(self):
        while True:
            try:
                return psycopg.connect(self.url).close()
            except psycopg.OperationalError:
                assert self.process.poll() is None, (self.folder / "log").read_text()
                time.sleep(0.02)

    def recover(self):
        """After a panic it recovers by itself, or exits if its disk is still failing by then."""
        try:
            self.wait()
        except AssertionError:
            self.start()

    def crash(self):
        """With no checkpoint and no goodbye: the next start recovers from the write-ahead log."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def new_database(self):
        """The address of an empty store. It is a schema, which is far quicker to make."""
        schema = f"store_{next(self._schemas)}"
        sql(self.url, f"CREATE SCHEMA {schema}")
        return f"{self.url}&options=-csearch_path%3D{schema}"


def sql(address, statement, *parameters):
    with psycopg.connect(address, autocommit=True) as db:
        cursor = db.execute(statement, parameters or None)
        return cursor.fetchall() if cursor.description else None
