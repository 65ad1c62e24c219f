"""Each platform's download in, and a row for the right student out."""

import shutil
import zipfile
from pathlib import Path

import pytest
from downloads import (
    as_download,
    blackboard,
    canvas,
    folders,
    graded,
    gradescope,
    metadata,
    moodle,
    moodle_flat,
    result,
    scores,
    zips,
)
from helpers import RIGHT, needs_octave, tree, write, zipped
from hypothesis import given, settings
from hypothesis import strategies as st
from labelled import differences, files_of, load

from grader.classroom.download.roster import read_roster
from grader.errors import GraderError
from grader.submission.reading import read_submission

LAYOUTS = [folders, zips, canvas, moodle, moodle_flat, blackboard, gradescope]
SCRIPT = "\n".join(RIGHT.values())


def roster(files):
    download = as_download(files) if isinstance(files, dict) else files
    return read_roster(download, Path("out"), "ex1", [name.removesuffix(".py") for name in RIGHT])


def ids(files):
    return [student.id for student in roster(files).students]


@pytest.mark.slow
@needs_octave
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_class_gets_the_verdicts_of_grading_one_by_one(layout):
    """The labelled cases are dealt out among the layouts."""
    cases = [*load("python").values(), *load("octave").values()][LAYOUTS.index(layout) :: len(LAYOUTS)]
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
        assert differences(case, result(number)["parts"]) == [], case


@pytest.mark.slow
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
    shutil.rmtree("out")
    row = graded(as_download(uploads | {"roe_8_text.html": "<p>", "anon_aB3xZ_77_ex1.zip": zipped(RIGHT)}))
    assert {student: (r["score"], r["late"]) for student, r in row.items()} == {
        "7": ("10", "yes"),
        "8": ("0", "no"),
        "aB3xZ": ("100", "no"),
    }

    export = (
        gradescope(1, later) | gradescope(2, RIGHT) | metadata((10, [5], 2), (20, [5, 6], 1), (30, [9], 1))
    )
    shutil.rmtree("out")
    graded(as_download(export))
    assert scores() == {"5": "10", "6": "100", "9": "0"}


@pytest.mark.parametrize("as_zip", [pytest.param(False, marks=pytest.mark.slow), True])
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


def test_names_stay_text_in_a_spreadsheet_and_distinct_on_disk():
    names = ["=1+1", "@a;=b", "-2+3", "Zoë 李", "Ann", "ann", "a\x1b[2Jb", "x"]
    got = graded(as_download({f"{name}/a.py": "" for name in names}))
    assert got.keys() == {"'=1+1", "'@a;'=b", "'-2+3", "Zoë 李", "Ann", "ann", "a\\x1b[2Jb", "x"}
    assert Path("out/grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert len({name.casefold() for name in tree("out/feedback")}) == len(names)


def test_several_students_in_one_folder_need_a_look():
    write("class/a/ann", RIGHT), write("class/a/bob", RIGHT), write("class/b/cy", RIGHT)
    assert [bool(row["problem"]) for row in graded("class").values()] == [True, False]


def test_canvas_names_that_end_in_digits_and_files_that_start_with_them():
    names = [
        "lab_1_105_9013_ex1.py",
        "lab_1_106_text.html",
        "doe_107_9015_20261001_ex1.py",
        "roe_108_9016_a.py",
    ]
    write("downloads", {"submissions.zip": zipped(dict.fromkeys(names, ""))})
    assert ids(Path("downloads")) == ["105", "106", "107", "108"]


PIECES = ["hw", "late", "LATE", "anon", "2026", "10", "05", "100106", "900002", "1", "attempt", "text.html",
          "2026-10-01-09-30-00", "assignsubmission", "file"]  # fmt: skip
own_names = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map(lambda each: "_".join(each) + ".py")


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(own_names, own_names, st.booleans())
def test_no_file_name_of_a_students_own_changes_the_canvas_roster(first, second, is_late):
    flag = "_LATE" if is_late else ""
    names = [f"ann{flag}_100105_900001_{first}", f"bob_4211_900002_{second}", "cy_100107_900003_ex1.py"]
    got = [(each.id, each.name, each.late) for each in roster(dict.fromkeys(names, "")).students]
    assert got == [("100105", "ann", is_late), ("100107", "cy", False), ("4211", "bob", False)]


@settings(derandomize=True, max_examples=50, deadline=None, database=None)
@given(own_names, st.sampled_from([moodle, moodle_flat, blackboard, folders]))
def test_no_file_name_of_a_students_own_changes_another_roster(name, layout):
    assert ids(layout(11, {name: ""}) | layout(12, {"ex1.py": ""})) == ["11", "12"]


@pytest.mark.parametrize(
    "pattern",
    [
        "{name}_2026_10_ex1.py",
        "{name}_1{n}_10_2026.py",
        "{name}_2026_10_0{n}.py",
        "{name}_10_1{n}_26_final.py",
        "{name}_2026100{n}_093{n}_ex1.py",
        "{name}_late_1{n}_10_2026.py",
        "{name}_421{n}_2026_10_05.py",
        "{name}_421{n}_2_ex1.py",
        "hw_1_421{n}_{name}.py",
        "ml_101_421{n}_ex1.py",
        "{name}_ex1_attempt_2026-10-0{n}_final.py",
    ],
)
def test_dates_and_versions_are_not_a_platforms_ids(pattern):
    names = [pattern.format(name=name, n=n) for n, name in enumerate(("ann", "bob", "cy"), 1)]
    assert ids(dict.fromkeys(names, "")) == sorted(name.removesuffix(".py") for name in names)


@pytest.mark.parametrize(
    ("files", "students"),
    [
        ({"s1/answers.py": SCRIPT, "s1/tools.py": "def identity(n): pass"}, ["s1"]),
        ({"s1/a.py": RIGHT["computeCost.py"], "s1/b.py": RIGHT["gradientDescent.py"]}, ["s1"]),
        ({"s1/homework.py": SCRIPT, "s1/homework (1).py": SCRIPT}, ["s1"]),
        ({"s1/old/a.py": SCRIPT, "s1/new/a.py": SCRIPT}, ["s1"]),
        ({"s1/answers/a.py": SCRIPT, "s1/pictures/a.png": ""}, ["s1"]),
        ({"week 3/ann.py": SCRIPT, "week 3/bob.py": SCRIPT, "week 3/cy.py": ""}, ["ann", "bob", "cy"]),
        ({"week 3/ann/a.py": SCRIPT, "week 3/anna/a.py": SCRIPT}, ["ann", "anna"]),
        ({"s1/hw.py": SCRIPT, "s1/hw.ipynb": SCRIPT}, ["s1"]),
        ({"late/s3/a.py": SCRIPT}, ["s3"]),
        ({"Zoe\u0308/a.py": "", "bob/a.py": ""}, ["Zoë", "bob"]),
        (moodle(3, {"a.py": ""}, "Ann") | moodle(3, {"a.py": ""}, "Red"), ["Ann_3", "Red_3"]),
    ],
)
def test_a_folder_is_told_to_be_a_student_or_the_class(files, students):
    assert ids(files) == students


def test_a_folder_that_could_be_either_is_refused_unless_it_is_a_known_student():
    files = {"s1/monday.py": SCRIPT, "s1/friday.py": SCRIPT}
    with pytest.raises(GraderError, match="s1 could be one student"):
        roster(files)
    write("out", {"results/s1.json": "{}"})
    assert ids(files) == ["s1"]


def test_one_students_files_are_not_taken_for_a_class():
    with pytest.raises(GraderError, match="To grade one submission"):
        roster(RIGHT | {"helper.py": "", "data/a.txt": ""})


@pytest.mark.parametrize(("name", "encoding"), [("許", "big5"), ("表", "shift_jis"), ("Zoë", "utf-8")])
@pytest.mark.parametrize("layout", ["{}_s{}/a.py", "{}_s{}.py"])
def test_names_in_a_zip_that_does_not_state_its_encoding_stay_apart(name, encoding, layout):
    raw = name.encode(encoding)
    content = zipped({layout.format("@" * len(raw), n): "" for n in (1, 2)})
    write(".", {"class.zip": content.replace(b"@" * len(raw) + b"_s", raw + b"_s")})
    found = ids(Path("class.zip"))
    assert [student[-3:] for student in found] == ["_s1", "_s2"]
    assert encoding != "utf-8" or found[0] == "Zoë_s1"


@pytest.mark.parametrize("as_zip", [False, True])
@pytest.mark.parametrize("home", ["", "env/", "venv/"])
@pytest.mark.parametrize(
    "environment",
    [
        ["pyvenv.cfg", "bin/pip.py", "lib/python3.11/os.py"],
        ["bin/activate", "bin/activate_this.py", "lib/python3.6/encodings/cp1.py", "include/a.h"],
        ["Scripts/activate.bat", "Lib/os.py"],
        ["conda-meta/history", "lib/libz.so", "python.exe", "ssl/cert.pem"],
    ],
)
def test_an_environment_is_left_out_and_work_inside_it_is_not(as_zip, home, environment):
    files = {home + name: "#" for name in [*environment, "computeCost.py", "mine/helper.py"]}
    submission = read_submission(as_download(files) if as_zip else write("work", files))
    names = [name.removeprefix("download.zip/") for name in submission.files]
    assert names == [f"{home}computeCost.py", f"{home}mine/helper.py"]


def test_a_zip_counts_once_towards_the_size_limit():
    with zipfile.ZipFile("work.zip", "w") as archive:
        archive.writestr("lecture.mp4", bytes(30 << 20))
        archive.writestr(".git/pack", bytes(30 << 20))
    assert list(read_submission(Path("work.zip")).files) == ["work.zip/lecture.mp4"]
