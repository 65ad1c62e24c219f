"""Read a text file. There is nothing to fill in here."""

from pathlib import Path


def readFile(filename: str | Path) -> str:
    return Path(filename).read_text("utf-8-sig", "replace")
