"""A script that runs the command in its arguments, and ends it when its own input closes.

The server holds the other end of that pipe, so the command ends even if the server is killed.
"""

import os
import signal
import subprocess
import sys
import time
from threading import Thread


def main() -> None:
    child = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, signal.SIG_IGN)
    Thread(target=_end_with_input, args=(child,), daemon=True).start()
    child.wait()
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(0)


def _end_with_input(child: "subprocess.Popen[bytes]") -> None:
    sys.stdin.buffer.read()
    if sys.platform == "win32":
        child.kill()
        return
    # The whole group, which `Child` made for us: the command may be a script around a program.
    # The first SIGTERM only has cloudflared drain its connections.
    for each in (signal.SIGTERM, signal.SIGTERM, signal.SIGKILL):
        os.killpg(os.getpid(), each)
        time.sleep(0.5)


if __name__ == "__main__":
    main()
