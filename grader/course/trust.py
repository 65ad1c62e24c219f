"""The folders whose code the user has chosen to run with their own rights."""

from contextlib import suppress
from pathlib import Path

from grader.files import digest, state_folder


def is_trusted(folder: Path, kind: str = "course") -> bool:
    return _record(folder, kind).is_file()


def trust(folder: Path, kind: str = "course") -> None:
    record = _record(folder, kind)
    with suppress(OSError):  # with no home to write in, the user has to say so each time
        if not record.is_file():
            record.parent.mkdir(parents=True, exist_ok=True)
            record.write_bytes(bytes(folder.resolve()))


def _record(folder: Path, kind: str) -> Path:
    return state_folder() / "trusted" / f"{kind}-{digest([str(folder.resolve())])[:32]}"
