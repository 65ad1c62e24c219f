"""`grade class`: each platform's download in, and marks out."""

import json
import shutil
import signal
from pathlib import Path

import pytest
from helpers import (
    RIGHT,
    WRONG_COST,
    alive,
    needs_linux,
    needs_octave,
    rows,
    run,
    start,
    tree,
    wait_for,
    warm_up_that_first,
    write,
    zipped,
)
from labelled import OCTAVE, PYTHON, differences, files_of, load

WHEN = "2026-10-01-09-30-00"


def folders(number, files):
    return {f"class/{number}/{name}": data for name, data in files.items()}


def zips(number, files):
    return {f"{number}.zip": zipped(files)}


def canvas(number, files):
    return {
        f"doe_jané_LATE_{number}_{900 + n}_{name.replace('.', '-2.')}": data
        for n, (name, data) in enumerate(files.items())
    }


def moodle(number, files):
    return {f"李 雷{number}_{number}_assignsubmission_file_/{name}": data for name, data in files.items()}


def moodle_flat(number, files):
    return {f"Jane Doe_{number}_assignsubmission_file_{name}": data for name, data in files.items()}


def blackboard(number, files, when=WHEN):
    receipt = {f"Ex_1_{number}_attempt_{when}.txt": f"Name: Jane Doe ({number})\r\nAssignment: Ex_1\r\n"}
    return receipt | {f"Ex_1_{number}_attempt_{when}_{name}": data for name, data in files.items()}


def gradescope(number, files):
    return {f"export/submission_{number}0/{name}": data for name, data in files.items()}


def metadata(*submissions):
    entry = "submission_{}:\n  :submitters:\n{}  :created_at: 2026-10-0{} 06:58:05.746365000 Z\n"
    person = "  - :name: Jane Doe\n    :sid: '{}'\n"
    return {
        "export/submission_metadata.yml": "".join(
            entry.format(key, "".join(map(person.format, ids)), day) for key, ids, day in submissions
        )
    }


def graded(source, *options, status=0):
    done = run("class", "ex1", source, "--out", "out", *options)
    assert done.returncode == status, done.stdout + done.stderr
    return {row["student"]: row for row in rows("out/grades.csv")}


def scores(source, *options, **expected):
    return {student: row["score"] for student, row in graded(source, *options, **expected).items()}


def as_download(files):
    return write(".", {"download.zip": zipped(files)}) / "download.zip"


@needs_octave
@pytest.mark.parametrize("layout", [folders, zips, canvas, moodle, moodle_flat, blackboard, gradescope])
def test_a_class_of_all_the_cases_gets_the_verdicts_of_grading_one_by_one(layout):
    cases = (
        [*load("python").values(), *load("octave").values()]
        if layout is not folders
        else [*PYTHON.values(), *OCTAVE.values()]
    )
    students = dict(enumerate(cases, 100))
    files = {
        name: data
        for number, case in students.items()
        for name, data in layout(number, files_of(case)).items()
    }
    if layout is gradescope:
        files |= metadata(*((f"{number}0", [number], 1) for number in students))
    assert graded(as_download(files), "--timeout", 2).keys() == set(map(str, students))
    for number, case in students.items():
        assert differences(case, json.loads(Path(f"out/results/{number}.json").read_text())["parts"]) == [], (
            case
        )


def test_only_the_latest_attempt_is_graded_and_the_row_says_which():
    later = {"warmUpExercise.py": RIGHT["warmUpExercise.py"]}
    row = graded(as_download(blackboard("j_doe", RIGHT) | blackboard("j_doe", later, "2026-10-02-00-00-00")))[
        "j_doe"
    ]
    assert (row["score"], row["name"], row["attempt"]) == (
        "10",
        "Jane Doe",
        "2026-10-02-00-00-00 (attempt 2 of 2)",
    )

    uploads = {f"doe_7_{10 + n}_{name}": data for n, (name, data) in enumerate(RIGHT.items())}
    uploads["doe_LATE_7_500_warmUpExercise-7-0a1b2c3d-0000-4000-8000-0123456789ab.py"] = later[
        "warmUpExercise.py"
    ]
    row = graded(as_download(uploads | {"roe_8_text.html": "<p>", "anon_aB3xZ_77_ex1.zip": zipped(RIGHT)}))
    assert {student: (r["score"], r["late"]) for student, r in row.items()} == {
        "7": ("10", "yes"),
        "8": ("0", "no"),
        "aB3xZ": ("100", "no"),
    }

    export = (
        gradescope(1, later) | gradescope(2, RIGHT) | metadata((10, [5], 2), (20, [5, 6], 1), (30, [9], 1))
    )
    assert scores(as_download(export)) == {"5": "10", "6": "100", "9": "0"}


@pytest.mark.parametrize("as_zip", [False, True])
def test_nobody_is_dropped_silently(as_zip):
    files = {
        "corrupt.zip": "PK\3\4",
        "essay/essay.pdf": "",
        "packed.rar": "",
        "roster.xlsx": "",
        "utf16.py": "x = 1".encode("utf-16"),
        "venv/a.py": "",
        "bomb.zip": zipped({"x": bytes(51 << 20)}),
    }
    files |= {
        "solo.py": RIGHT["warmUpExercise.py"],
        "twice/a.py": "",
        "twice.zip": zipped(RIGHT),
        "litter/.DS_Store": "",
    }
    source = (
        as_download(files | {"empty/": ""}) if as_zip else write(write("class", files) / "empty", {}).parent
    )
    got = graded(source, status=1)
    assert {student: row["score"] for student, row in got.items()} == {
        "bomb": "",
        "corrupt": "",
        "packed": "",
        "utf16": "",
        "empty": "0",
        "essay": "0",
        "litter": "0",
        "solo": "10",
        "twice": "0",
        "twice.zip": "100",
    }
    assert all(
        got[student]["problem"] for student in ("bomb", "corrupt", "packed", "empty", "essay", "litter")
    )
    assert all(Path("out", row["feedback"]).is_file() for row in got.values())
    assert all(
        f"<td>{stray}<" in Path("out/index.html").read_text("utf-8") for stray in ("roster.xlsx", "venv")
    )


def test_canvas_names_that_end_in_digits_and_files_that_start_with_them():
    names = [
        "lab_1_105_9013_ex1.py",
        "lab_1_106_9014_ex1.py",
        "doe_107_9015_20261001_ex1.py",
        "roe_108_9016_ex1.py",
    ]
    write("downloads", {"submissions.zip": zipped(dict.fromkeys(names, RIGHT["warmUpExercise.py"]))})
    assert scores("downloads") == dict.fromkeys(["105", "106", "107", "108"], "10")


def test_several_students_in_one_folder_need_a_look():
    write("class/a/ann", RIGHT), write("class/a/bob", RIGHT), write("class/b/cy", RIGHT)
    assert [bool(row["problem"]) for row in graded("class").values()] == [True, False]


def test_dated_file_names_are_not_taken_for_canvas():
    assert len(graded(write("class", {f"{name}_2026_10_ex1.py": "" for name in ("ann", "bob")}))) == 2


def test_a_fault_of_the_machine_is_no_zero_and_is_tried_again(monkeypatch):
    write(
        "class",
        {
            "octave/warmUpExercise.m": "function A = warmUpExercise()\nA = eye(5);\nend",
            "python.py": RIGHT["warmUpExercise.py"],
        },
    )
    monkeypatch.setenv("OCTAVE_EXECUTABLE", "no-such-program")
    assert scores("class", status=2) == {"octave": "", "python": "10"}
    assert "1 unchanged" in run("class", "ex1", "class", "--out", "out").stdout


def test_names_stay_text_in_a_spreadsheet_and_distinct_on_disk():
    names = ["=1+1", "@a;=b", "-2+3", "Zoë 李", "Ann", "ann", "a\x1b[2Jb", "x"]
    got = graded(as_download({f"{name}/a.py": "" for name in names}))
    assert got.keys() == {"'=1+1", "'@a;'=b", "'-2+3", "Zoë 李", "Ann", "ann", "a\\x1b[2Jb", "x"}
    assert Path("out/grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert len({name.casefold() for name in tree("out/feedback")}) == len(names)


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
        assert run("class", *arguments).returncode == 2
        assert tree(".") == before


def stamps():
    return {path.stem: path.stat().st_mtime_ns for path in Path("out/results").glob("*.json")}


def test_a_second_run_keeps_the_seed_and_regrades_only_what_changed():
    write("class/ann", RIGHT), write("class/bob", RIGHT), write("class/cy", RIGHT)
    graded("class")
    before, record = stamps(), Path("out/class.json").read_text()
    write("class/bob", WRONG_COST)
    shutil.rmtree("class/cy")
    assert scores("class") == {"ann": "100", "bob": "70"}
    assert Path("out/class.json").read_text() == record
    assert [stamps()[name] == before[name] for name in ("ann", "bob")] == [True, False]
    assert tree("out/feedback").keys() == {"ann.html", "bob.html"}
    graded("class", "--seed", 2**40)
    assert stamps()["ann"] != before["ann"]


def test_an_output_folder_of_format_1_is_taken_up():
    write("out", {"class.json": '{"grade_class_format": 1, "exercise": "ex1", "seed": 41}'})
    graded(write("class/ann", RIGHT).parent)
    assert json.loads(Path("out/results/ann.json").read_text())["seed"] == 41


@needs_linux
@pytest.mark.parametrize("how", [signal.SIGINT, 9])
def test_a_hung_submission_holds_one_slot_and_a_stopped_run_goes_on(how):
    write("class/a-hangs", warm_up_that_first("while True: pass"))
    for number in range(20):
        write(f"class/s{number}", RIGHT)
    process = start("class", "ex1", "class", "--out", "out", "--jobs", 2, "--timeout", 100)
    wait_for(lambda: len(stamps()) == 20)
    family, before = process.children(recursive=True), stamps()
    process.send_signal(how)
    assert "Traceback" not in process.communicate(timeout=60)[1]
    wait_for(lambda: not alive(family), 10)
    assert stamps() == before
    write("class/a-hangs", RIGHT)
    assert set(scores("class", "--timeout", 100).values()) == {"100"}
    assert before.items() <= stamps().items()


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


def three_students(layout):
    return as_download(layout(1, RIGHT) | layout(2, RIGHT | WRONG_COST) | layout(4, RIGHT) | layout(5, RIGHT))


@pytest.mark.parametrize(
    "save", [str, lambda text: "\ufeffMy course\r\n\r\n" + text.replace("\n", "\r\n").replace("ID", "id")]
)
def test_a_canvas_gradebook_is_filled_scaled_and_left_without_the_ungraded(save):
    write(".", {"book.csv": save(CANVAS_BOOK)})
    done = run("class", "ex1", three_students(canvas), "--out", "out", "--gradebook", "book.csv")
    assert done.stdout.endswith("gradebook:\n  4\n")
    got = [(row["Student"], row["Essay (11)"], row["Homework ex1 (12)"]) for row in rows("out/gradebook.csv")]
    assert got == [
        ("Points Possible", "10.00", "20.00"),
        ("Doe, Jané", "7", "20"),
        ("Roe, Ann", "8", "14"),
        ("Excused, Eve", "9", "EX"),
    ]


def test_a_moodle_teams_mark_goes_to_its_members_and_does_not_go_stale():
    teams = {
        f"Team {team}_assignsubmission_file/{name}": code
        for team, files in (("A_11", RIGHT), ("B_12", RIGHT | WRONG_COST))
        for name, code in files.items()
    }
    book = (
        "Identifier,Full name,Group,Grade\nParticipant 11,Bea,Team B,\nParticipant 12,Al,Team "
        "A,\nParticipant 13,Cy,Team A,\n"
    )
    for heading, marks in (("Gruppe", ["", "", ""]), ("Group", ["70", "100", "100"])):
        write(".", {"book.csv": book.replace("Group", heading)})
        graded(as_download(teams), "--gradebook", "book.csv")
        assert [row["Grade"] for row in rows("out/gradebook.csv")] == marks
    write("out", {"results/mine.json": "{}"})
    graded("download.zip", "--seed", 2**40)
    assert not Path("out/gradebook.csv").exists() and Path("out/results/mine.json").exists()


def test_an_id_from_another_platform_claims_no_row():
    write(".", {"book.csv": CANVAS_BOOK})
    graded(three_students(moodle), "--gradebook", "book.csv")
    assert len(rows("out/gradebook.csv")) == 1
    graded(write("class", {"S2/a.py": "", "1/a.py": ""}), "--gradebook", "book.csv")
    assert [row["ID"] for row in rows("out/gradebook.csv")] == ["", "1", "2"]


def test_a_moodle_worksheet_is_filled_in_any_language():
    write(".", {"book.csv": MOODLE_BOOK})
    graded(three_students(moodle), "--gradebook", "book.csv")
    got = rows("out/gradebook.csv")
    assert [row["Grade"] for row in got] == ["50", "35", "4.00"]
    assert (got[1]["Feedback comments"], got[1]["Last modified (grade)"]) == ("two\nlines", "-")

    write(".", {"book.csv": "ID;Name;Bewertung;Bestwertung\nTeilnehmer/in2;Ann;;15,00\n"})
    assert "--column" in run("class", "ex1", "download.zip", "--out", "out", "--gradebook", "book.csv").stderr
    graded("download.zip", "--gradebook", "book.csv", "--column", "Bewertung")
    assert rows("out/gradebook.csv", delimiter=";")[0]["Bewertung"] == "10,5"


@pytest.mark.parametrize(
    ("book", "cause"),
    [
        (CANVAS_BOOK.replace("ex1", "ex12"), "--column"),
        (CANVAS_BOOK.encode("cp1252"), "UTF-8"),
        ("a,b,c\nd,e,f\n", "neither"),
        ("", "no header"),
        (CANVAS_BOOK.replace("20.00", '"1,000"'), "full score"),
        (MOODLE_BOOK.replace("50.00", "", 1), "full score"),
    ],
)
def test_a_bad_gradebook_is_refused_before_any_grading(book, cause):
    write(".", {"book.csv": book})
    done = run("class", "ex1", three_students(canvas), "--out", "out", "--gradebook", "book.csv")
    assert done.returncode == 2 and cause in done.stderr and not Path("out").exists()
