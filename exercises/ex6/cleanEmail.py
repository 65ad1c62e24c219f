"""Turn an email into a list of plain words. There is nothing to fill in here."""

import re

from porterStemmer import porterStemmer

# That an email has a link or a price says something. Which link or price says little.
REPLACEMENTS = [
    (r"<[^<>]+>", " "),  # an HTML tag
    (r"[0-9]+", "number"),
    (r"(http|https)://\S*", "httpaddr"),
    (r"\S+@\S+", "emailaddr"),
    (r"[$]+", "dollar"),
]
SEPARATOR = r"""[\s@$/#.\-:&*+=\[\]?!(){},'">_<;%]"""


def cleanEmail(email_contents: str) -> list[str]:
    """Return the stems of the words: "Win 20 <b>prizes</b>!" gives ["win", "number", "prize"]."""
    text = email_contents.lower()
    for pattern, replacement in REPLACEMENTS:
        text = re.sub(pattern, replacement, text, flags=re.ASCII)
    words = [re.sub(r"[^a-z0-9]", "", piece) for piece in re.split(SEPARATOR, text, flags=re.ASCII)]
    return [porterStemmer(word) for word in words if word]
