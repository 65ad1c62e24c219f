"""Contents that are kept under their own digest. Nothing here is ever changed or removed."""

import hashlib
from pathlib import Path

from grader.errors import GraderError
from grader.files import write_whole


class Store:
    """A file that many students hand in, such as a data set, is kept once."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def put(self, content: bytes) -> str:
        key = key_of(content)
        if not self.has(key, len(content)):
            write_whole(self.folder / key, content)
        return key

    def has(self, key: str, size: int | None = None) -> bool:
        path = self.folder / key
        return path.is_file() and size in (None, path.stat().st_size)

    def get(self, key: str) -> bytes:
        content = (self.folder / key).read_bytes() if key.isalnum() and self.has(key) else None
        if content is None or key_of(content) != key:
            raise GraderError(f"A file in {self.folder} is missing or damaged. Grade the download again.")
        return content


def key_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]
