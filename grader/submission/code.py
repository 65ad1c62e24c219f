"""Bring a code file into the one form that the rest of the grader reads."""

import re

from grader.submission.notebook import as_script


def as_utf8(suffix: str, content: bytes) -> bytes:
    """UTF-8 with plain newlines; a notebook becomes a script. Raises ValueError if it is not code."""
    if b"\0" in content[:4]:
        raise ValueError("it is UTF-16, or not text; code has to be UTF-8")
    text = re.sub(r"\r\n?", "\n", content.decode("utf-8-sig", errors="replace"))
    return (as_script(text) if suffix == ".ipynb" else text).encode(errors="replace")
