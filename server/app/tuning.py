"""The interpreter's settings for a server. They hold for its whole process."""

import gc
import sys

from tablee.server.websocket import fast_path

_SWITCH_SECONDS = 0.0002
"""With the default of 5 ms, a busy reactor starves the store's thread of the interpreter."""
_ALLOCATIONS_BETWEEN_COLLECTIONS = 5_000


def tune_process() -> None:
    """Call once the games are loaded: the collector then no longer walks what exists."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    fast_path.mask_small_frames_in_python()
    fast_path.poll_without_log_contexts()
    gc.freeze()
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
