import json


def test_import_reports_by_line_and_export_gives_the_tweets_back(installation):
    rows = "Nr;Bericht;Wanneer\n1;Één café;01/02/2021 13:00\n2;;01/02/2021 14:00\n"
    (installation.folder / "a.csv").write_text(rows, encoding="cp1252")
    # A researcher's own file of this name must not shadow the package.
    (installation.folder / "analysis.py").write_text("raise SystemExit(1)")
    options = ["--column=id=Nr", "--column=text=Bericht", "--column=created_at=Wanneer"]
    options += ["--day-first", "--time-zone=Europe/Brussels", "--encoding=cp1252"]
    done = installation.run("import", "My study", "a.csv", *options, "--rejected=bad.csv")
    assert (done.returncode, done.stdout) == (0, "1 added, 0 duplicate, 1 rejected.\n")
    assert "a.csv, line 3" in done.stderr
    assert "a.csv,3," in (installation.folder / "bad.csv").read_text()
    tweet = json.loads(installation.run("export", "My study", "tweets", "--format=jsonl").stdout)
    assert (tweet["id"], tweet["text"], tweet["created_at"]) == (
        "1",
        "Één café",
        "2021-02-01T12:00:00Z",
    )


def test_search_works_from_the_command_without_a_worker(installation):
    (installation.folder / "a.csv").write_text("id,text\n1,Sun\n2,Rain\n")
    installation.run("import", "Study", "a.csv")
    found = installation.run("export", "Study", "tweets", "--format=jsonl", "--filter=search=rain")
    assert json.loads(found.stdout)["id"] == "2"


def test_a_failed_import_says_why_and_creates_no_project(installation):
    (installation.folder / "good.csv").write_text("id,text\n1,Sun\n")
    (installation.folder / "empty.csv").write_text("")
    failed = installation.run("import", "Study", "good.csv", "empty.csv")
    assert (failed.returncode, failed.stdout, failed.stderr.count("\n")) == (1, "", 1)
    assert "empty.csv" in failed.stderr
    assert "none yet" in installation.run("export", "Study", "tweets").stderr
