"""Gradescope's export: a folder for each submission, and one file that says whose each is."""

from collections import defaultdict
from collections.abc import Iterator

from grader.classroom.download.listing import Listing, Student
from grader.errors import GraderError

METADATA = "submission_metadata.yml"


def students(listing: Listing, claimed: set[str]) -> Iterator[Student]:
    if METADATA not in listing.names:
        return
    import yaml

    attempts = defaultdict(list)
    try:
        # The base loader makes only strings, lists and dicts, whatever Ruby types the file names.
        records = yaml.load(
            listing.text(listing.folder + METADATA), getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        )
        for name in [
            *records,
            *(name for name in listing.work if name not in records),
        ]:
            record = records.get(name, {})
            for person in record.get(":submitters") or [{}]:
                user = person.get(":sid") or person.get(":email") or name
                attempts[str(user)].append(
                    (record.get(":created_at", ""), name, str(person.get(":name", "")))
                )
    except (yaml.YAMLError, AttributeError, TypeError) as error:
        raise GraderError(f"{METADATA} cannot be read ({error}). Export the submissions again.") from error
    claimed.add(listing.folder + METADATA)
    for user, own in attempts.items():
        claimed.update(listing.folder + name for _, name, _ in own)
        when, name, person = max(own)
        sources = {listing.folder + name: name} if name in listing.names else {}
        attempt = f"{name}, {when[:19]} (attempt {len(own)} of {len(own)})"
        yield Student(user, person, sources, None, attempt, "Gradescope", when)
