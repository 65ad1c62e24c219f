"""The reader of tables of numbers."""

import random
import tracemalloc

import pytest
from helpers import write

from grader import GraderError
from grader.lesson import read_table

COLUMNS = ["population", "profit"]


def table(content):
    return read_table(write(".", {"data.txt": content}) / "data.txt", COLUMNS).tolist()


def test_a_table_reads_the_same_however_it_is_saved():
    chance = random.Random(3)
    for _ in range(300):
        numbers = [
            [round(chance.uniform(-30, 30), 4), chance.randrange(1, 9) + 0.25]
            for _ in range(chance.randint(1, 6))
        ]
        delimiter, quote = chance.choice([",", ", ", ";", "\t", "  ", "|"]), chance.choice(["", '"'])
        point = chance.choice(".,") if delimiter in (";", "\t") else "."
        lines = [delimiter.join(quote + str(n).replace(".", point) + quote for n in row) for row in numbers]
        lines.insert(chance.randint(0, len(lines)), chance.choice(["", delimiter, "# a remark, 1"]))
        heading = chance.choice(
            [[], ["Cities of 2026 and beyond", ""], [delimiter.join(["Population", "Profit"])], ["sep=;"]]
        )
        text = chance.choice(["", "\ufeff"]) + chance.choice(["\n", "\r\n", "\r"]).join(heading + lines)
        assert table(text) == numbers, text


def test_a_header_gives_the_order_of_the_columns():
    assert table("Profit,POPULATION\n1,2\n") == table(",profit,city,population\n0,1,Rome,2\n") == [[2, 1]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("1,2\n\n3,x\n", "line 3"),
        ("1,2\n3\n", "line 2"),
        ("1,2\n3,4,5\n", "line 2"),
        ("1,2\n3,nan\n", "line 2"),
        ("1,2\n3,1e999\n", "line 2"),
        ("1.2.3,4\n5,6\n", "line 1"),
        ("1,2\n#DIV/0!,4\n", "line 2"),
        ("n/a,4\n5,6\n", "line 1"),
        ("0,1\n5,6\n", "column numbers"),
        ("2,104;3\n1,600;3\n", "thousands"),
        ("2.104;3,5\n", "thousands"),
        ("population,profit\n", "no rows"),
        ("1,2\n".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_bad_or_unclear_table_is_refused_with_its_cause(content, cause):
    with pytest.raises(GraderError, match=cause):
        table(content)


def test_a_table_past_the_size_limit_is_refused():
    with pytest.raises(GraderError, match="larger than 20 MB"):
        table(b"1,2\n" * (6 << 20))


def test_a_table_takes_little_more_memory_than_its_numbers():
    rows = 20_000
    write(".", {"data.txt": "1,2\n" * rows})
    tracemalloc.start()
    try:
        numbers = read_table("data.txt", COLUMNS)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert numbers.shape == (rows, 2) and peak < 1.5 * numbers.nbytes
