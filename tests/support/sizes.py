"""Random play is short in CI, and at full length under `make soak`."""

import os

IN_A_SOAK = bool(os.environ.get("SOAK_EVERY_TABLE"))
