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

from . import machine, report
from .case import Run, Unable

CASES = ("tables", "paced", "games", "rebuild", "join", "idle", "crowd", "postgres", "growth")
"""Each is a module here, with a `CASE`."""
RAW = machine.HERE / "results.jsonl"


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(CASES))
@click.option("--rounds", default=3, type=click.IntRange(1), help="Of each case.")
@click.option("--quick", is_flag=True, help="Small sizes, to try a change. Not for publishing.")
@click.option("--only", multiple=True, help="Only the subjects with this in their name.")
@click.option("--skip", multiple=True, type=click.Choice(CASES), help="Leave this case out.")
def main(names, rounds, quick, only, skip):
    """Measure Tablée beside its peers: the cases named, or all of them."""
    # So that the servers are stopped on the way out.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    os.sched_setaffinity(0, {machine.GENERATOR_CORE})
    results, failed = [], []
    with TemporaryDirectory(prefix="tablee-bench-") as folder, RAW.open("a", buffering=1) as raw:
        try:
            described = machine.description(Path(folder))
        except Unable as error:
            raise click.ClickException(str(error)) from error
        stamp = {"run": time.strftime("%Y-%m-%dT%H:%M:%S"), "quick": quick}
        print(json.dumps(stamp | {"machine": described}), file=raw)
        for name in (each for each in names or CASES if each not in skip):
            case, scratch = import_module(f"bench.{name}").CASE, Path(folder, name)
            scratch.mkdir()
            runs = [Run(number, quick, scratch, only) for number in range(rounds)]
            try:
                measured = [_round(case, run, stamp | {"case": name}, raw) for run in runs]
            except Unable as error:
                click.echo(f"{name}: {error}", err=True)
                failed.append(name)
                continue
            results.append((case, measured))
            click.echo(f"\n### {case.title}\n\n{report.figures(case, measured)}\n")
    sizes = "Quick sizes, which say little. " if quick else ""
    click.echo(f"### Targets\n\n{report.targets(results)}\n")
    click.echo(f"{sizes}Rounds: {rounds}. {described}")
    if failed:
        raise click.ClickException(f"not measured: {', '.join(failed)}")


def _round(case, run, stamp, raw):
    subjects, started = {}, time.monotonic()
    for subject, figures in case.measure(run):
        subjects[subject] = figures
        print(json.dumps(stamp | {"round": run.round, "subject": subject} | figures), file=raw)
    seconds = time.monotonic() - started
    click.echo(f"{stamp['case']}: round {run.round + 1} took {seconds:.0f} s", err=True)
    return subjects


main(prog_name="make bench ARGS=…")
