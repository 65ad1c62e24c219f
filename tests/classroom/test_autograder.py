"""What Gradescope's zip carries. tests/test_installing.py runs its scripts."""

import zipfile
from pathlib import Path

from downloads import refused, succeed, tax, tax_course
from helpers import report, write


def test_the_zip_has_all_that_the_exercise_needs_and_no_other_stubs():
    tax_course(), tax_course(name="other")
    write(
        "course",
        {"exercises/common/shared.m": "", "exercises/tax/given.py": "", "requirements.txt": "pandas"},
    )
    succeed("gradescope", "tax", "--course", "course")
    zipfile.ZipFile("tax-autograder.zip").extractall("source")
    for name in (
        "exercises/common/shared.m",
        "exercises/tax/given.py",
        "exercises/tax/due.py",
        "requirements.txt",
    ):
        assert Path("source/course", name).is_file()
    assert not Path("source/course/exercises/other").exists()
    assert report("tax", write("work", tax()), "--course", "source/course")["score"] == 100


def test_an_exercise_that_reads_a_file_elsewhere_is_refused():
    due = tax_course() / "solutions/tax/due.py"
    due.write_text(due.read_text().replace("data/tax/", ""))
    write("course", {"rate.txt": "0.2"})
    assert "rate.txt" in refused("gradescope", "tax", "--course", "course")
    assert not Path("tax-autograder.zip").exists()
