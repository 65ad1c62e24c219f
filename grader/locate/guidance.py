"""What the exercise can tell the search. A handout has no reference, and so tells less."""

from functools import cache

from grader.course.key import Definition
from grader.course.live import Live
from grader.examination import Examination
from grader.languages.dialect import dialect_of
from grader.locate import milestones
from grader.locate.bench import Bench, Program
from grader.locate.edits.code import Code, Facts, Guide
from grader.locate.edits.rules import rules_for
from grader.locate.milestones import Milestones
from grader.locate.reach import places_of_functions
from grader.values.showing import show


class Guidance:
    def __init__(self, definition: Definition, exam: Examination, topics: frozenset[str]) -> None:
        self._definition, self._exam = definition, exam
        self._rules, self._is_numerical = rules_for(dialect_of(exam.language), topics), "numbers" in topics
        self._places = places_of_functions(exam, definition)
        self._answers = {show(outputs[0]) for outputs in exam.key.expected}
        self._model: Code | None = None
        self._milestones = cache(self._find_milestones)

    def meet_reference(self, bench: Bench, program: Program, cases: list[int]) -> None:
        """Run the reference in the student's function's place, to see what its variables hold."""
        language, name, place = self._exam.language, self._exam.job.function, self._exam.place
        file = self._definition.course / "solutions" / self._definition.name / language.folder / name
        file = file.with_name(name + language.suffixes[0])
        if isinstance(self._definition, Live) and file.is_file() and not place.order:
            for function in self._rules.dialect.functions(file.name, file.read_text("utf-8-sig", "replace")):
                if function.name == name:
                    text = function.text.replace(name, place.function)
                    sorts = bench.watch((text, *program[1:]), cases, [])[0].sorts
                    self._model = Code(text, self._rules, Facts(sorts), Guide())

    def read(self, number: int, text: str, facts: Facts) -> Code:
        """The part's own function is number 0."""
        code = Code(text, self._rules, facts, Guide())
        answers = Milestones(list(self._exam.key.expected[facts.case]))
        unfinished = {name for name in code.results if facts.checksums.get(name, [0])[-1] not in answers}
        known, doubted = self._milestones(facts.case), {*code.parameters, *(() if number else unfinished)}
        right = {
            name: 1 if last in known else 0.5
            for name, (first, last) in facts.checksums.items()
            if name not in doubted and (first in known or last in known)
        }
        code.guide = Guide(None if number else self._model, right, self._answers, self._helpers(code))
        return code

    def right_values(self, facts: Facts) -> set[float]:
        """The checksums of the values that the reference has too."""
        known = self._milestones(facts.case)
        return {each for checksums in facts.checksums.values() for each in checksums if each in known}

    def _find_milestones(self, case: int) -> Milestones:
        """Small whole numbers are equal by chance too often, so only a numerical part has any."""
        if isinstance(self._definition, Live) and self._is_numerical and not self._exam.job.draws:
            return milestones.of_reference(
                self._definition, self._exam.job.function, self._exam.key.cases[case]
            )
        return Milestones([])

    def _helpers(self, code: Code) -> dict[str, str]:
        """The functions of the exercise that the student or the reference calls, or that the part needs."""
        called = {node.label for each in filter(None, (code, self._model)) for node in each.nodes}
        called |= {need.partition(".")[0] for need in self._exam.key.part.needs}
        return {
            place.function: ""
            if place.file == self._exam.place.file
            else self._rules.dialect.importing(place)
            for name, place in self._places.items()
            if name != self._exam.job.function and called & {name, place.function}
        }
