"""Build Gradescope's autograder zip. It carries a wheel of this very installation, and the course."""

import base64
import hashlib
import io
from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from grader.course.live import Live
from grader.errors import GraderError
from grader.files import PACKAGE, read_tree, write_new
from grader.render.gradescope import not_graded

PROJECT = "ml_course_grader"


def autograder(definition: Live, octave: bool) -> bytes:
    name, wheel = _wheel()
    scripts = {
        script: content.replace(b"@EXERCISE@", definition.name.encode())
        .replace(b"@OCTAVE@", b"yes" if octave else b"")
        .replace(b"\r", b"")
        for script, content in read_tree(PACKAGE / "classroom" / "autograder").items()
    }
    course = {f"course/{file}": content for file, content in _course(definition).items()}
    fallback = not_graded("The autograder stopped before it finished.").encode()
    return _zipped({**scripts, name: wheel, "not_graded.json": fallback, **course})


def _course(definition: Live) -> dict[str, bytes]:
    """All that grading reads. Exercises may share solutions and data."""
    folders = ("solutions", "data", f"exercises/{definition.name}", "exercises/common")
    files = {name: data for folder in folders for name, data in read_tree(definition.course, folder).items()}
    if (requirements := definition.course / "requirements.txt").is_file():
        files[requirements.name] = requirements.read_bytes()
    _check_complete(definition, files)
    return files


def _check_complete(definition: Live, files: Mapping[str, bytes]) -> None:
    """Work out the answers from a copy, so that a missing file shows here and not on a student's screen."""
    definition.check()
    with TemporaryDirectory() as folder:
        write_new(Path(folder), files)
        try:
            Live(Path(folder).resolve(), definition.name).check()
        except GraderError as error:
            raise GraderError(
                f"{definition.name} needs a file that the autograder would not have. Move it into "
                f"solutions/, data/ or exercises/{definition.name}/. The error was: {error}"
            ) from error


def _wheel() -> tuple[str, bytes]:
    """Packed by hand, because an installed package has no source tree to build from. It holds no course."""
    installed = distribution(PROJECT)
    stem = f"{PROJECT}-{installed.version}"
    files = {
        f"grader/{name}": data for name, data in read_tree(PACKAGE).items() if not name.startswith("builtin/")
    }
    for name in ("METADATA", "WHEEL", "entry_points.txt"):
        files[f"{stem}.dist-info/{name}"] = (installed.read_text(name) or "").encode()
    record = [
        f"{name},sha256={base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip('=')},{len(data)}\n"
        for name, data in files.items()
    ]
    files[f"{stem}.dist-info/RECORD"] = "".join([*record, f"{stem}.dist-info/RECORD,,\n"]).encode()
    return f"{stem}-py3-none-any.whl", _zipped(files)


def _zipped(files: Mapping[str, bytes]) -> bytes:
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for name, data in files.items():
            member = ZipInfo(name)
            member.create_system = 3  # Unix, so that the mode counts
            member.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, data, ZIP_DEFLATED)
    return content.getvalue()
