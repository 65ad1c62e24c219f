"""What is asked of every data file before it is read."""

from pathlib import Path

from grader.errors import GraderError

SIZE_LIMIT = 50 << 20


def data_file(path: str | Path, size_limit: int = SIZE_LIMIT) -> Path:
    path = Path(path)
    if not path.is_file():
        raise GraderError(f"{path} does not exist. Give the folder that holds it with --data.")
    if path.stat().st_size > size_limit:
        raise GraderError(f"{path} is larger than {size_limit >> 20} MB. Use a smaller data set.")
    return path
