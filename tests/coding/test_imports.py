import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from coding.errors import InputError
from coding.formats import tweets as reading
from coding.formats.records import Batch
from coding.models import Import, Job, Tweet
from coding.selectors import columns, corpus
from coding.services import corpus as upkeep
from coding.services import imports, jobs
from tests.studies import Study, invented_tweets

LONG = "The plan moved traffic to the ring road and the centre got quieter"


def texts(study):
    return list(corpus.tweets(study.project).values_list("text", flat=True))


def upload(study, content, name="tweets.csv"):
    study.client(study.admin).post(
        study.url("imports"), {"files": SimpleUploadedFile(name, content)}
    )
    return Import.objects.last()


@pytest.fixture
def row_by_row(monkeypatch):
    """Read in batches of one, calling the hooks after each."""
    hooks, read = [], reading.read_tweets

    def one_at_a_time(*args, **kwargs):
        for batch in read(*args, **kwargs):
            for row in batch.tweets:
                yield Batch(batch.file, [row])
                for hook in hooks:
                    hook()

    monkeypatch.setattr(reading, "read_tweets", one_at_a_time)
    return hooks


@pytest.mark.parametrize("with_ids", [True, False])
def test_importing_a_file_again_adds_nothing(empty_study, tmp_path, with_ids):
    path = tmp_path / "a.csv"
    path.write_text("id,text\n1,Same\n2,Same\n" if with_ids else "text,topic\nSame,a\nSame,b\n")
    first, second = empty_study.add_file(path), empty_study.add_file(path)
    assert (first.added, second.added, second.duplicates) == (2, 0, 2)


@pytest.mark.parametrize("in_one_batch", [True, False])
def test_copies_of_a_tweet_are_one_with_the_longest_text(empty_study, request, in_one_batch):
    if not in_one_batch:
        request.getfixturevalue("row_by_row")
    copies = [f"{LONG[:40]}…", LONG, f"{LONG[:50]}…", "Another tweet with the same id"]
    done = empty_study.add_tweets([{"id": "5", "text": text} for text in copies])
    assert texts(empty_study) == [LONG, copies[-1]]
    assert (done.added, done.duplicates) == (2, 2)


def test_a_later_import_never_changes_a_tweet_that_may_have_been_coded(empty_study):
    empty_study.add_tweets([{"id": "5", "text": f"{LONG[:40]}…"}])
    empty_study.add_tweets([{"id": "5", "text": LONG}])
    assert texts(empty_study) == [f"{LONG[:40]}…"]


def test_rounded_ids_are_pointed_out_and_merge_nothing(empty_study, tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("id,author,text\n1.38330e+18,a,Same words\n1.38330e+18,b,Same words\n")
    done = empty_study.add_file(path)
    assert (done.added, len(done.warnings)) == (2, 1)


def test_projects_do_not_share_tweets(study, tmp_path):
    assert Study(tmp_path, "Other").add_tweets(invented_tweets(12)).added == 12


def test_rejected_rows_are_listed_by_line_and_can_be_downloaded(empty_study):
    study, client = empty_study, empty_study.client(empty_study.admin)
    staged = upload(study, b'{"id":"1","text":"NA"}\n{"id":\n{"id":"3","text":"b"}\n', "=a.jsonl")
    client.post(study.url("import", staged), {"start": ""})
    assert texts(study) == ["NA", "b"]
    header, row = client.get(study.url("rejected", staged)).getvalue().decode().splitlines()
    assert (header, row[:12]) == ("file,line,reason", "'=a.jsonl,2,")
    assert not staged.files.get().upload


@pytest.mark.parametrize("content", [b"", b"id,text\n", b"\x89PNG\r\n\x1a\n" + bytes(range(256))])
def test_a_file_without_tweets_changes_nothing(study, tmp_path, content):
    (tmp_path / "a.csv").write_bytes(content)
    with pytest.raises(InputError):
        study.add_file(tmp_path / "a.csv")
    assert (Tweet.objects.count(), Import.objects.count()) == (12, 1)
    page = study.client(study.admin).get(study.url("import", upload(study, content)))
    assert page.context["preview"].problem


def test_tweets_are_hidden_until_the_import_is_complete(empty_study, row_by_row):
    seen = []
    row_by_row.append(lambda: seen.append((Tweet.objects.count(), len(texts(empty_study)))))
    empty_study.add_tweets(invented_tweets(2))
    assert seen == [(1, 0), (2, 0)]


def fail():
    raise InputError("The file ends too soon.")


def cancel():
    jobs.cancel(Job.objects.get(state="running"))


@pytest.mark.parametrize("interruption", [fail, cancel])
def test_an_import_that_stops_leaves_no_half_corpus_and_can_be_tried_again(
    empty_study, row_by_row, interruption
):
    study, client = empty_study, empty_study.client(empty_study.admin)
    staged = upload(study, b"id,text,topic\n1,a,x\n2,b,y\n")
    row_by_row.append(interruption)
    assert (
        "was not imported"
        in client.post(study.url("import", staged), {"start": ""}, follow=True).text
    )
    assert not Tweet.objects.exists()
    assert "topic" not in [column.name for column in columns.of(study.project).values()]
    row_by_row.clear()
    client.post(study.url("reopen-import", staged))
    client.post(study.url("import", staged), {"start": ""})
    assert texts(study) == ["a", "b"]


def test_an_import_can_be_undone_until_a_sample_holds_its_tweets(study):
    study.sample(1)
    later = study.add_tweets([{"id": "1", "text": "Later"}])
    jobs.run(imports.undo(later).pk, upkeep.upkeep)
    assert Tweet.objects.count() == 12
    with pytest.raises(InputError, match="cannot be undone"):
        imports.undo(Import.objects.first())
    assert study.add_tweets([{"id": "1", "text": "Later"}]).added == 1


def test_an_upload_past_the_limit_is_refused_before_it_is_read(study, client):
    huge = {"data": b"", "content_type": "text/csv"}
    admin = study.client(study.admin)
    assert admin.post(study.url("imports"), **huge, CONTENT_LENGTH=str(10**11)).status_code == 413
    assert client.post(study.url("imports"), **huge, CONTENT_LENGTH=str(10**7)).status_code == 413
