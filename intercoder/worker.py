"""One of the two workers. Celery's own command would load 10 MB of console tools into each."""

import socket
import sys
from typing import Any

from intercoder.celery import app

_POOLS: dict[str, dict[str, Any]] = {
    "short": {"pool": "solo"},
    "long": {"max_tasks_per_child": 1},  # a fresh child for each job gives the job's memory back
}

if __name__ == "__main__":
    queue = sys.argv[1].removeprefix("--queue=")
    worker = app.Worker(
        queues=[queue],
        hostname=f"{queue}@{socket.gethostname()}",
        concurrency=1,
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
        **_POOLS[queue],
    )
    worker.start()
    sys.exit(worker.exitcode)
