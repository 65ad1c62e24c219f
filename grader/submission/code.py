"""Bring a code file into the one form that the rest of the grader reads."""

import io
import re
import tokenize

from grader.languages.python.notebook import as_script


def as_utf8(suffix: str, content: bytes) -> bytes:
    """UTF-8 with plain newlines; a notebook becomes a script. Raises ValueError if it is not code."""
    if b"\0" in content[:4]:
        raise ValueError("it is UTF-16, or not text; code has to be UTF-8")
    encoding = _declared_encoding(content) if suffix == ".py" else "utf-8"
    text = re.sub(r"\r\n?", "\n", content.decode(encoding, "replace").removeprefix("\ufeff"))
    return (as_script(text) if suffix == ".ipynb" else text).encode(errors="replace")


def _declared_encoding(content: bytes) -> str:
    """As Python finds it, except that a comment in some other encoding does no harm."""
    try:
        return tokenize.detect_encoding(io.BytesIO(content.decode(errors="replace").encode()).readline)[0]
    except SyntaxError as error:
        raise ValueError(error.msg) from None
