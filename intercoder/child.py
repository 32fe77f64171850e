"""Runs a module as `python -m` does, and ends it when the supervisor is gone.

Without this a supervisor that is killed outright would leave a server holding the port.
"""

import os
import runpy
import signal
import sys
import threading


def _end_with_supervisor(pipe: int) -> None:
    os.read(pipe, 1)  # nothing is ever written: this returns when the other end closes
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    threading.Thread(target=_end_with_supervisor, args=[os.dup(0)], daemon=True).start()
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
