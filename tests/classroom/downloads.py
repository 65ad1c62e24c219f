"""Downloads as each platform lays them out, and a quick exercise to grade them on."""

import json
from pathlib import Path

from helpers import RIGHT, WRONG_COST, rows, run, write, zipped

WHEN = "2026-10-01-09-30-00"
SEVENTY = RIGHT | WRONG_COST
NEGATED = "-prices * 0.2"  # as the tax, it is the mistake called wrong-sign
HOSTILE = "</pre></script><img src=x onerror=document.title=1><script>document.title=1</script>"


def folders(number, files):
    return {f"class/{number}/{name}": data for name, data in files.items()}


def zips(number, files):
    return {f"{number}.zip": zipped(files)}


def canvas(number, files):
    return {
        f"doe_jané_LATE_{number}_{900 + n}_{name.replace('.', '-2.')}": data
        for n, (name, data) in enumerate(files.items())
    }


def moodle(number, files, name=None):
    folder = f"{name or f'李 雷{number}'}_{number}_assignsubmission_file_"
    return {f"{folder}/{file}": data for file, data in files.items()}


def moodle_flat(number, files):
    return {f"Jane Doe_{number}_assignsubmission_file_{name}": data for name, data in files.items()}


def blackboard(number, files, when=WHEN):
    receipt = {f"Ex_1_{number}_attempt_{when}.txt": f"Name: Jane Doe ({number})\r\nAssignment: Ex_1\r\n"}
    return receipt | {f"Ex_1_{number}_attempt_{when}_{name}": data for name, data in files.items()}


def gradescope(number, files):
    return {f"export/submission_{number}0/{name}": data for name, data in files.items()}


def metadata(*submissions):
    entry = "submission_{}:\n  :submitters:\n{}  :created_at: 2026-10-0{} 06:58:05.746365000 Z\n"
    person = "  - :name: Jane Doe\n    :sid: '{}'\n"
    return {
        "export/submission_metadata.yml": "".join(
            entry.format(key, "".join(map(person.format, ids)), day) for key, ids, day in submissions
        )
    }


def as_download(files, name="download.zip"):
    return write(".", {name: zipped(files)}) / name


def format_1_download():
    """What the release that wrote tests/stored/class-format-1 was given."""
    return (
        moodle(1, RIGHT, "Zoë Roe")
        | moodle(2, SEVENTY, "Al Poe")
        | moodle(3, {"work.zip": "PK\3\4"}, "Bo Moe")
        | moodle(4, {"essay.pdf": ""}, "=Cy")
    )


def succeed(*arguments, status=0, **options):
    done = run(*arguments, **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


def refused(*arguments):
    done = run(*arguments)
    assert done.returncode == 2, done.stdout + done.stderr
    return done.stderr


def table(out="out"):
    return {row["student"]: row for row in rows(f"{out}/grades.csv")}


def scores(out="out"):
    return {student: row["score"] for student, row in table(out).items()}


def graded(source, *options, status=0):
    succeed("class", "ex1", source, "--out", "out", *options, status=status)
    return table()


def result(student, out="out"):
    return json.loads(Path(out, "results", f"{student}.json").read_text("utf-8"))


def page(student, out="out"):
    return Path(out, "feedback", f"{student}.html").read_text("utf-8")


def retype(path, old, new):
    """Edit a file as a person would."""
    content = Path(path).read_bytes()
    assert old.encode() in content
    Path(path).write_bytes(content.replace(old.encode(), new.encode(), 1))


def tax_course(rate=0.2, name="tax"):
    """Two parts and no plot: `due` is worth 60 and reads the course's data, and `gross` is worth 40."""
    files = {
        f"data/{name}/rate.txt": str(rate),
        f"exercises/{name}/due.py": "def due(prices):\n    raise NotImplementedError\n",
        f"exercises/{name}/gross.py": "def gross(prices):\n    raise NotImplementedError\n",
        f"solutions/{name}/due.py": "from pathlib import Path\n\ndef due(prices):\n"
        f"    return prices * float((Path(__file__).parents[2] / 'data/{name}/rate.txt').read_text())\n",
        f"solutions/{name}/gross.py": "def gross(prices):\n    return prices.sum()\n",
        f"solutions/{name}/exercise.py": "from grader import Exercise, Part\n\n"
        "def cases(rng):\n    return [(rng.uniform(1, 9, n),) for n in (3, 5, 8)]\n\n"
        "exercise = Exercise('Tax', parts=[\n"
        "    Part('due', returns=['tax'], points=60, example=([10, 25],), cases=cases),\n"
        "    Part('gross', returns=['sum'], points=40, example=([10, 25],)),\n])\n",
    }
    return write("course", files)


def tax(due="prices * 0.2", gross="prices.sum()"):
    return {"work.py": f"def due(prices):\n    return {due}\n\n\ndef gross(prices):\n    return {gross}\n"}


def grade_tax(source="class", *options, name="tax", out="out", **expected):
    return succeed("class", name, source, "--out", out, "--course", "course", *options, **expected)
