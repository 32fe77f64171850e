"""The commands that keep running: serve, demo and worker; and link, for a lost password."""

import os
from collections.abc import Callable
from typing import Any

import click

from coding.errors import InputError
from intercoder import addresses, data_folder
from intercoder.cli import site

_public_url = click.option(
    "--public-url",
    envvar="INTERCODER_PUBLIC_URL",
    help="The address that people type, if not this host and port. Links are made with it.",
)


def _address_options(command: Callable[..., None]) -> Callable[..., None]:
    host = click.option(
        "--host",
        default="127.0.0.1",
        show_default=True,
        help="The address to listen on. 0.0.0.0 lets other computers in.",
    )
    port = click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
    return host(port(_public_url(command)))


@click.command()
@_address_options
def serve(**address: Any) -> None:
    """Start the web server and the workers."""
    _serve(_first_admin_link, **address)


@click.command()
@_address_options
def demo(**address: Any) -> None:
    """Start with a worked study of invented tweets, kept apart from your own data."""
    chosen = os.environ.get("INTERCODER_DATA")
    folder = data_folder.locate() / "demo" if chosen else data_folder.locate("intercoder-demo")
    os.environ["INTERCODER_DATA"] = str(folder)
    for shared_with_a_real_study in ("DATABASE_URL", "CELERY_BROKER_URL", "INTERCODER_SECRET_KEY"):
        os.environ.pop(shared_with_a_real_study, None)
    _serve(_demo_links, **address)


@click.command()
def worker() -> None:
    """Start only the workers."""
    from intercoder import supervisor

    site.start()
    supervisor.supervise(
        supervisor.workers(),
        folder=data_folder.locate(),
        ready=lambda: True,
        announce=lambda: site.say("The workers are running. Stop them with Ctrl-C."),
    )


@click.command()
@click.argument("username")
@_public_url
def link(username: str, public_url: str | None) -> None:
    """Print a one-time sign-in link, for someone who has lost their password."""
    if public_url:
        os.environ["INTERCODER_PUBLIC_URL"] = addresses.origin(public_url)
    site.start()
    from coding.models import User
    from coding.services import accounts

    user = User.objects.filter(username=User.normalize_username(username)).first()
    if user is None:
        known = ", ".join(User.objects.values_list("username", flat=True)) or "none yet"
        raise InputError(f"No one has the username “{username}”. The usernames are: {known}.")
    click.echo(accounts.new_link(user=user))


def _serve(
    welcome: Callable[[], list[str]], *, host: str, port: int, public_url: str | None
) -> None:
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    from intercoder import supervisor

    addresses.check_free(host=host, port=port)
    os.environ |= addresses.environment(host=host, port=port, public_url=public_url)
    # In a child, so that this process does not hold Django for as long as the server runs.
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as child:
        lines = child.submit(_prepare, welcome).result()
    folder = data_folder.locate()
    lines = [f"\nIntercoder is running at {os.environ['INTERCODER_PUBLIC_URL']}/", *lines]
    lines += [f"\nIts data is in {folder}", "Stop it with Ctrl-C."]
    supervisor.supervise(
        supervisor.web_server(host=host, port=port) | supervisor.workers(),
        folder=folder,
        ready=lambda: supervisor.accepts_connections(host=host, port=port),
        announce=lambda: click.echo("\n".join(lines)),
    )


def _prepare(welcome: Callable[[], list[str]]) -> list[str]:
    site.start()
    return welcome()


def _first_admin_link() -> list[str]:
    from coding.models import User
    from coding.services import accounts

    if User.objects.exists():
        return []
    return ["\nOpen this one-time link to become its first admin:", f"  {accounts.new_link()}"]


def _demo_links() -> list[str]:
    from coding.services import accounts
    from intercoder.demo import study

    admin, coder = (accounts.new_link(user=user) for user in study.ensure())
    return [
        "\nSign in as the admin, to read the report:",
        f"  {admin}",
        "Sign in as a coder, to try coding:",
        # Another name for the same server keeps another cookie, so both can be open at once.
        f"  {coder.replace('//127.0.0.1:', '//localhost:')}",
    ]
