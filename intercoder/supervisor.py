"""Runs the web server and the workers as children, restarts them, and stops them together."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from coding.errors import InputError

# A child that dies sooner than this after starting would only die again.
_STEADY_SECONDS = 5
_STOP_SECONDS = 3

Commands = dict[str, list[str]]


def web_server(*, host: str, port: int, processes: int) -> Commands:
    address = socket.getaddrinfo(host, port, socket.AF_INET6 if ":" in host else socket.AF_INET)
    return {
        "web server": [
            *("granian", "--interface=wsgi", "--no-ws", "--log-level=error"),
            *(f"--host={address[0][4][0]}", f"--port={port}", "--blocking-threads=8"),
            *(f"--workers={processes}", "intercoder.wsgi:application"),
        ]
    }


def workers() -> Commands:
    """Two slots, so that a report never waits behind an import."""
    return {
        f"worker for {queue} jobs": ["intercoder.worker", f"--queue={queue}"]
        for queue in ("short", "long")
    }


def supervise(
    commands: Commands, *, folder: Path, announce: Callable[[], None], ready: Callable[[], bool]
) -> None:
    """Run until interrupted. `announce` is called once, as soon as `ready` holds."""
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if stop != signal.SIGHUP or signal.getsignal(stop) != signal.SIG_IGN:  # respect nohup
            signal.signal(stop, signal.default_int_handler)
    children: dict[str, _Child] = {}
    announced = False
    try:
        for name, command in commands.items():
            children[name] = _Child(command, folder)
        while True:
            if not announced and ready():
                announce()
                announced = True
            for name, child in children.items():
                if child.process.poll() is None:
                    continue
                was_killed = child.process.returncode == -signal.SIGKILL  # as for want of memory
                if time.monotonic() - child.started < _STEADY_SECONDS and not was_killed:
                    raise InputError(f"The {name} could not start; its messages are above.")
                print(f"The {name} stopped. Starting it again.", file=sys.stderr)
                child.signal_all(signal.SIGKILL)
                children[name] = _Child(commands[name], folder)
            time.sleep(0.25 if announced else 0.02)
    except KeyboardInterrupt:
        pass
    finally:
        _stop(list(children.values()))


def accepts_connections(*, host: str, port: int) -> bool:
    local = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    with contextlib.suppress(OSError), socket.create_connection((local, port), timeout=1):
        return True
    return False


class _Child:
    def __init__(self, command: list[str], folder: Path) -> None:
        self.started = time.monotonic()
        self.process = subprocess.Popen(
            # -P: a researcher's own analysis.py must not shadow our package.
            [sys.executable, "-P", "-m", "intercoder.child", *command],
            cwd=folder,
            env=os.environ | {"C_FORCE_ROOT": "1", "PYTHONWARNINGS": "ignore"},
            stdin=subprocess.PIPE,
            process_group=0,
        )

    def signal_all(self, number: int) -> None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, number)


def _stop(children: list[_Child]) -> None:
    """A job cut short here is not lost: its row has it sent again at the next start."""
    for stop in (signal.SIGINT, signal.SIGTERM):  # make passes on a Ctrl-C that we also got
        signal.signal(stop, signal.SIG_IGN)
    for child in children:
        child.process.terminate()
    deadline = time.monotonic() + _STOP_SECONDS
    for child in children:
        with contextlib.suppress(subprocess.TimeoutExpired):
            child.process.wait(max(0, deadline - time.monotonic()))
        child.signal_all(signal.SIGKILL)
