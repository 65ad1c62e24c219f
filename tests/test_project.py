"""The architecture and the manual say what is so."""

import re
import shutil
from pathlib import Path

import pytest
from helpers import GRADE, REPO, RIGHT, WRONG_COST, needs_octave, run, write

LAYERS = [
    {"errors"},
    {"files", "quick_import", "result", "values"},
    {"protocol", "render"},
    {"languages"},
    {"child", "checks", "submission"},
    {"run"},
    {"course"},
    {"examination"},
    {"diagnosers"},
    {"locate"},
    {"judge"},
    {"classroom", "lesson"},
    {"notebooks"},
    {"authoring", "guidance", "api"},
    {"cli"},
]
PAGES = [REPO / "README.md", *sorted(REPO.glob("docs/*.md"))]


def test_imports_run_one_way():
    level = {name: number for number, layer in enumerate(LAYERS) for name in layer}
    for path in REPO.glob("grader/[a-z]*/**/*.py"):
        own = path.relative_to(REPO).parts[1]
        for other in set(re.findall(r"from grader\.(\w+)", path.read_text("utf-8"))) - {own}:
            assert level[other] < level[own], f"{path} imports {other}"


def test_the_readme_shows_a_real_report():
    write("exercises/ex1", RIGHT | WRONG_COST)
    assert run("ex1", "--seed", 7).stdout.replace("\\", "/") in (REPO / "README.md").read_text("utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        content = (page.parent / target if target else page).read_bytes()
        headings = re.findall(r"^#+ (.*)", content.decode(errors="replace"), re.MULTILINE)
        assert not anchor or anchor in [heading.lower().replace(" ", "-") for heading in headings]


@needs_octave
@pytest.mark.parametrize(
    "page", [page for page in PAGES if "\ngrade " in page.read_text("utf-8")], ids=lambda page: page.name
)
@pytest.mark.slow
def test_the_commands_in_the_manual_run_as_printed(page):
    blocks = re.findall(r"```sh\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    write(
        ".",
        {
            "submissions/ann/warmUpExercise.py": RIGHT["warmUpExercise.py"],
            "gradebook.csv": "Student,ID,Section,ex1 (1)\nann,1,A,\n",
        },
    )
    write("exercises/ex1", RIGHT)
    shutil.copytree(REPO / "solutions/ex1/octave", "my-octave")
    for line in re.findall(r"^grade .*", "\n".join(blocks), re.MULTILINE):
        done = run("-c", f"PATH='{Path(GRADE).parent}':$PATH; {line}", program="bash")
        assert done.returncode in (0, 1), f"{line}: {done.stderr}"
