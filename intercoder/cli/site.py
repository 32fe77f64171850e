"""Gets Django and the database ready for a command."""

import gc
import os

import click

from coding.errors import InputError


def start() -> None:
    """Create the data folder and the tables where they are missing or out of date."""
    import django
    from django.db import OperationalError, connection
    from django.db.migrations.executor import MigrationExecutor

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "intercoder.settings")
    try:
        django.setup()
        executor = MigrationExecutor(connection)
    except OSError as error:
        raise InputError(f"Cannot use the data folder: {error}.") from error
    except OperationalError as error:
        raise InputError(f"Cannot open the database: {error}") from error
    if executor.migration_plan(newest := executor.loader.graph.leaf_nodes()):
        executor.migrate(newest)
    gc.freeze()  # all that is loaded by now stays, and need not be scanned again


def say(message: str = "") -> None:
    """Standard output is kept for results."""
    click.echo(message, err=True)
