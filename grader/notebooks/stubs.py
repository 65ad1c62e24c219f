"""An exercise's Python stubs, which become a notebook's own functions."""

from pathlib import Path

from grader.course.key import Definition
from grader.languages.python.source import function_names
from grader.protocol import plain_name
from grader.submission.code import as_utf8


def folder_of(definition: Definition) -> Path:
    return definition.course / "exercises" / definition.name


def read_code(file: Path) -> str:
    return as_utf8(".py", file.read_bytes()).decode()


def stub_files(definition: Definition) -> dict[Path, list[str]]:
    """Each stub with the functions that it has, in the order of the parts."""
    files = [
        f
        for f in sorted(folder_of(definition).glob("*.py"))
        if f.name not in definition.exercise.walkthroughs
    ]
    defined = {file: set(map(plain_name, function_names(read_code(file)))) for file in files}
    stubs: dict[Path, list[str]] = {}
    for function in definition.signatures:
        name = plain_name(function)
        homes = [file for file in files if name in defined[file]]
        if homes:
            stubs.setdefault(min(homes, key=lambda file: plain_name(file.stem) != name), []).append(function)
    return stubs
