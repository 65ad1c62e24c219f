"""What the commands remember of one another. Saving it is the last step of each."""

import json
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

from grader.errors import GraderError
from grader.files import write_whole


@dataclass
class Ledger:
    # The number of the change that is under way. A command that follows a killed one goes on with it.
    change: int = 1
    # By student: the scores in grades.csv, and all those that were ever put into a gradebook.
    published: dict[str, float | None] = field(default_factory=dict)
    uploaded: dict[str, list[float]] = field(default_factory=dict)
    # By file: the keys of what we wrote there. Any other content is a person's.
    written: dict[str, list[str]] = field(default_factory=dict)
    # The keys of grades.csv and adjustments.csv, as the last change left them.
    copies: dict[str, str] = field(default_factory=dict)
    # By adjustment: the work and the automatic score that it was made for.
    basis: dict[str, dict[str, Any]] = field(default_factory=dict)
    # By student: the work of those who were removed, and whom each stands for in Moodle's worksheet.
    removed: dict[str, str] = field(default_factory=dict)
    people: dict[str, list[dict[str, str]]] = field(default_factory=dict)
    has_teams: bool = False
    # The gradebook's column that was filled last, and the scores in gradebook.csv.
    column: str = ""
    in_gradebook: dict[str, float | None] = field(default_factory=dict)

    @classmethod
    def read(cls, path: Path) -> "Ledger":
        try:
            saved = json.loads(path.read_bytes())
            return cls(**{each.name: saved[each.name] for each in fields(cls) if each.name in saved})
        except (ValueError, TypeError):
            raise GraderError(f"{path} is damaged. Delete it; the marks are not in it.") from None

    def save(self, path: Path) -> None:
        write_whole(path, json.dumps(asdict(self)) + "\n")
