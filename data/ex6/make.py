"""Make exercise 6's data. It is synthetic: no real email is in it.

Run `python make.py [FOLDER]`. RandomState is used because its numbers never change between NumPy versions.
The sample emails and words.toml were written for this course, and are not made here.
"""

import sys
import tomllib
from pathlib import Path

import numpy as np
from scipy.io import savemat

here = Path(__file__).resolve().parent
folder = Path(sys.argv[1]) if sys.argv[1:] else here
sys.path.append(str(here.parents[1] / "exercises" / "ex6"))
from porterStemmer import porterStemmer  # noqa: E402


def save(name: str, **variables: np.ndarray) -> None:
    savemat(folder / name, variables, do_compression=True, oned_as="column")


# Two groups that a line separates well, and one stray example near the wrong group.
rng = np.random.RandomState(61)
along, away = rng.uniform(-1.5, 1.5, 50), 0.4 + rng.uniform(0, 1, 50)
y = np.arange(50) < 22
X = [2.2, 3] + np.outer(along, [0.8, -0.6]) + np.outer(np.where(y, away, -away), [0.6, 0.8])
save("ex6data1.mat", X=np.vstack([X, [0.1, 4.1]]).round(4), y=np.append(y, 1.0))

# A wavy band and an island, with a gap around them.
rng = np.random.RandomState(62)
X = rng.uniform(0, 1, (900, 2)).round(4)
from_band = abs(X[:, 1] - 0.33 - 0.13 * np.sin(9 * X[:, 0])) - 0.13
from_island = np.hypot(*(X - [0.55, 0.76]).T) - 0.16
distance = np.minimum(from_band, from_island)
clear = abs(distance) > 0.02
save("ex6data2.mat", X=X[clear], y=(distance[clear] < 0).astype(float))

# A noisy wave. With this seed, the good pairs of C and sigma stand well apart from all others.
rng = np.random.RandomState(959)
X = rng.uniform(-0.5, 0.5, (350, 2)).round(4)
y = (X[:, 1] + rng.normal(0, 0.05, 350) > 0.25 * np.sin(13 * X[:, 0])).astype(float)
save("ex6data3.mat", X=X[:150], y=y[:150], Xval=X[150:], yval=y[150:])
# The grader reads this copy, because importing SciPy takes longer than grading does.
np.savetxt(folder / "ex6data3.txt", np.column_stack([X, y]), ["%.4f", "%.4f", "%d"], ",")

groups = {kind: text.split() for kind, text in tomllib.loads((here / "words.toml").read_text()).items()}
vocabulary = sorted(porterStemmer(word) for words in groups.values() for word in words)
lines = [f"{number}\t{stem}\n" for number, stem in enumerate(vocabulary, 1)]
(folder / "vocab.txt").write_text("".join(lines), newline="\n")


def chances(**shares: float) -> np.ndarray:
    """How likely each word of the vocabulary is. Within a group, the first words are the most common."""
    result = np.zeros(len(vocabulary))
    for kind, share in shares.items():
        weights = np.ones(len(groups[kind])) if kind == "rare" else 1 / (8 + np.arange(len(groups[kind])))
        columns = [vocabulary.index(porterStemmer(word)) for word in groups[kind]]
        result[columns] = share * weights / weights.sum()
    return result


# An email is a random bag of words. Spam favours some words and ordinary mail others, but both use all.
rng = np.random.RandomState(63)
ordinary = chances(common=0.6, rare=0.23, ordinary=0.15, spam=0.02)
spam = chances(common=0.6, rare=0.2, ordinary=0.03, spam=0.17)
labels = (rng.uniform(0, 1, 3000) < 0.32).astype(np.uint8)
emails = np.zeros((3000, len(vocabulary)), np.uint8)
for email, is_spam in zip(emails, labels, strict=True):
    email[rng.choice(len(vocabulary), rng.randint(25, 110), p=spam if is_spam else ordinary)] = 1
save("spamTrain.mat", X=emails[:2000], y=labels[:2000])
save("spamTest.mat", Xtest=emails[2000:], ytest=labels[2000:])
