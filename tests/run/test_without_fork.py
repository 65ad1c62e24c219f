"""What differs on macOS and Windows, as far as Linux can show it."""

import json
from pathlib import Path

import pytest
from helpers import RIGHT, WRONG_COST, parts, start, wait_for, warm_up_that_first, write

from grader.cli import watch

SLOW_PYPLOT = """
import sys, time
def slowly(event, arguments):
    if event == "import" and arguments[0] == "matplotlib.pyplot":
        time.sleep(1.5)
sys.addaudithook(slowly)
"""


@pytest.mark.parametrize("mode", ["afresh", "fork"])
@pytest.mark.parametrize(("then", "status"), [("", "passed"), ("while True: pass", "timeout")])
@pytest.mark.slow
def test_loading_pyplot_does_not_count_against_a_part_that_need_not_draw(mode, then, status):
    env = {"GRADE_START": mode, "PYTHONPATH": str(write("slow", {"sitecustomize.py": SLOW_PYPLOT}).resolve())}
    work = write("work", warm_up_that_first(f"import matplotlib.pyplot\n{then}"))
    got = parts("ex1", work, "--part", "warmUpExercise", "--timeout", 1, env=env)
    assert got["warmUpExercise"]["status"] == status


def test_watch_has_its_next_children_ready():
    folder, file = write("work", RIGHT | WRONG_COST), Path("report.json")
    watcher = start(
        "ex1", folder, "--watch", "--format", "json", "--output", file, env={"GRADE_START": "afresh"}
    )
    try:
        assert any("Watching" in line for line in watcher.stderr)
        ready = watcher.children()
        write(folder, warm_up_that_first(f"assert os.getpid() in {[child.pid for child in ready]}"))
        wait_for(lambda: json.loads(file.read_text())["score"] == 100)
    finally:
        watcher.terminate()
        watcher.communicate(timeout=60)


def test_watch_sees_a_save_that_is_reported_in_another_letter_case(monkeypatch):
    folder, seen = write("work", WRONG_COST), []

    def as_macos_would(_, watch_filter, **__):
        yield set()
        write(folder, RIGHT)
        on_disk = str(Path("Work/computeCost.py").resolve())
        yield {on_disk} if watch_filter(None, on_disk) else set()

    monkeypatch.setattr(watch, "watch", as_macos_would)
    with pytest.raises(KeyboardInterrupt):
        watch.on_every_save(folder, lambda: seen.append(len(list(folder.iterdir()))), lambda: None, None)
    assert seen == [1, len(RIGHT)]
