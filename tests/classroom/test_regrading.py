"""Running again: late work, changes, faults of the machine, and going back."""

import shutil
import signal
from pathlib import Path

import pytest
from downloads import (
    as_download,
    format_1_download,
    grade_tax,
    graded,
    page,
    refused,
    result,
    retype,
    scores,
    succeed,
    table,
    tax,
    tax_course,
)
from helpers import (
    REPO,
    RIGHT,
    alive,
    needs_linux,
    needs_octave,
    rows,
    start,
    tree,
    wait_for,
    warm_up_that_first,
    write,
)

WRONG = tax(due="prices * 0.3")


def stamps():
    return {path.stem: path.stat().st_mtime_ns for path in Path("out/results").glob("*.json")}


def test_late_work_is_added_and_regraded_with_everyone_else():
    tax_course(rate=0.3)
    write("class/ann", tax()), write("class/bob", WRONG), write("class/cy", {})
    assert f"Course: {Path('course').resolve()}" in grade_tax("class", "--timeout", 9)
    before, seed = stamps(), result("ann")["seed"]

    write("late/cy", tax()), write("late/di", tax())
    assert "cy: 0 -> 40 (other work: gross)" in grade_tax("late")
    assert scores() == {"ann": "40", "bob": "100", "cy": "40", "di": "40"}
    assert [stamps()[name] == before[name] for name in ("ann", "bob", "cy")] == [True, True, False]

    shutil.rmtree("late")
    tax_course(rate=0.2)
    said = grade_tax()
    assert scores() == {"ann": "100", "bob": "40", "cy": "100", "di": "100"}
    assert "bob: 100 -> 40 (regraded: due)" in said and "still counts for:\n  cy" in said
    assert [list(row.values())[2:4] for row in rows("out/history/2/changes.csv")][0] == ["40", "100"]
    assert result("di")["seed"] == seed

    assert "ann, bob, cy and 1 more" in succeed("restore", "out")
    succeed("restore", "out", 2)
    assert scores() == {"ann": "40", "bob": "100", "cy": "40", "di": "40"} and "40 / 100" in page("ann")
    succeed("restore", "out", 3, "--student", "ann")
    assert scores() == {"ann": "100", "bob": "100", "cy": "40", "di": "40"}
    succeed("remove", "out", "--student", "bob"), succeed("restore", "out", 2)
    assert scores() == {"ann": "40", "cy": "40", "di": "40"}
    assert "replaced no results" in refused("restore", "out", 9)


def test_a_student_is_removed_only_when_asked_and_can_be_had_back():
    tax_course()
    write("class/ann", tax()), write("class/Ann", WRONG), write("class/bob", WRONG)
    grade_tax()
    succeed("adjust", "out", "--student", "bob", "--score", 55)
    assert "bob: 55 -> removed" in succeed("remove", "out", "--student", "bob")
    shutil.rmtree("class/ann")
    assert "still left out:\n  bob" in grade_tax()
    assert scores() == {"Ann": "40", "ann": "100"} and len(tree("out/feedback")) == 2
    succeed("restore", "out", 2)
    assert scores()["bob"] == "55" and "Your mark: 55" in page("bob")


@pytest.mark.slow
def test_a_mark_is_renewed_when_a_library_is_installed():
    tax_course()
    write("class/ann", tax(due="__import__('handy').RATE * prices"))
    libraries = {"env": {"PYTHONPATH": str(write("site-packages", {"other.py": ""}).resolve())}}
    grade_tax(**libraries)
    assert scores() == {"ann": "40"}
    write("site-packages", {"handy/__init__.py": "RATE = 0.2"})
    grade_tax(**libraries)
    assert scores() == {"ann": "100"}
    assert "1 unchanged" in grade_tax(**libraries)


@needs_octave
def test_a_fault_of_the_machine_gives_no_zero_and_takes_no_mark_away():
    tax_course()
    in_octave = {"gross.m": "function s = gross(prices)\ns = sum(prices);\nend"}
    write("class/ann", in_octave)
    grade_tax()
    before = page("ann")
    write("class/bob", in_octave)
    grade_tax(status=2, env={"OCTAVE_EXECUTABLE": "no-such-program"})
    assert scores() == {"ann": "40", "bob": ""} and page("ann") == before
    assert "earlier mark" in table()["ann"]["problem"] and "no fault of yours" in page("bob")

    shutil.rmtree("class")
    write("late/cy", tax())
    grade_tax("late")
    assert [(row["score"], row["problem"]) for row in table().values()] == [
        ("40", ""),
        ("40", ""),
        ("100", ""),
    ]


def test_the_built_in_exercise_is_not_used_by_accident():
    tax_course(name="ex1")
    write("class/ann", tax())
    grade_tax(name="ex1")
    assert "--course" in refused("class", "ex1", "class", "--out", "out")
    assert table()["ann"]["course"] == str(Path("course").resolve())
    assert str(Path("course").resolve()) in Path("out/index.html").read_text("utf-8")


@pytest.mark.slow
def test_a_folder_that_is_not_ours_is_never_overwritten():
    write("class/ann", RIGHT)
    write("mine", {"grades.csv": "mine"})
    graded("class")
    for arguments in (
        ["ex1", "class", "--out", "mine"],
        ["ex1", "class", "--out", "class"],
        ["ex1", "class", "--out", "class/ann/x"],
        ["lab1", "class", "--out", "out"],
    ):
        before = tree(".")
        refused("class", *arguments)
        assert tree(".") == before


def test_a_folder_of_format_1_is_carried_forward_whole():
    stored = REPO / "tests/stored/class-format-1"
    shutil.copytree(stored, "out")
    retype("out/grades.csv", "Al Poe,70,", "Al Poe,75,")
    retype("out/gradebook.csv", "100.00,-,", "100.00,-,Nicely done")
    succeed("adjust", "out", "--mistake", "missing-half", "--comment", "Halve it.")
    for old, new in zip(rows(stored / "grades.csv"), rows("out/grades.csv"), strict=True):
        assert (old | ({"score": "75"} if old["student"] == "2" else {})).items() <= new.items()
        assert result(old["student"], stored).items() <= result(old["student"]).items()
        assert page(old["student"]).endswith(page(old["student"], stored).partition("<body>")[2])
    assert "Your mark: 75" in page(2) and "Halve it." in page(2) and page(1) == page(1, stored)
    assert b"Nicely done" in Path("out/history/1/gradebook.csv").read_bytes()

    assert result(1)["platform"] == "Moodle" and Path("out/feedback.zip").is_file()

    graded(as_download(format_1_download()), status=1)
    assert scores() == {"1": "100", "2": "75", "3": "", "4": "0"} and result(1)["seed"] == 41


@pytest.mark.slow
@needs_linux
@pytest.mark.parametrize("how", [signal.SIGINT, 9])
def test_a_hung_submission_holds_one_slot_and_a_stopped_run_goes_on(how):
    write("class/a-hangs", warm_up_that_first("while True: pass"))
    for number in range(20):
        write(f"class/s{number}", RIGHT)
    process = start("class", "ex1", "class", "--out", "out", "--jobs", 2, "--timeout", 100)
    wait_for(lambda: len(stamps()) == 20)
    assert "Another grade command" in refused("adjust", "out")
    family, before = process.children(recursive=True), stamps()
    process.send_signal(how)
    assert "Traceback" not in process.communicate(timeout=60)[1]
    wait_for(lambda: not alive(family), 10)
    assert stamps() == before
    write("class/a-hangs", RIGHT)
    graded("class", "--timeout", 100)
    assert set(scores().values()) == {"100"}
    assert before.items() <= stamps().items()
