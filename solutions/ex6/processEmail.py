from cleanEmail import cleanEmail
from getVocabList import getVocabList


def processEmail(email_contents: str) -> list[int]:
    """Return the position in the vocabulary of each word of an email, counted from 0."""
    vocabList = getVocabList()
    words = cleanEmail(email_contents)
    positions = {word: index for index, word in enumerate(vocabList)}
    return [positions[word] for word in words if word in positions]
