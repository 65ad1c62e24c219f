from cleanEmail import cleanEmail
from getVocabList import getVocabList


def processEmail(email_contents: str) -> list[int]:
    """Return the position in the vocabulary of each word of an email, counted from 0.

    Keep the order of the words, and keep repeats. Skip a word that is not in the vocabulary.

    For example, if the vocabulary were ["click", "now", "win"], the email "Win, win big now!" would
    give [2, 2, 1].

    Coming from Octave: compare two strings with `==`. There is no need for `strcmp`.
    """
    vocabList = getVocabList()  # a list of 1899 words
    words = cleanEmail(email_contents)  # a list of the email's words, in the same form

    # Replace the next line with your code.
    raise NotImplementedError
