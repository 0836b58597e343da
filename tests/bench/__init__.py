"""The benchmark: `make bench`. docs/performance.md has its method and its figures."""

import sys
from pathlib import Path

# Where `make bench` installs requirements.txt. Last, so that it shadows nothing of Tablée's.
sys.path.append(str(Path(__file__).with_name(".peers")))
