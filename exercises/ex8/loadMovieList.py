"""The titles of the movies. There is nothing to fill in here."""

import re
from pathlib import Path

FILE = Path(__file__).parents[2] / "data" / "ex8" / "movie_ids.txt"


def loadMovieList(file: Path = FILE) -> list[str]:
    """Return the title of each row of Y. The file is in Latin-1, with a number and a title on each line."""
    return re.findall(r"^\W*\d+[ \t]+(.*\S)", file.read_text("latin-1"), re.MULTILINE | re.ASCII)
