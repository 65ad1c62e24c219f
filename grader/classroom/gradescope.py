"""Build Gradescope's autograder zip. It carries a wheel of this very installation, and the course."""

import base64
import hashlib
import io
from collections.abc import Mapping
from importlib.metadata import distribution
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from grader.course.live import Live
from grader.files import PACKAGE, read_tree
from grader.render.gradescope import not_graded

PROJECT = "ml_course_grader"


def autograder(definition: Live, octave: bool) -> bytes:
    name, wheel = _wheel()
    scripts = {
        script: content.replace(b"@EXERCISE@", definition.name.encode())
        .replace(b"@OCTAVE@", b"yes" * octave)
        .replace(b"\r", b"")
        for script, content in read_tree(PACKAGE / "classroom" / "autograder").items()
    }
    course = {
        f"course/{file}": content for file, content in read_tree(definition.course, "solutions").items()
    }
    fallback = not_graded("The autograder stopped before it finished.").encode()
    return _zipped({**scripts, name: wheel, "not_graded.json": fallback, **course})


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
