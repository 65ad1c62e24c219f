"""Find a use of something that a part forbids, in a function and in those of the student's that it calls."""

import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import PurePosixPath

from grader.languages.octave import mfiles
from grader.protocol import Place

LOOPS = {"for", "parfor", "while", "do"}
_BY_NAME = re.compile(r"""\b(feval|str2func|cellfun|arrayfun)\s*\(\s*['"](\w+)['"]""")


def first_use(
    forbids: Sequence[str], place: Place, code: Mapping[str, str], exempt: Collection[str]
) -> tuple[str, str, int] | None:
    """The rule, the file and the line. A dotted name stands for the function that it ends in."""
    rules = {word: rule for rule in forbids for word in (LOOPS if rule == "loops" else rule.split(".")[-1:])}
    own: dict[str, tuple[str, str]] = {}
    for file in [*code, place.file]:
        functions = list(mfiles.function_files(_BY_NAME.sub(r"\1(@\2", code[file])))
        own |= {name: (file, text) for name, text in functions}
        own |= {PurePosixPath(file).stem: (file, text) for _, text in functions[:1]}
    reached = [place.function] if place.function in own else []
    for name in reached:
        file, text = own[name]
        text = mfiles.code_only(text)
        variables = _variables(text)
        for word in re.finditer(r"(?<![.\w])[A-Za-z]\w*", text):
            if word[0] in own and word[0] not in (*reached, *exempt):
                reached.append(word[0])
            elif word[0] in rules and word[0] not in variables and word[0] not in own:
                return rules[word[0]], file, text.count("\n", 0, word.start()) + 1
    return None


def _variables(function: str) -> set[str]:
    head = function.strip().partition("\n")[0]
    assigned = re.findall(r"(\w+|\[[\w\s,~]+\])\s*=(?!=)", function)
    return set(re.findall(r"\w+", " ".join([head, *assigned]))) - LOOPS
