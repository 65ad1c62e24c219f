"""Cut the ending off a word. There is nothing to fill in here."""

import re

import snowballstemmer

STEMMER = snowballstemmer.stemmer("porter")


def porterStemmer(word: str) -> str:
    """Return the stem of a lower-case word: "connected" and "connection" both give "connect"."""
    if len(word) < 3:
        return word
    stem = STEMMER.stemWord(word)
    # The original course's stemmer has two more rules, for words such as "technology" and "possibly".
    shorter = re.sub(r"([aeiou][^aeiou].*log)i$", r"\1", stem)
    shorter = re.sub(r"([aeiou][^aeiou].*bl)i$", r"\1e", shorter)
    return stem if shorter == stem else STEMMER.stemWord(shorter)
