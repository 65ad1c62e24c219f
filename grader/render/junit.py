"""JUnit XML, for CI systems. An optional part that has not passed is skipped, so it fails no build."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from grader.render.text import origin, plain_explanation, status_of
from grader.result import Report


def render(report: Report) -> str:
    suites = Element("testsuites")
    suite = SubElement(suites, "testsuite", name=report.exercise, tests=str(len(report.parts)))
    for part in report.parts:
        case = SubElement(suite, "testcase", classname=report.exercise, name=part.name)
        if not part.passed:
            kind = "error" if part.status in ("error", "timeout") else "failure"
            outcome = SubElement(case, "skipped" if part.optional and report.max_score else kind)
            outcome.set("message", f"{status_of(part)}. {part.message}".strip())
            outcome.text = plain_explanation(part)
    for total, kind in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        suite.set(total, str(len(suite.findall(f"testcase/{kind}"))))
    SubElement(suite, "system-out").text = "\n".join([*report.notes, origin(report)])
    indent(suites)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(suites, "us-ascii").decode() + "\n"
