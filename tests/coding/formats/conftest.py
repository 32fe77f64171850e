import io
import json
import zipfile
from types import SimpleNamespace

import pytest
import xlsxwriter

from coding.formats.records import ReadOptions
from coding.formats.tweets import read_tweets


@pytest.fixture(scope="session")
def save(tmp_path_factory):
    """Store text, bytes or a list of JSON Lines records as an upload is stored: with no ending."""
    path = tmp_path_factory.mktemp("formats") / "upload"

    def save(content):
        if isinstance(content, list):
            content = "".join(json.dumps(record) + "\n" for record in content)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture(scope="session")
def read(save):
    def read(content, name="tweets.csv", **options):
        batches = list(read_tweets(save(content), name=name, options=ReadOptions(**options)))
        tweets = [tweet for batch in batches for tweet in batch.tweets]
        return SimpleNamespace(
            batches=batches,
            tweets=tweets,
            ids=[tweet.source_id for tweet in tweets],
            texts=[tweet.text for tweet in tweets],
            times=[tweet.created_at and tweet.created_at.isoformat(" ") for tweet in tweets],
            rejected=dict(rejection for batch in batches for rejection in batch.rejections),
            warnings=" ".join(warning for batch in batches for warning in batch.warnings),
            notices=sum(batch.notices for batch in batches),
        )

    return read


@pytest.fixture(scope="session")
def zipped():
    def zipped(members):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in members.items():
                archive.writestr(name, content)
        return packed.getvalue()

    return zipped


@pytest.fixture(scope="session")
def workbook():
    def workbook(corner=(0, 0), **sheets):
        packed = io.BytesIO()
        with xlsxwriter.Workbook(packed, {"default_date_format": "d/m/yy h:mm"}) as book:
            for name, rows in sheets.items():
                sheet = book.add_worksheet(name)
                for number, row in enumerate(rows, corner[0]):
                    sheet.write_row(number, corner[1], row)
        return packed.getvalue()

    return workbook
