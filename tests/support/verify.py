"""The page's verifier under Node."""

import json
import subprocess
from pathlib import Path

import msgpack


def in_node(**request):
    script = Path(__file__).with_suffix(".mjs")
    ran = subprocess.run(["node", script], input=msgpack.packb(request), capture_output=True)
    assert ran.returncode == 0, ran.stderr.decode()
    return json.loads(ran.stdout)


def verdicts_in_node(logs):
    return in_node(logs=[[record.to_wire() for record in log] for log in logs])
