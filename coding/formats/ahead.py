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

_ITEM, _END, _ERROR = range(3)


def ahead[Item](produce: Callable[[], Iterable[Item]]) -> Generator[Item]:
    """The pipe holds the process back when it is an item ahead. Its errors are raised here."""
    command = [sys.executable, "-P", "-m", __name__]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.stdin
        assert child.stdout
        try:
            pickle.dump(produce, child.stdin)
            child.stdin.close()
            while (message := pickle.load(child.stdout))[0] == _ITEM:
                yield message[1]
        except (EOFError, pickle.UnpicklingError) as error:
            # It sent no end, and half a file must not be taken for the whole.
            raise ChildProcessError(f"The reading process ended with {child.wait(5)}") from error
        finally:
            child.kill()
    if message[0] == _ERROR:
        _, failure, places = message
        raise failure from ChildProcessError(f"In the reading process, at {places}")


def _serve() -> None:
    gc.set_threshold(100_000)  # for the reason that the settings give
    for ends_quietly in (signal.SIGINT, signal.SIGPIPE):
        signal.signal(ends_quietly, signal.SIG_DFL)
    with os.fdopen(os.dup(1), "wb") as pipe:
        os.dup2(2, 1)  # whatever a library prints
        try:
            for item in pickle.load(sys.stdin.buffer)():
                pipe.write(pickle.dumps((_ITEM, item)))
                pipe.flush()
            pickle.dump((_END,), pipe)
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            places = ", ".join(f"{each.filename}:{each.lineno}" for each in frames)
            pickle.dump((_ERROR, error, places), pipe)


if __name__ == "__main__":
    _serve()
