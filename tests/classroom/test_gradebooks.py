"""Marks go into a platform's gradebook, and feedback into its zip."""

import zipfile
from pathlib import Path

import pytest
from downloads import as_download, canvas, grade_tax, moodle, page, refused, retype, succeed, tax, tax_course
from helpers import rows, write

from grader.classroom.download.listing import Student
from grader.classroom.marks import Mark
from grader.classroom.records.folder import Terms
from grader.classroom.records.result import Result, fields_of
from grader.classroom.sheets.filling import read_gradebook
from grader.errors import GraderError

CANVAS_BOOK = """Student,ID,SIS User ID,Section,Essay (11),Homework ex1 (12),Current Score
    Points Possible,,,,10.00,20.00,(read only)
"Doe, Jané",1,s1,A,7,,70
"Roe, Ann",2,s2,A,8,3,80
"Poe, Al",3,s3,A,9,15,90
"Excused, Eve",5,s5,A,9,EX,90
"""
MOODLE_BOOK = """Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 1,李 雷,Submitted,,50.00,-,
Participant 2,Ann Roe,Submitted,,50.00,-,"two
lines"
Participant 3,Al Poe,No submission,4.00,50.00,-,
"""


def filled(book, platform, scores, column=None, uploaded=None, delimiter=","):
    """`scores` is by id, or by id and name."""
    gradebook = read_gradebook(write(".", {"book.csv": book}) / "book.csv")
    marks = []
    for who, score in scores.items():
        student = Student(*(who if isinstance(who, tuple) else (who, "")), {}, platform=platform)
        marks.append((student, Mark(Result("", fields_of(student) | {"score": score}), 100, {}, [], [])))
    filling = gradebook.fill(
        gradebook.checked_column(Terms("ex1", 0, "Linear regression"), column), marks, uploaded or {}
    )
    return rows(write(".", {"upload.csv": gradebook.upload()}) / "upload.csv", delimiter=delimiter), filling


def cells(book, platform, scores, column="Grade", **options):
    return [row[column] for row in filled(book, platform, scores, column, **options)[0]]


@pytest.mark.parametrize(
    "save",
    [str, lambda text: "\ufeffMy course\r\n\r\n" + text.replace("\n", "\r\n").replace("Section", "SECTION")],
)
def test_canvas_gets_our_cells_scaled_and_no_others(save):
    upload, filling = filled(
        save(CANVAS_BOOK), "Canvas", {"1": 100, "2": 70, "3": 70, "4": 9, "5": 9}, uploaded={"2": [15]}
    )
    got = [(row["Student"], row["Homework ex1 (12)"]) for row in upload]
    assert got == [("    Points Possible", "20.00"), ("Doe, Jané", "20"), ("Roe, Ann", "14")]
    assert "Essay (11)" not in upload[0] and filling.unmatched == ["4"]
    assert filling.left_alone == [
        "Poe, Al: 15 stays, and ours is 14",
        "Excused, Eve: EX stays, and ours is 1.8",
    ]


@pytest.mark.parametrize("title", ["ex1", "Homework 1", "Exercise 01: fitting", "Linear Regression"])
def test_canvas_only_assignment_is_used_if_it_means_the_exercise(title):
    assert filled(f"Student,ID,Section,{title} (7)\nAnn,1,A,\n", "Canvas", {"1": 70})[1].given == {"1": 70}


@pytest.mark.parametrize("title", ["ex2", "ex10", "ex1.5", "lab1", "Homework 2", "Quiz 1", "Midterm"])
def test_canvas_only_assignment_is_refused_if_it_may_be_another(title):
    with pytest.raises(GraderError, match="--column"):
        filled(f"Student,ID,Section,{title} (1)\nAnn,1,A,\n", "Canvas", {"1": 70})


def test_an_id_from_another_platform_claims_no_row():
    assert filled(CANVAS_BOOK, "Moodle", {"1": 70})[1].unmatched == ["1"]
    blank = CANVAS_BOOK.replace(",3,80", ",,80").replace(",15,", ",,")
    assert cells(blank, "folder", {"S2": 5, "1": 10, "al_poe": 15}, "Homework ex1 (12)")[1:] == [
        "2",
        "1",
        "3",
    ]


@pytest.mark.parametrize(
    "text", ["- one\n- two", "= a; -b", "  indented", "a; b; " * 50, "long " * 40_000], ids=range(5)
)
def test_a_worksheet_comes_back_as_it_was_but_for_our_cells(text):
    book = MOODLE_BOOK.replace("two\nlines", text)
    upload, filling = filled(book, "Moodle", {"1": 100, "2": 70, "3": 70})
    assert [row.pop("Grade") for row in upload] == ["50", "35", "4.00"]
    assert all(row.items() <= before.items() for row, before in zip(upload, rows("book.csv"), strict=True))
    assert filling.left_alone == ["Al Poe: 4.00 stays, and ours is 35"]


def test_a_worksheet_is_filled_in_any_language():
    book = "Kurs;;\nID;Name;Stand;Bewertung;Bestwertung\n"
    book += "Teilnehmer/in2;Ann Roe;Montag, 5. Oktober, 10 Uhr;;15,00\n"
    assert cells(book, "Moodle", {("2", "Ann Roe"): 70}, "Bewertung", delimiter=";") == ["10,5"]
    assert cells(book, "Moodle", {("2", "Teilnehmerin"): 70}, "Bewertung", delimiter=";") == ["10,5"]
    assert cells(book, "Moodle", {("2", "Red"): 70}, "Bewertung", delimiter=";") == [""]


@pytest.mark.parametrize("header", ["Identifier,Full name,Group,Grade", "ID,Name,Gruppe,Grade"])
@pytest.mark.parametrize(
    ("ours", "folder", "other", "marks"),
    [
        ("Team A", "Team A", "Team B", ["70", "70", ""]),
        ("Lab 1: red", "Lab 1 red", "Lab 2: blue", ["70", "70", ""]),
        ("R&D_1", "RD 1", "RD 2", ["70", "70", ""]),
        ("Group 1/2", "Group 12", "Group 12", ["", "", ""]),
        ("Renamed", "Team A", "Team B", ["", "", ""]),
    ],
)
def test_a_teams_mark_goes_to_its_members_or_to_nobody(header, ours, folder, other, marks):
    book = f"{header}\nParticipant 1,Al,{ours},\nParticipant 2,Bea,{ours},\nParticipant 3,Cy,{other},\n"
    assert cells(book, "Moodle", {("3", folder): 70}) == marks


@pytest.mark.parametrize(
    ("book", "cause"),
    [
        (CANVAS_BOOK.replace("ex1", "ex12"), "--column"),
        (CANVAS_BOOK.encode("cp1252"), "UTF-8"),
        ("a,b,c\nd,e,f\n", "Identifier"),
        ("", "no header"),
        (CANVAS_BOOK.replace("20.00", '"1,000"'), "full score"),
        (MOODLE_BOOK.replace("50.00", "", 1), "full score"),
        (MOODLE_BOOK.replace('lines"', "lines"), "row 3: a quote"),
    ],
    ids=range(7),
)
def test_a_bad_gradebook_is_refused(book, cause):
    with pytest.raises(GraderError, match=cause):
        filled(book, "Canvas", {})


def test_a_bad_gradebook_is_refused_before_any_grading():
    write(".", {"book.csv": CANVAS_BOOK.replace("ex1", "ex12"), "class/ann/a.py": ""})
    assert "--column" in refused("class", "ex1", "class", "--out", "out", "--gradebook", "book.csv")
    assert not Path("out").exists()


def returned():
    with zipfile.ZipFile("out/feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_moodle_teams_get_their_marks_and_feedback_and_an_edited_upload_is_kept():
    tax_course()
    download = as_download(moodle(11, tax(), "Team A") | moodle(12, tax(gross="0"), "Team B"))
    assert "give the worksheet" in grade_tax(download) and not Path("out/feedback.zip").exists()
    book = "Identifier,Full name,Group,Grade,Notes\n"
    write(
        ".",
        {
            "book.csv": book
            + "Participant 11,Bea,Team B,,\nParticipant 12,Al,Team A,,\nParticipant 13,Cy,Team A,,\n"
        },
    )
    grade_tax(download, "--gradebook", "book.csv")
    assert [row["Grade"] for row in rows("out/gradebook.csv")] == ["60", "100", "100"]
    name = "{}_assignsubmission_file/feedback.html".format
    assert returned() == {name("Bea_11"): page(12), name("Al_12"): page(11), name("Cy_13"): page(11)}

    retype("out/gradebook.csv", "60,", "60,Nicely done")
    assert "out of date" in succeed("adjust", "out", "--student", "Team B", "--score", 65)
    assert not Path("out/gradebook.csv").exists() and "Your mark: 65" in returned()[name("Bea_11")]
    succeed("term", "out", "--gradebook", "out/history/1/gradebook.csv", "--output", "upload.csv")
    assert [(row["Grade"], row["Notes"]) for row in rows("upload.csv")][0] == ("65", "Nicely done")


def test_a_team_that_the_worksheet_cannot_place_is_left_out_of_the_zip():
    tax_course()
    write(
        ".",
        {"book.csv": "Identifier,Full name,Group,Grade\nParticipant 1,Al,Owls,\nParticipant 2,Bea,Larks,\n"},
    )
    grade_tax(as_download(moodle(7, tax(), "Owls") | moodle(2, tax(), "Wrens")), "--gradebook", "book.csv")
    assert list(returned()) == ["Al_1_assignsubmission_file/feedback.html"]


def test_canvas_feedback_is_named_so_that_it_reaches_the_right_user():
    tax_course()
    others = {"lab_1_4212_901_work.py": tax()["work.py"], "roe_4213_text.html": "", "anon_aB3_902_a.py": ""}
    said = grade_tax(as_download(canvas(4211, tax()) | others))
    assert returned() == {
        "doe_jané_LATE_4211_900_feedback.html": page(4211),
        "lab_4212_901_feedback.html": page(4212),
    }
    assert "yourself:\n  roe (4213)\n  aB3\n" in said
