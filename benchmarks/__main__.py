"""`make bench`. With DATABASE_URL set, the server's part runs in a new database there."""

import tempfile
from pathlib import Path

import click

from benchmarks import inventing, measuring, pages, saving_under_load, study
from tests.installations import Installation

USUAL, SLOW = ("study", "statistics", "text"), ("demo", "pages", "load")


@click.command()
@click.argument("tweets", default="150000")
@click.option(
    "--only", type=click.Choice(USUAL + SLOW), multiple=True, default=USUAL, show_default=True
)
@click.option("--words", default=16, show_default=True, help="In an invented tweet, on average.")
def main(tweets: str, only: tuple[str, ...], words: int) -> None:
    """Time Intercoder on a file of TWEETS, or on that many invented ones."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(tweets).resolve()
        if tweets.isdigit():
            file = inventing.file_of_tweets(Path(folder, "tweets.csv"), int(tweets), words=words)
        for name, part in (("study", study), ("pages", pages), ("load", saving_under_load)):
            if name in only:
                with Installation(Path(tempfile.mkdtemp(dir=folder))) as site:
                    part.run(site, file)
        if "demo" in only:
            with Installation(Path(tempfile.mkdtemp(dir=folder))) as site:
                pages.run_demo(site)
        if "statistics" in only:
            from benchmarks import agreement

            agreement.run()
        if "text" in only:
            from benchmarks import text

            measuring.apart(text.run, file)


if __name__ == "__main__":
    main()
