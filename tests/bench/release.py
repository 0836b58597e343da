"""This checkout beside the first release, which is installed from the repository's history.

Both run on this interpreter and these libraries. Each figure is a cost: a ratio under 1 is a gain.
"""

import resource
import subprocess

from . import games, servers
from .case import FIRST, Case, Target
from .machine import SERVER_CORE, pinned

NOW, SIGNED, THEN = "This checkout", "This checkout, signed", FIRST
TABLES = 10
COSTS = {
    **{name: f"CPU per command of {name}, µs" for name in games.GAMES},
    "idle": "KiB per idle connection",
    "replay": "CPU to check and fold an archive, s",
    "verify": "CPU to verify it, s",
}


def _cpu_seconds(*command):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(pinned(command, SERVER_CORE), check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def measure(run):
    programs = {NOW: servers.TABLEE, THEN: servers.first_release(run)}
    archive, costs = run.scratch / "guild.tablee", {name: {} for name in (NOW, SIGNED, THEN)}
    if not archive.exists():
        commands = run.size(10_000, 1000)
        simulate = ("simulate", "--game", "guild", "--commands", commands, "--out", archive)
        _cpu_seconds(*programs[THEN], *simulate)
    for name, program in run.each(programs):
        with servers.tablee(program=program) as server:
            costs[name]["idle"] = servers.load("idle", server, tables=334, seconds=1)["kib"]
    for command in ("replay", "verify"):
        for name, program in run.each(programs):
            costs[name][command] = _cpu_seconds(*program, command, archive)
    for game, table in games.GAMES.items():
        subjects = {name: (*table, program) for name, program in programs.items()}
        subjects[SIGNED] = *table, servers.TABLEE, games.SigningTable
        for name, figures in games.side_by_side(run, subjects, TABLES):
            costs[name][game] = figures["cpu_us"]
    return costs.items()


CASE = Case(
    "Beside the first release",
    measure,
    COSTS,
    tuple(
        Target(
            f"{label.partition(',')[0]}{how}, to the first release",
            *(cost, subject, (THEN,)),
            most=0.5 if cost in games.GAMES else None,
        )
        for subject, how in ((NOW, ""), (SIGNED, ", signed"))
        for cost, label in COSTS.items()
    ),
    rounds=5,
    transposed=True,
)
