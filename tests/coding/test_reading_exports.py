"""An export of codings reads back, with no options, to the figures of the round's report."""

import json
import random

import pytest
from click.testing import CliRunner

from coding.formats.export import FORMATS
from coding.selectors import exports
from coding.services import machines
from intercoder.cli.agree import agree
from tests.studies import Study
from tests.uploads import Upload, answers, report


def variable(name, level, *labels, **more):
    categories = [{"label": label} for label in labels]
    return {"name": name, "level": level, "categories": categories, **more}


VARIABLES = [
    variable("=Kind", "nominal", "@user", "NA", "'tis", "'tis.", "unused", cannot_tell=True),
    variable("Tone", "ordinal", "-2", "low", "unused", "high"),
    variable(
        "Tone: why", "multilabel", "+a", "b", ask_if={"variable": "Tone", "categories": ["low"]}
    ),
    variable("Size", "interval"),
    variable("Remark", "text"),
]


def coded_round(study, variables=VARIABLES):
    """Simulated codings by three people, one of whom stopped early, and a machine."""
    dice = random.Random(1)
    people = [study.bea, study.member(f"-dee: {len(variables)}"), study.cas]
    round = study.round(people, version=study.scheme({"variables": variables}))
    options = {
        "=Kind": ["@user", "NA", "'tis", "'tis.", "cannot-tell"],
        "Tone": ["-2", "low", "low", "high"],
        "Tone: why": [["+a"], ["+a", "b"], ["none"]],
        "Size": [-1.5, 0, 3, 1200],
        "Remark": ["hm", "NA"],
    }

    def answer(_):
        return {each["name"]: dice.choice(options[each["name"]]) for each in variables}

    for member, limit in zip(people, (None, None, 7), strict=True):
        study.code(round, member, answer, limit)
    first = round.version.codebook.variables[0]
    labels = [
        (entry.tweet_id, dice.choice(list(first.labels))) for entry in round.sample.entries.all()
    ]
    machines.add_machine(round, name="Bot", variable=first, labels=labels[2:], description="Dice")
    return round


def exported(rounds, layout, ending="csv"):
    return b"".join(FORMATS[ending].write(exports.codings(rounds, layout=layout)))


def figures(variables):
    def values(statistics):
        return {name: s["value"] and round(s["value"], 9) for name, s in statistics.items()}

    return [
        (
            *(each["name"], each["level"], each["categories"], each["n_pairable_values"]),
            values(each["statistics"]),
            {frozenset(pair["coders"]): values(pair["statistics"]) for pair in each["pairs"]},
            {bot["coder"]: values(bot["statistics"]) for bot in each["machines"]},
        )
        for each in variables
    ]


def command(tmp_path, content, *options):
    (tmp_path / "export").write_bytes(content)
    return CliRunner().invoke(agree, [str(tmp_path / "export"), "--json", *options])


@pytest.mark.parametrize("layout", ["long", "wide"])
@pytest.mark.parametrize(
    ("ending", "variables"), [*((ending, VARIABLES) for ending in FORMATS), ("csv", VARIABLES[1:2])]
)
def test_the_page_and_the_command_give_the_reports_figures(
    study, tmp_path, layout, ending, variables
):
    round = coded_round(study, variables)
    content, expected = exported([round], layout, ending), figures(report(round))
    result = command(tmp_path, content)
    assert not result.exception
    assert figures(json.loads(result.stdout)["variables"]) == expected
    other = Study(tmp_path, "Other")
    copy = Upload(other, content).finish({"The same people?": ["Bea", "Cas"]})
    assert figures(report(copy)) == expected
    assert answers(copy) == [coding for coding in answers(round) if coding[2] != "Remark"]


def test_several_rounds_need_a_choice(study, tmp_path):
    rounds = [coded_round(study), coded_round(study, VARIABLES[1:2])]
    content, wanted = exported(rounds, "long"), rounds[1]
    assert "Choose one with --round" in str(command(tmp_path, content).exception)
    chosen = json.loads(command(tmp_path, content, "--round", wanted.name).stdout)
    assert figures(chosen["variables"]) == figures(report(wanted))
    upload = Upload(study, content)
    assert "Which round?" in upload.text
    copy = upload.send({"Round to upload": wanted.name}).finish({"name": "Copy"})
    assert {*copy.sample.entries.values_list("tweet")} == {
        *wanted.sample.entries.values_list("tweet")
    }
    assert report(copy)[0]["statistics"]["alpha"]["value"] == pytest.approx(
        report(wanted)[0]["statistics"]["alpha"]["value"]
    )


def test_an_export_without_its_first_row_still_keeps_machines_apart(study, tmp_path):
    header, _, *rows = exported([coded_round(study, VARIABLES[1:2])], "wide").splitlines(True)
    result = command(tmp_path, b"".join([header, *rows]))
    assert "lost the cell that gives its levels" in result.stderr
    assert [bot["coder"] for bot in json.loads(result.stdout)["variables"][0]["machines"]] == [
        "Bot"
    ]
