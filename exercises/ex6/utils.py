"""The provided functions, for notebooks that say `import utils`. There is nothing to fill in here."""

from getVocabList import getVocabList
from linearKernel import linearKernel
from plotting import plotData, visualizeBoundary, visualizeBoundaryLinear
from porterStemmer import porterStemmer
from svmPredict import svmPredict
from svmTrain import svmTrain


class PorterStemmer:
    def stem(self, word: str) -> str:
        return porterStemmer(word)
