"""The container recipe's own commands, run with no container engine."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from downloads import SEVENTY, scores
from helpers import REPO, RIGHT, needs_linux, write

pytestmark = [needs_linux, pytest.mark.slow]


def test_the_recipe_grades_with_no_network_and_read_only_submissions(tmp_path):
    if subprocess.run(["unshare", "-rmn", "true"]).returncode:
        pytest.skip("needs user namespaces")
    image = tmp_path / "image"
    recipe = re.sub(r"(?<!\w)/(source|venv|class)\b", rf"{image}/\1", (REPO / "Dockerfile").read_text())
    for sources, target in re.findall(r"^COPY (.*) (\S+)$", recipe, re.MULTILINE):
        Path(target if target.endswith("/") else Path(target).parent).mkdir(parents=True, exist_ok=True)
        subprocess.run(["cp", "-r", *sources.split(), target], cwd=REPO, check=True)
    install = re.findall(r"^RUN (.*)", recipe, re.MULTILINE)[-1].replace("python3", sys.executable)
    subprocess.run(install, shell=True, check=True)
    shutil.rmtree(image / "source")

    write("submissions/ann", RIGHT), write("submissions/bob", SEVENTY), write("marks", {})
    manual = (REPO / "docs/laptops.md").read_text().replace("\\\n", "").replace("$PWD", str(tmp_path))
    words = shlex.split(re.search(r"^docker run .*", manual, re.MULTILINE)[0])
    assert words[words.index("--network") + 1] == "none"
    steps = []
    for volume in (words[n + 1] for n, word in enumerate(words) if word == "-v"):
        source, target, mode = [*volume.split(":"), "rw"][:3]
        steps.append(f"mount --bind -o {mode} {source} {write(f'{image}{target}', {})}")
    program, folder = re.search(r'ENTRYPOINT \["(.*)"\]', recipe)[1], re.search(r"WORKDIR (.*)", recipe)[1]
    steps += [
        f"cd {folder}",
        "! touch submissions/new",
        shlex.join([program, *words[words.index("grader") + 1 :]]),
    ]
    subprocess.run(["unshare", "-rmn", "sh", "-c", " && ".join(steps)], check=True)
    assert scores("marks") == {"ann": "100", "bob": "70"}
