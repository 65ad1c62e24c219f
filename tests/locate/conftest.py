import pytest

from grader.judge import grading


@pytest.fixture(autouse=True)
def faults_of_the_search_are_seen(monkeypatch):
    monkeypatch.setattr(grading, "NEVER_COST_A_MARK", [])
