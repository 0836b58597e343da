"""Runs the cases, prints their tables as Markdown, and keeps every figure as a line of JSON."""

import json
import os
import signal
import sys
import time
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from . import machine, page, report
from .case import Run, Unable

CASES = (
    *("tables", "paced", "games", "changes", "starters"),
    *("rebuild", "join", "idle", "crowd", "postgres", "growth", "cast"),
    *(
        "neighbours",
        "backups",
        "signed",
        "typing_speed",
        "sending",
        "maps",
        "map_pictures",
        "map_page",
        "release",
        "size",
    ),
)
"""Each is a module here, with a `CASE`."""
RAW = machine.HERE / "results.jsonl"


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(CASES))
@click.option("--rounds", type=click.IntRange(1), help="In place of each case's own number.")
@click.option("--quick", is_flag=True, help="Small sizes, to try a change. Not for publishing.")
@click.option("--only", multiple=True, help="Only the subjects with this in their name.")
@click.option("--skip", multiple=True, type=click.Choice(CASES), help="Leave this case out.")
@click.option("--publish", is_flag=True, help="Write the tables into docs/host/performance.md.")
def main(names, rounds, quick, only, skip, publish):
    """Measure Tablée beside its peers: the cases named, or all of them."""
    if publish and (quick or only):
        raise click.UsageError("--publish takes whole cases, at full size")
    # So that the servers are stopped on the way out.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    os.sched_setaffinity(0, {machine.GENERATOR_CORE})
    wanted = [name for name in dict.fromkeys(names or CASES) if name not in skip]
    try:
        described = machine.description()
        stamp = {"run": time.strftime("%Y-%m-%dT%H:%M:%S"), "quick": quick}
        _keep(stamp | {"machine": described})
        results = dict(_measure(wanted, rounds, only, stamp))
        sizes = "Sizes were far below those in the titles. " if quick else ""
        if any(case.targets for case, _ in results.values()):
            click.echo(f"### Targets\n\n{report.targets(results.values())}\n")
        click.echo(f"{sizes}{described}")
        if publish and results:
            page.publish(results, described)
    except Unable as error:
        raise click.ClickException(str(error)) from error
    if failed := [name for name in wanted if name not in results]:
        raise click.ClickException(f"not measured: {', '.join(failed)}")


def _measure(names, rounds, only, stamp):
    """A case that fails says why, and the others go on."""
    for name in names:
        case = import_module(f"bench.{name}").CASE
        count = rounds or case.rounds
        with TemporaryDirectory(prefix="tablee-bench-") as scratch:
            runs = [Run(number, stamp["quick"], Path(scratch), only) for number in range(count)]
            try:
                measured = [_round(case, run, stamp | {"case": name}) for run in runs]
            except (Unable, OSError) as error:
                click.echo(f"{name}: {error}", err=True)
                continue
        click.echo(f"### {case.title}\n\n{report.figures(case, measured)}\n")
        yield name, (case, measured)


def _keep(line):
    with RAW.open("a", encoding="utf-8") as raw:
        print(json.dumps(line, ensure_ascii=False), file=raw)


def _round(case, run, stamp):
    subjects, started = {}, time.monotonic()
    for subject, figures in case.measure(run):
        subjects[subject] = figures
        _keep(stamp | {"round": run.round, "subject": subject} | figures)
    seconds = time.monotonic() - started
    click.echo(f"{stamp['case']}: round {run.round + 1} took {seconds:.0f} s", err=True)
    return subjects


main(prog_name="bench")
