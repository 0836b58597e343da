"""The benchmark: `make bench`. docs/host/performance.md has its method and its figures."""

import sys
from pathlib import Path

if sys.platform != "linux":
    sys.exit("The benchmark needs Linux: it reads /proc, and pins each process to a core.")

# Where `make bench` installs requirements.txt. Last, so that it shadows nothing of Tablée's.
sys.path.append(str(Path(__file__).with_name(".peers")))
