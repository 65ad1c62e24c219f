"""Train a spam filter, and try it on emails that your functions have turned into features.

Run it with `python ex6_spam.py`, or with `grade run ex6`.
"""

import getVocabList as vocabulary
import matplotlib.pyplot as plt
import numpy as np
from emailFeatures import emailFeatures
from linearKernel import linearKernel
from processEmail import processEmail
from readFile import readFile
from reading import read_examples
from svmPredict import svmPredict
from svmTrain import svmTrain

from grader.lesson import Lesson

lesson = Lesson(__file__)
vocabulary.FILE = lesson.file("vocab.txt")  # so that your processEmail follows --data too
words = vocabulary.getVocabList()
if len(words) != 1899:
    lesson.refuse("vocab.txt", "it must have 1899 lines, each with a number and a word. Get a new copy.")

names = ["emailSample1.txt", "emailSample2.txt", "spamSample1.txt", "spamSample2.txt"]
emails = [readFile(lesson.file(name)) for name in names]
X, y = read_examples(lesson, "spamTrain.mat", features=1899)
Xtest, ytest = read_examples(lesson, "spamTest.mat", "test", features=1899)


def indices_of(email: str) -> np.ndarray:
    return np.ravel(processEmail(email)).astype(int)


with lesson.step(f"From words to numbers: {names[0]}"):
    indices = indices_of(emails[0])
    lesson.show("Known words", len(indices), expect=46, form="{:.0f}")
    lesson.show("The first indices", indices[:3], expect=[852, 599, 1715], form="{:.0f}")
    lesson.show("Read back", " ".join(words[index] for index in indices[:12]) + " ...")
    lesson.show("Features that are 1", np.sum(emailFeatures(indices)), expect=37, form="{:.0f}")

with lesson.step("A linear spam filter, with C = 0.1"):
    with lesson.progress("Training"):
        model = svmTrain(X, y, 0.1, linearKernel)
    lesson.show("Training accuracy", 100 * np.mean(svmPredict(model, X) == y), expect=100, form="{:.1f}%")
    lesson.show(
        "Test accuracy", 100 * np.mean(svmPredict(model, Xtest) == ytest), expect=98.5, form="{:.1f}%"
    )

    order = np.argsort(model["w"])
    strongest = ", ".join(words[index] for index in order[:-6:-1])
    lesson.show("The strongest signs of spam", strongest, expect="winner, click, guarante, discount, offer")
    with lesson.figure("ex6-spam-words"):
        plt.figure(figsize=(8, 6.5))
        for chosen, label in [(order[:10], "Ordinary mail"), (order[-10:], "Spam")]:
            plt.barh([words[index] for index in chosen], model["w"][chosen], label=label)
        plt.gca().set(xlabel="Weight", title="The words that matter most")
        plt.legend(loc="lower right")

with lesson.step("Trying it on four emails"):
    for name, email in zip(names, emails, strict=True):
        (is_spam,) = svmPredict(model, np.ravel(emailFeatures(indices_of(email))))
        expected = "spam" if name.startswith("spam") else "not spam"
        lesson.show(name, "spam" if is_spam else "not spam", expect=expected)
