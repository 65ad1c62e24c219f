"""`grade adjust`, adjustments.csv, and what people type into the other files."""

import shutil
from contextlib import chdir
from pathlib import Path

import pytest
from downloads import (
    NEGATED,
    grade_tax,
    page,
    refused,
    retype,
    scores,
    succeed,
    table,
    tax,
    tax_course,
)
from helpers import rows, tree, write
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.classroom.records import adjustments
from grader.classroom.records.adjustments import Adjustment, Rules
from grader.errors import GraderError

RULES = Rules({"007": "Ann Roe", "bob": "Al Poe", "cy": "Al Poe"}, {"cost.value": 60, "gross": 40})


@pytest.fixture(scope="module")
def graded_once(tmp_path_factory):
    with chdir(tmp_path_factory.mktemp("graded")):
        tax_course()
        write("class/007", tax(NEGATED)), write("class/bob", tax(NEGATED, "7")), write("class/cy", tax())
        grade_tax()
        return Path.cwd()


@pytest.fixture
def marks(graded_once):
    shutil.copytree(graded_once, ".", dirs_exist_ok=True)


def read(content):
    return adjustments.read(write(".", {"adjustments.csv": content}), RULES)


def test_a_group_and_a_student_are_adjusted_and_the_automatic_mark_stays_in_view(marks):
    succeed("adjust", "out", "--student", "bob", "--part", "due", "--score", 50, "--comment", "=See me")
    said = succeed(
        "adjust", "out", "--mistake", "wrong-sign", "--part", "due", "--score", "30,5", "--comment", "<b>Half"
    )
    assert "007: 40 -> 70.5 (adjusted)" in said and "by name:\n  bob" in said
    got = [(row["score"], row["automatic"], row["due"], row["adjusted"]) for row in table().values()]
    assert got == [("70.5", "40", "30.5", "due=30.5"), ("50", "0", "50", "due=50"), ("100", "100", "60", "")]
    assert all(text in page("bob") for text in ("Your mark: 50 / 100", "was 0", " =See me", "&lt;b&gt;Half"))
    assert "instructor" not in page("cy") and rows("out/adjustments.csv")[0]["comment"] == "'=See me"
    succeed("adjust", "out", "--student", "bob", "--part", "due", "--score", "auto")
    assert scores()["bob"] == "0"


def test_an_adjustment_outlasts_a_regrade_and_new_work_is_pointed_out(marks):
    record = b"student;score;why\r\n7;55;appeal\r\n"
    write("out", {"adjustments.csv": record})
    write("class/007", tax())
    assert "007: The work has changed" in grade_tax()
    assert (scores()["007"], table()["007"]["automatic"]) == ("55", "100")
    assert Path("out/adjustments.csv").read_bytes() == record

    assert "has changed" not in succeed("adjust", "out", "--student", "007", "--score", 55)
    assert [row["why"] for row in rows("out/adjustments.csv", delimiter=";")] == ["appeal", ""]


def test_what_is_typed_into_grades_csv_or_a_page_is_kept(marks):
    retype("out/grades.csv", "007,,40,", "7,,87.5,")  # a spreadsheet drops the zeros
    retype("out/grades.csv", "bob,,0,100,0,0", "bob,,0,100,0,10")
    retype("out/grades.csv", "course\r\n", "course,my notes\r\n")
    retype("out/grades.csv", "course\r\ncy", "course,=1+1\r\ncy")
    (
        retype("out/feedback/bob.html", "</h1>", "</h1>See me"),
        retype("out/feedback/cy.html", "</h1>", "</h1>Good"),
    )
    stale = Path("out/grades.csv").read_bytes()
    succeed("adjust", "out")
    assert scores() == {"007": "87.5", "bob": "10", "cy": "100"} and table()["bob"]["my notes"] == "=1+1"
    assert "Good" in page("cy") and "See me" in page("bob", "out/history/1/edited")

    succeed("adjust", "out", "--student", "007", "--score", 90)
    write("out", {"grades.csv": stale})  # from a spreadsheet that was left open
    said = succeed("adjust", "out")
    assert "Your version is kept" in said and "no mark was taken" in said and scores()["007"] == "90"


def test_a_comment_can_be_corrected_in_grades_csv(marks):
    succeed("adjust", "out", "--student", "cy", "--comment", "Wel done")
    succeed("adjust", "out", "--student", "cy", "--part", "due", "--comment", "Neat")
    retype("out/grades.csv", "Wel done", "Well done")
    succeed("adjust", "out")
    assert table()["cy"]["comment"] == "Well done\ndue: Neat"


def test_a_late_student_with_a_mistake_that_was_adjusted_is_pointed_out(marks):
    succeed("adjust", "out", "--mistake", "wrong-sign", "--part", "due", "--score", 30)
    said = grade_tax(write("late/di", tax(NEGATED)).parent)
    assert "di: Others in the group wrong-sign of due were adjusted" in said and scores()["di"] == "40"


def test_adjustments_that_are_deleted_can_be_had_back(marks):
    succeed("adjust", "out", "--student", "bob", "--score", 5)
    record = Path("out/adjustments.csv").read_bytes()
    Path("out/adjustments.csv").unlink()
    said = succeed("adjust", "out")
    assert "bob: 5 -> 0" in said and Path(said.split()[-1]).read_bytes() == record


def test_a_wrong_adjustment_changes_nothing(marks):
    before = tree("out")
    for options, cause in (
        (["--student", "di", "--score", 1], "no student di"),
        (["--student", "bob", "--part", "due", "--score", 61], "from 0 to 60"),
        (["--mistake", "none-such", "--score", 1], "Those that were made"),
        (["--group", "123", "--score", 1], "no group 123"),
        (["--student", "bob"], "--score, --comment"),
        (["--score", 1], "one of --student"),
    ):
        assert cause in refused("adjust", "out", *options)
    assert "not a class folder" in refused("adjust", "class")
    assert tree("out") == before
    retype("out/grades.csv", "cy,,100,", "cy,,105,")
    assert "grades.csv, row 4: 105" in refused("adjust", "out")


@pytest.mark.parametrize(
    "content",
    [
        "student,part,score,comment\n007,cost.value,12.5,Good\n",
        "\ufeffMy adjustments;;;\r\n;;;\r\nStudent;Part;Score;Comment\r\n7;Cost.Value;12,5;Good\r\n;;;\r\n",
        "comment\tscore\tnote\tstudent\tpart\rGood\t12.50\tx\tann roe\tcost_value\r",
        'sep=,\nstudent, part, score, comment\n007, cost.value, 12.5, "Good"\nbob,,,\n',
    ],
)
def test_adjustments_are_read_as_spreadsheets_save_them(content):
    assert read(content) == [Adjustment("007", "cost.value", "12.5", "Good")]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("di,,5,", "no student di"),
        (",,5,", "No student"),
        ("Al Poe,,5,", "could be any of bob, cy"),
        ("bob,cost,5,", "no part cost"),
        *((f"bob,gross,{score},", "from 0 to 40") for score in ("41", "-1", "nan", "50%", "1e9", '"1,000"')),
        ("bob,,5,Good, but late", "more cells"),
        ('bob,,5,"Good\ncy,,6,', "never closed"),
    ],
)
def test_a_wrong_row_is_refused_with_its_number(row, cause):
    with pytest.raises(GraderError, match=f"adjustments.csv, row 4: .*{cause}"):
        read(f"student,part,score,comment\n007,,1,\n\n{row}\n")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("student,score,comment\nbob,1,Très bien".encode("cp1252"), "CSV UTF-8"),
        ("bob,,5,", "no header"),
        ("student,parts,score\nbob,gross,5", "Call it part"),
        ("student,score,score\nbob,4,5", "two columns"),
    ],
)
def test_a_file_that_could_be_misread_is_refused(content, cause):
    with pytest.raises(GraderError, match=cause):
        read(content)


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.text('=+-@;,\t\n" aé', min_size=1).map(str.strip).filter(bool), st.sampled_from(",;\t"))
def test_any_comment_is_read_back_as_it_was_given_and_is_no_formula(comment, delimiter):
    write(".", {"adjustments.csv": delimiter.join(["student", "score"])})
    adjustments.append(Path(), [Adjustment("bob", comment=comment)], RULES.names)
    assert adjustments.read(Path(), RULES) == [Adjustment("bob", comment=comment)]
    assert not rows("adjustments.csv", delimiter=delimiter)[0]["comment"].startswith(("=", "+", "@"))
