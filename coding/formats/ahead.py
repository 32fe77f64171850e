"""Runs a generator in a process of its own, so that it works while its items are being used.

Not by `multiprocessing`, which refuses to start a process inside a Celery worker.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable, Generator, Iterable


def ahead[Item](produce: Callable[[], Iterable[Item]]) -> Generator[Item]:
    """The pipe holds the process back when it is an item ahead. Its errors are raised here."""
    command = [sys.executable, "-P", "-m", __name__]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.stdin
        assert child.stdout
        try:
            pickle.dump(produce, child.stdin)
            child.stdin.close()
            # A process that dies sends no end, so that half a file is never taken for the whole.
            while not isinstance(item := pickle.load(child.stdout), Exception):
                yield item
        finally:
            child.kill()
    if not isinstance(item, StopIteration):
        raise item


def _serve() -> None:
    gc.set_threshold(100_000)  # for the reason that the settings give
    for ends_quietly in (signal.SIGINT, signal.SIGPIPE):
        signal.signal(ends_quietly, signal.SIG_DFL)
    with os.fdopen(os.dup(1), "wb") as pipe:
        os.dup2(2, 1)  # whatever a library prints
        try:
            for item in pickle.load(sys.stdin.buffer)():
                pipe.write(pickle.dumps(item))
                pipe.flush()
            pickle.dump(StopIteration(), pipe)
        except Exception as error:
            error.add_note(traceback.format_exc())
            pickle.dump(error, pipe)


if __name__ == "__main__":
    _serve()
