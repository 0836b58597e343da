"""The interpreter's settings for a server. They hold for its whole process."""

import gc
import sys

from tablee.server.websocket import fast_path

_SWITCH_SECONDS = 0.0002
"""How often threads swap the GIL. At the default of 5 ms, a busy reactor starves the store."""
_COLLECTION_THRESHOLDS = 5_000, 100, 3
"""The older generations are collected seldom: a crowd that connects makes a million objects that
all stay, and a pass over the whole heap then takes about a second."""


def tune_process() -> None:
    """Apply the settings. Call it once the games are loaded, so that the collector skips them."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    fast_path.mask_small_frames_in_python()
    fast_path.skip_unread_logging()
    gc.freeze()
    gc.set_threshold(*_COLLECTION_THRESHOLDS)
