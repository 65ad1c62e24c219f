import json

from grader.result import Report


def render(report: Report) -> str:
    return json.dumps(report.as_dict()) + "\n"
