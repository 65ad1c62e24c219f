"""Gradescope's results.json. Every field asks for plain text, because its default renders HTML."""

import json

from grader.render.text import next_step, origin, plain_explanation, status_of
from grader.result import Report, printable

AS_TEXT = {"output_format": "text", "test_output_format": "text", "test_name_format": "text"}


def render(report: Report) -> str:
    tests = [
        {
            "name": f"{part.name} (optional)" if part.optional else part.name,
            "score": part.score,
            "max_score": part.max_score,
            "status": "passed" if part.passed else "failed",
            "output": "\n".join([status_of(part), plain_explanation(part)]).rstrip(),
        }
        for part in report.parts
    ]
    output = "\n".join(
        [*report.notes, f"Next: {next_step(report._replace(folder=''))}", f"({origin(report)})"]
    )
    return json.dumps({"score": report.score, "output": output, **AS_TEXT, "tests": tests}) + "\n"


def not_graded(reason: str) -> str:
    """Gradescope insists on a score, so the text has to say that this one is not a mark."""
    output = (
        f"Not graded: {printable(reason)}\nThe 0 shown is not a mark. Submit again, or tell your instructor."
    )
    return json.dumps({"score": 0, "output": output, **AS_TEXT, "extra_data": {"graded": False}}) + "\n"
