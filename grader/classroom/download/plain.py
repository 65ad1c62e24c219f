"""A download that no platform made: a folder, zip, script or notebook for each student."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from os.path import splitext

from grader.classroom.download.listing import Listing, Student, squashed
from grader.errors import BadSubmission, GraderError
from grader.submission.unpacking import CODE, unpack

SAMPLE = 20  # entries that are looked into
FEW = 3

# What a teacher calls a class's folder, and what a student calls the pieces of one submission.
CLASS_NAME = re.compile(r"(?i).*(submissions|students|hand.?ins|downloads?|class|export)[\W\d_]*|late")
ASSIGNMENT_NAME = re.compile(r"(?i)(.*[\W_])?(ex|exercise|hw|homework|assignment|lab|week|section)[\W_]*\d.*")
PIECE_NAME = re.compile(
    r"(?i)(.*[\W_])?(old|new|final|draft|backup|copy|v\d+|(version|attempt|try|part).?\d*"
    r"|main|utils?|helpers?|tests?|src|code|data|lib|python|octave|matlab|notebooks?|solutions?)|.*\(\d+\)"
)


def students(listing: Listing, claimed: set[str]) -> Iterator[Student]:
    if _has_loose_parts(listing) and not any(_functions_in(listing, name) for name in listing.work):
        return  # this is one student's folder
    stems = {name: _stem(listing, name) for name in listing.work}
    uses = Counter(stems.values())
    for name, stem in stems.items():
        claimed.add(listing.folder + name)
        # Nothing says which of alice/ and alice.zip is the later, so each gets a row.
        yield Student(stem if uses[stem] == 1 else name, "", {listing.folder + name: name})


def is_class(inner: Listing) -> bool:
    """Whether a download's only folder holds the class, and not the work of a class of one."""
    names, own_name = inner.work, inner.folder.split("/")[-2]
    if not names or any(map(inner.is_course_word, inner.names)):
        return False
    if CLASS_NAME.fullmatch(own_name):
        return True
    stems = {_stem(inner, name) for name in names}
    if len(stems) == 1 or 2 * sum(bool(PIECE_NAME.fullmatch(stem)) for stem in stems) >= len(stems):
        return False
    # Students each answer the same parts, where the files of one student share the parts out.
    answers = Counter(function for name in names[:SAMPLE] for function in _functions_in(inner, name))
    is_shared_out = max(answers.values(), default=0) < 2 and len(names) <= SAMPLE
    are_files = all(name.lower().endswith(CODE) for name in names)
    if ASSIGNMENT_NAME.fullmatch(own_name) or inner.is_course_word(own_name):
        return not (is_shared_out and are_files and answers)
    if not is_shared_out and are_files and len(names) <= FEW:
        raise GraderError(
            f"{own_name} could be one student with several attempts, or a class with a file each. "
            f"For one student, give a folder that holds {own_name}.zip. For a class, give {own_name} itself."
        )
    return not is_shared_out


def _stem(listing: Listing, name: str) -> str:
    stem = name if listing.names[name] else splitext(name)[0].removesuffix(".tar")
    return unicodedata.normalize("NFC", stem)  # a Mac spells an accent as a character of its own


def _has_loose_parts(listing: Listing) -> bool:
    return any(name.endswith(CODE) and listing.is_course_word(name) for name in listing.names)


def _functions_in(listing: Listing, name: str) -> set[str]:
    """The exercise's functions that an entry seems to define."""
    defined: set[str] = set()
    with suppress(BadSubmission, OSError):
        for file, content in unpack(listing.tree.entries(listing.folder + name, name)).files.items():
            if file.endswith(CODE):
                found = re.findall(rb"\b(?:def|function)\b(?:[^=(\n]{0,200}=)? *(\w+)", content)
                defined.update(squashed(function.decode()) for function in found)
    return defined & set(listing.functions)
