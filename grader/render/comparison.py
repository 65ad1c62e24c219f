"""The report of `grade compare`."""

import json

from grader.render.text import INDENT, table
from grader.result import SCHEMA, Agreement


def as_text(exercise: str, seed: int, agreements: list[Agreement]) -> str:
    width = max(len(agreement.name) for agreement in agreements)
    lines = [f"  {'part':<{width}}  cases  largest relative difference"]
    for name, status, cases, largest, details in agreements:
        gap = "-" if largest is None else f"{largest:.1e}"
        lines.append(f"  {name:<{width}}  {cases:>5}  {gap:<8} {status.replace('_', ' ')}")
        lines += (INDENT + row for row in table(details))
    apart = [agreement.name for agreement in agreements if agreement.status == "disagrees"]
    outcome = f"disagree on {', '.join(apart)}" if apart else "agree on every part compared"
    return "\n".join([*lines, "", f"{exercise}: Python and Octave {outcome}.  (seed {seed})"])


def as_json(exercise: str, seed: int, agreements: list[Agreement]) -> str:
    agree = all(agreement.status != "disagrees" for agreement in agreements)
    parts = [agreement._asdict() for agreement in agreements]
    return json.dumps({"schema": SCHEMA, "exercise": exercise, "seed": seed, "agree": agree, "parts": parts})
