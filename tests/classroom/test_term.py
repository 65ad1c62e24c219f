"""A whole term through the real commands, and `grade term`."""

import shutil
import signal
import sys
import zipfile
from pathlib import Path

import pytest
from downloads import (
    NEGATED,
    as_download,
    grade_tax,
    moodle,
    page,
    refused,
    retype,
    scores,
    succeed,
    table,
    tax,
    tax_course,
)
from helpers import needs_linux, rows, run, tree, write

# Runs grade, and kills it half-way through writing the Nth file whose path matches a pattern.
KILLED = """
import os, pathlib, re, sys
pattern, left, parent = sys.argv.pop(1), int(sys.argv.pop(1)), os.getpid()
replace = pathlib.Path.replace

def replace_or_die(partial, target):
    global left
    if re.search(pattern, str(target)) and (left := left - 1) == 0:
        os.truncate(partial, partial.stat().st_size // 2)
        os.kill(parent, 9)
        os.kill(os.getpid(), 9)
    return replace(partial, target)

pathlib.Path.replace = replace_or_die
from grader.__main__ import main
main()
"""


def killed(pattern, *arguments, nth=1):
    done = run("-c", KILLED, pattern, nth, *arguments, program=sys.executable)
    assert done.returncode == -signal.SIGKILL, f"{pattern} was not written: {done.stdout}{done.stderr}"


@pytest.mark.slow
def test_moodle_students_are_joined_by_name_or_email_and_never_by_number():
    tax_course(name="a"), tax_course(name="b")
    first = (
        moodle(1, tax(), "Ann Roe")
        | moodle(2, tax(gross="1"), "Al Poe")
        | moodle(3, tax("0 - prices"), "Al Poe")
    )
    second = moodle(2, tax(), "Ann Roe") | moodle(1, tax(), "Al Poe") | moodle(9, {"a.zip": "PK"}, "=Cy")
    grade_tax(as_download(first, "a.zip"), name="a", out="a")
    grade_tax(as_download(second, "b.zip"), name="b", out="b", status=1)
    said = succeed("term", "a", "b", "--output", "term.csv", status=1)
    assert list(rows("term.csv")[0]) == ["student", "name", "a", "b", "total"]
    assert sorted(list(row.values())[1:] for row in rows("term.csv")) == [
        ["'=Cy", "", "", ""],
        ["Al Poe", "", "100", "100"],
        ["Al Poe", "40", "", "40"],
        ["Al Poe", "60", "", "60"],
        ["Ann Roe", "100", "100", "200"],
    ]
    assert "Al Poe (3): not in b" in said and "Ann" not in said

    header = "Identifier,Full name,Email address,Grade\n"
    line = "Participant {},Al Poe,{}@example.org,\n".format
    write(".", {"a.csv": header + line(2, "al") + line(3, "poe"), "b.csv": header + line(1, "poe")})
    for name in "ab":
        succeed("term", name, "--gradebook", f"{name}.csv", "--output", "upload.csv", status=1)
    retype("term.csv", "total", "total,typed")
    assert "is kept as" in succeed("term", "a", "b", "--output", "term.csv", status=1)
    assert {row["student"]: row["total"] for row in rows("term.csv")}["poe@example.org"] == "140"

    people = "Ann,Roe,ann@example.org,-\nAl,Poe,al@example.org,-\nAl,Poe,poe@example.org,55\n"
    write(".", {"book.csv": "First name,Last name,Email address,Assignment: a (Real)\n" + people})
    succeed("term", "a", "b", "--gradebook", "book.csv", "--output", "upload2.csv", status=1)
    assert [list(row.values())[3:] for row in rows("upload2.csv")] == [
        ["100", "100"],
        ["60", ""],
        ["55", "100"],
    ]
    assert "one assignment" in refused("term", "a", "b", "--gradebook", "a.csv", "--output", "x.csv")
    assert "inside a" in refused("term", "a", "--output", "a/grades.csv")


def from_canvas(users, work, upload=900_000, flag=""):
    return {
        f"s{user}{flag}_{user}_{upload + user}_work.py": work(user)["work.py"] + f"# {user}\n"
        for user in users
    }


@pytest.mark.slow
@needs_linux
def test_a_term_of_300_students_with_a_kill_in_each_kind_of_write_loses_nothing():
    users, late = range(1000, 1290), range(1290, 1300)
    kinds = [tax(), tax(), tax(NEGATED), tax(gross="prices.max()"), tax("prices * 0.3")]
    automatic = [100, 100, 40, 60, 40]
    expected = {name: {user: automatic[user % 5] for user in [*users, *late]} for name in ("a", "b", "c")}
    download = as_download(from_canvas(users, lambda user: kinds[user % 5]))
    columns = "Student,ID,Section,a (1),b (2),c (3)\nPoints Possible,,,100,100,10\n"
    write(".", {"book.csv": columns + "".join(f"s{user},{user},A,,,\n" for user in [*users, *late])})

    def grade(name, source=download):
        return ["class", name, source, "--out", name, "--course", "course"]

    def check(name):
        assert scores(name) == {str(user): f"{score:g}" for user, score in expected[name].items()}

    # The first grading. The reference of c is wrong.
    tax_course(name="a"), tax_course(name="b"), tax_course(0.3, name="c")
    for pattern, nth in [("class.json", 1), (r"store/\w{32}", 30), ("results/", 100), ("ledger", 2)]:
        killed(pattern, *grade("a"), nth=nth)
    for pattern, nth in [
        ("gradebook.csv", 1),
        ("grades.csv", 1),
        ("feedback/", 100),
        (".zip", 1),
        ("index", 1),
    ]:
        killed(pattern, *grade("a"), "--gradebook", "book.csv", nth=nth)
    succeed(*grade("a"), "--gradebook", "book.csv"), succeed(*grade("b")), succeed(*grade("c"))

    # Late work, in a download that is thrown away afterwards. One student hands in again.
    files = from_canvas(late, lambda user: kinds[user % 5], flag="_LATE")
    write("late", files | from_canvas([1003], lambda _: tax(), 950_000, "_LATE"))
    killed("history/.*/results/", *grade("a", "late"))
    for name in expected:
        assert "s1003 (1003): 60 -> 100 (other work: gross)" in succeed(*grade(name, "late")) or name == "c"
        expected[name][1003] = 100
    shutil.rmtree("late")
    check("a"), check("b")

    # Adjustments: for a group, for one student, and by hand in both sheets.
    mistake = table("a")["1002"]["mistakes"].removeprefix("due: ")
    for_group = [
        "adjust",
        "a",
        "--mistake",
        mistake,
        "--part",
        "due",
        "--score",
        45,
        "--comment",
        "Check the sign.",
    ]
    killed("a/adjustments.csv", *for_group)
    check("a")
    killed("history/.*/grades.csv", *for_group)
    killed("changes.csv", "adjust", "a")
    assert "Marks that moved (60)" in succeed("adjust", "a")
    expected["a"] |= {user: 85 for user in expected["a"] if user % 5 == 2}
    succeed("adjust", "c", "--student", 1001, "--score", 77, "--comment", "Agreed in person.")
    write("b", {"adjustments.csv": "student;score\r\n1004;50,5\r\n"})
    retype("b/grades.csv", "1009,s1009,40,", "1009,s1009,41,")
    killed("edited/", "adjust", "b")
    succeed("adjust", "b")
    expected["b"] |= {1004: 50.5, 1009: 41}

    # The reference is corrected. The regrade is killed, finished, undone and brought back.
    before, record = scores("c"), Path("c/adjustments.csv").read_bytes()
    tax_course(0.2, name="c")
    killed("c/results/", *grade("c"), nth=120)
    said = succeed(*grade("c"))
    expected["c"][1001] = 77
    check("c")
    change = said.partition("grade restore c ")[2].split()[0]
    moved = {row["student"]: (row["before"], row["after"]) for row in rows(f"c/history/{change}/changes.csv")}
    assert moved == {user: (before[user], now) for user, now in scores("c").items() if now != before[user]}
    assert len(moved) == 239  # four in five, less the one whose total was set
    killed("c/results/", "restore", "c", change, nth=50)
    succeed("restore", "c", change)
    assert scores("c") == before
    succeed("restore", "c", int(change) + 1)
    check("c")
    assert Path("c/adjustments.csv").read_bytes() == record

    # A student leaves, and the marks go back to Canvas.
    for name in expected:
        killed("grades.csv", "remove", name, "--student", 1005)
        succeed("adjust", name)
        del expected[name][1005]
        check(name)
    killed("term.csv", "term", *expected, "--output", "term.csv")
    succeed("term", *expected, "--output", "term.csv")
    totals = {str(user): sum(each[user] for each in expected.values()) for user in expected["a"]}
    assert {row["student"]: float(row["total"]) for row in rows("term.csv")} == totals
    shutil.copy(next(Path("a/history").glob("*/gradebook.csv")), "uploaded.csv")
    succeed("term", "a", "--gradebook", "uploaded.csv", "--output", "upload.csv", status=1)
    assert {row["ID"]: row["a (1)"] for row in rows("upload.csv")}["1002"] == "85"
    succeed("term", *expected, "--gradebook", "book.csv", "--output", "upload.csv")
    got = {int(row["ID"]): (float(row["a (1)"]), float(row["c (3)"])) for row in rows("upload.csv")[1:]}
    assert got == {user: (score, expected["c"][user] / 10) for user, score in expected["a"].items()}

    with zipfile.ZipFile("a/feedback.zip") as archive:
        assert len(archive.namelist()) == len(tree("a/feedback")) == 299
        assert archive.read("s1292_LATE_1292_901292_feedback.html").decode() == page(1292, "a")
    assert "Check the sign." in page(1292, "a") and "Agreed in person." in page(1001, "c")
    assert not [*Path().glob("[abc]/**/*.partial"), *Path().glob("[ac]/history/*/edited")]
