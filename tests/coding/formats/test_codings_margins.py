"""What people add beside and below their codings is no coder and no tweet."""

import pytest

from coding.errors import InputError
from coding.formats.codings.options import SheetOptions
from coding.formats.codings.sheets import read_codings

PAIRS = [(n % 2, n % 2 if n % 5 else 1 - n % 2) for n in range(20)]


def read(tmp_path, text):
    (tmp_path / "sheet.csv").write_text(text)
    return read_codings([tmp_path / "sheet.csv"], SheetOptions())


def with_comparison(name):
    rows = (f"{n},{a},{b},{int(a == b)}\n" for n, (a, b) in enumerate(PAIRS))
    return f"id,Ann,Bo,{name}\n{''.join(rows)}"


def test_a_column_that_compares_the_coders_is_left_out_or_asked_about(tmp_path):
    assert read(tmp_path, with_comparison("Agreement")).coders == ["Ann", "Bo"]
    with pytest.raises(InputError, match="whether the others agree"):
        read(tmp_path, with_comparison("eens"))


def test_a_row_of_totals_is_passed_over_and_an_abbreviation_pointed_out(tmp_path):
    found = read(tmp_path, "id;Ann;Bo\n1;Negative;neg\n2;Positive;Positive\n\nTotaal;2;2\n")
    assert (len(found.units), found.variables[0].categories) == (2, ["neg", "Negative", "Positive"])
    notes = " ".join(note.fact for note in found.notes)
    assert "totals: line 5" in notes
    assert "“neg” and “Negative” look alike" in notes


def test_a_question_mark_is_ambiguous(tmp_path):
    with pytest.raises(InputError, match="may be a label or a missing answer"):
        read(tmp_path, "id,Ann,Bo\n1,a,?\n2,b,b\n")
