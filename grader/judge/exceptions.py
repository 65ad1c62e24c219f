"""Explain errors in a beginner's words, and name those that always mean the same slip."""

import re

from grader.child.protocol import MEMORY_LIMIT
from grader.course.key import Key
from grader.judge.diagnosis import Finding, wrong_signature
from grader.run.attempt import STOPPED, Attempt, Failure

# A pattern for "Kind: message", the mistake's name if it has one, an explanation and a hint. First match wins.
EXPLANATIONS: list[tuple[str, str | None, str, str]] = [
    (r"bitwise_xor|operand type\(s\) for \^", "xor-power",
     "In Python, ^ is not a power: it is exclusive or.", "Write powers with **."),
    (r"'(numpy\.ndarray|matrix|list|tuple)' object is not callable|cannot assign to function call", "round-brackets",
     "Round brackets call a function. Arrays are indexed with square ones.", "Write a[i] where Octave has a(i)."),
    (r"'(int|float|numpy\.\w+)' object is not callable", None,
     "A number is used as if it were a function.", "Look for a missing *, as in 2(m), or for a variable named like a function."),
    (r"index (\d+) is out of bounds for axis \d with size \1\b", "one-based-index",
     "An index is one past the end. Python counts from 0, not 1.", "Of n items, the first is a[0] and the last a[n - 1]."),
    (r"too many indices|invalid index to scalar", None,
     "There are more indices than the value has dimensions.", "A vector here is flat and takes one index; a number takes none."),
    (r"list assignment index out of range", None,
     "A Python list does not grow when you assign past its end.", "Use append, or start from np.zeros(n)."),
    (r"^IndexError", None, "An index does not fit the array.", "Print its .shape, and count from 0."),
    (r"Cannot interpret '\d+' as a data type", "shape-not-tuple",
     "NumPy takes a shape as one argument, not two as Octave does.", "Write np.zeros((rows, columns)), or np.zeros(n) for a vector."),
    (r"could not be broadcast|non-broadcastable|could not broadcast", None,
     "Two arrays of different shapes met in an element-by-element operation.", "Print each .shape. For a matrix product, write @."),
    (r"matmul|not aligned|nonconformant", None,
     "The sizes of two arrays do not fit this operation.", "Print the size of each. Does one need transposing?"),
    (r"setting an array element with a sequence|converted to Python scalars", None,
     "An array is used where a single number is needed.", "Print its .shape. Is a sum missing? .item() unwraps a 1x1 array."),
    (r"^NameError: name '(np|plt|numpy|math)'|^NameError: name '(eye|zeros|ones|mean|std|pinv|inv|plot|size|length)'", "missing-import",
     "This name has not been imported.", "Begin the file with import numpy as np (or matplotlib.pyplot as plt), and write np.eye, plt.plot."),
    (r"^(NameError|UnboundLocalError)|^Octave:undefined-function", None,
     "A name is used before it has a value.", "Check its spelling, and that it is a parameter, imported, or set on an earlier line."),
    (r"^(ModuleNotFoundError|ImportError)", None,
     "Something that it imports is not there.", "Check the name, and that any file of your own is handed in too."),
    (r"'module' object is not callable", None,
     "The file was imported, rather than the function in it.", "Write: from name import name."),
    (r"NoneType", None, "A value is None.", "Look for a function that lacks its return."),
    (r"^AttributeError", None, "That value has no such attribute.", "Check the spelling, and print the value's type."),
    (r"null bytes", None, "The file is not UTF-8 text.", "Save it again with the encoding UTF-8."),
    (r"^(IndentationError|TabError)", None,
     "The indentation is uneven.", "Indent each block by four spaces, and use no tabs."),
    (r"^SyntaxError", None,
     "Python cannot read this line.", "Check its brackets and colons, and look for Octave's .* .^ ' % or end."),
    (r"parse error", None, "Octave cannot read this file.", "Check the brackets, and that each block has its end."),
    (r"invalid call to script|invalid use of script|number of output arguments unavailable", None,
     "The file is a script, not a function.", "Its first line of code must start with the word function."),
    (r"only square matrix arguments", "matrix-power", "In Octave, ^ is a matrix power.", "Write .^ to square each element."),
    (r"index \([_,]*0[_,]*\): out of bound", "zero-based-index", "Octave counts from 1, not 0.", "The first item is a(1)."),
    (r"^ZeroDivisionError", None, "It divides by zero.", "Check the divisor on the input shown, % and // included."),
    (r"^LinAlgError", None, "That matrix cannot be inverted.", "Check that it is square: which side is the transpose on?"),
    (r"^RecursionError|max_recursion_depth", None, "The function calls itself without end.", "Check which function you meant to call."),
    (r"^MemoryError|out of memory", None,
     f"It needs more than the {MEMORY_LIMIT >> 30} GB of memory allowed.", "Check the size of the arrays it makes."),
    (r"^EOFError|^grader:input", None, "It waits for the keyboard, but nobody is there to type.", "Take that call out of the function."),
    (r"^SystemExit|^grader:exit", None, "It ends the whole program.", "Use return to leave a function."),
    (r"^(FileNotFoundError|PermissionError|OSError)", None,
     "It uses a file, program or connection that is out of reach during grading.", "Work from the arguments alone."),
]  # fmt: skip


def explain(key: Key, attempt: Attempt, error: Failure) -> Finding:
    summary = f"{error.kind}: {error.text}"
    if error.kind == STOPPED:
        return Finding(
            None, f"It never returned: {error.text}.", "Take out whatever does that, and return the result."
        )
    called_wrongly = error.kind == "TypeError" and not error.file and "argument" in error.text
    if called_wrongly or f"{key.part.name}: function called with too many inputs" in error.text:
        return wrong_signature(key, f"It cannot be called with these {len(key.parameters)} arguments.")
    if any(re.search(rf"^NameError: name '{need}'", summary) for need in key.part.needs):
        name = error.text.split("'")[1]
        return Finding(
            "missing-import",
            "Unlike Octave, Python does not find other files by itself.",
            f"Add: from {name} import {name}",
        )
    if re.search(r"undefined in return list|some elements undefined", error.text) or _is_unset_output(
        key, error
    ):
        return Finding(
            "no-return",
            "A result is never given a value.",
            "Assign to each name on the left of the function line.",
        )
    for pattern, mistake, message, hint in EXPLANATIONS:
        if re.search(pattern, summary):
            on_every_input = all(
                call.error and re.search(pattern, f"{call.error.kind}: {call.error.text}")
                for call in attempt.calls
            )
            return Finding(mistake if on_every_input else None, message, hint)
    return Finding(
        None, "It stopped with an error.", "Make the call shown yourself, and print the values on that line."
    )


def _is_unset_output(key: Key, error: Failure) -> bool:
    return (
        error.kind == "Octave:undefined-function"
        and not error.line
        and any(f"'{n}'" in error.text for n in key.part.returns)
    )
