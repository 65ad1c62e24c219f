"""The words that the spam filter knows. There is nothing to fill in here."""

import re
from pathlib import Path

from readFile import readFile

FILE = Path(__file__).parents[2] / "data" / "ex6" / "vocab.txt"


def getVocabList() -> list[str]:
    """Return the 1899 stems, in alphabetical order. In the file, each comes after its line's number."""
    return re.findall(r"^\W*\d+\W+([a-z]+)\W*$", readFile(FILE), re.MULTILINE)
