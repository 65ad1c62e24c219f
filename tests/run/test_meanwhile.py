"""The reference works out its answers while the child runs. The child's limits hold all the same."""

import pytest
from helpers import graded, write_course

# It keeps the interpreter busy, so that the child's long reply is read slowly.
SLOW = """
import time
import numpy as np

def f():
    end = time.monotonic() + 1.5
    while time.monotonic() < end:
        pass
    return np.ones(100_000)
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "status", "message"),
    [
        ("pass", "passed", ""),
        ("end = time.process_time() + 0.9\n    while time.process_time() < end: pass", "timeout", "0.3 s"),
        (
            "[open(f'{n}', 'wb').write(bytes(15 << 20)) for n in range(15)]"
            "; time.sleep(0.2); [os.remove(f'{n}') for n in range(15)]",
            "error",
            "too much to disk",
        ),
    ],
    ids=["quick", "too slow", "too much on disk for a moment"],
)
def test_a_slow_reference_changes_no_verdict(first, status, message, runner):
    course = write_course(
        f"Part('f', ['x'], points=1, timeout={5 if status == 'error' else 0.3})", {"f.py": SLOW}
    )
    code = f"import os, time\nimport numpy as np\ndef f():\n    {first}\n    return np.ones(100_000)"
    result = graded(runner, course, {"f.py": code})["f"]
    assert result.status == status and message in result.message
