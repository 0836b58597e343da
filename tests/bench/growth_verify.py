"""Verifies the archives named, as `tablee verify` does, and prints the cost of the last one.

In a process of its own, for the sake of its peak memory. Start-up is not counted: it would be most
of the time for a short log, and flatter a long one.
"""

import json
import os
import sys
import time
from pathlib import Path

from tablee.clients import verify_archive

from .machine import memory_bytes

for name in sys.argv[1:]:
    started = time.perf_counter()
    with Path(name).open("rb") as file:
        report = verify_archive(file)
    seconds = time.perf_counter() - started
    if report.differences or report.not_run:
        sys.exit(f"{name} does not verify: {report.not_run or report.differences[0]}")
peak = memory_bytes(os.getpid(), peak=True)
print(json.dumps({"verify_us": 1e6 * seconds / report.events, "verify_mb": peak / 1e6}))
