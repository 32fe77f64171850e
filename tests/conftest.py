from pathlib import Path

import pytest
from hypothesis import settings

pytest.register_assert_rewrite(
    "tests.browser.steps", "tests.expected_formats", "tests.installations"
)
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """Outside test data, which is kept beside the checkout and not in it."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the outside test data is not beside this checkout")
    return folder


@pytest.fixture
def empty_study(db, tmp_path, monkeypatch):
    """Jobs that pages start run at once, although a test's transaction never commits."""
    from tests.studies import Study

    monkeypatch.setattr("django.db.transaction.on_commit", lambda act, **_: act())
    return Study(tmp_path)


@pytest.fixture
def study(empty_study):
    """With twelve tweets, in nl, fr, en and de by turns."""
    from tests.studies import invented_tweets

    empty_study.add_tweets(invented_tweets(12))
    return empty_study


@pytest.fixture
def installation(tmp_path):
    """A data folder and a database of its own, for the real `intercoder` command."""
    from tests.installations import Installation

    with Installation(tmp_path) as fresh:
        yield fresh
