"""Writing files so that nothing is lost or left half-written, and telling when they have changed."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent


def write_whole(path: Path, content: str | bytes) -> None:
    """Replace `path` in one step, so that a reader or a crash sees the old file or the new one."""
    data = content.encode() if isinstance(content, str) else content
    if path.exists() and not path.is_file():  # such as /dev/stdout, which must not be replaced
        path.write_bytes(data)
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.getpid()}.partial")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_new(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    """Write those of `files` that do not exist yet, and return their names."""
    written = []
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with path.open("xb") as file:
                file.write(content)
        except FileExistsError:
            continue
        written.append(name)
    return written


def read_tree(root: Path, folder: str = "") -> dict[str, bytes]:
    """Our own or an instructor's files below `root / folder`, by their path from `root`."""
    files = {}
    for path in _walk(root / folder):
        with open(path, "rb") as file:
            files[path.removeprefix(os.path.join(root, "")).replace(os.sep, "/")] = file.read()
    return files


def stamps(folder: Path, *skipped: str) -> list[tuple[str, int, int, int]]:
    """The name, size and times of each file below a folder, which no edit leaves as they were."""
    statuses = ((path, os.stat(path)) for path in _walk(folder, *skipped))
    return [(path[len(str(folder)) :], s.st_size, s.st_mtime_ns, s.st_ctime_ns) for path, s in statuses]


def own_stamps() -> list[tuple[str, int, int, int]]:
    """These differ between any two versions of the grader."""
    return stamps(PACKAGE, "builtin")


def shared_stamps(course: Path) -> list[list[tuple[str, int, int, int]]]:
    """Those of a course's answers and data, which any of its exercises may use."""
    return [stamps(course / folder) for folder in ("solutions", "checks", "data")]


def _walk(folder: Path, *skipped: str) -> Iterator[str]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(
            name for name in folders if name not in ("__pycache__", *skipped) and name[0] != "."
        )
        yield from (os.path.join(parent, name) for name in sorted(names) if name[0] != ".")


def digest(things: Iterable[object]) -> str:
    """A fingerprint of some bytes and plain values."""
    import hashlib

    total = hashlib.sha256()
    for thing in things:
        total.update(hashlib.sha256(thing if isinstance(thing, bytes) else ascii(thing).encode()).digest())
    return total.hexdigest()


def cache_folder(program: str) -> Path:
    import platformdirs

    return platformdirs.user_cache_path(program, appauthor=False)


def state_folder() -> Path:
    import platformdirs

    return platformdirs.user_state_path("ml-course-grader", appauthor=False)
