"""A class's download, folder or zip alike, read one student at a time."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from grader.errors import GraderError
from grader.submission.entries import Entry, file_entry, folder_entries, path_of, zip_entries


class FolderTree:
    def __init__(self, root: Path, ignored: Path) -> None:
        self._root, self._ignored = root.resolve(), ignored.resolve()

    def list(self, folder: str) -> dict[str, bool]:
        """The names in a folder, and whether each is a folder too."""
        paths = sorted((self._root / folder).iterdir())
        return {path.name: path.is_dir() for path in paths if path != self._ignored}

    def entries(self, path: str, name: str) -> Iterable[Entry]:
        """The file at `path` as `name`, or all that is in the folder at `path`."""
        found = self._root / path
        if found.is_dir():
            return folder_entries(found)
        return [file_entry(found, name)] if found.is_file() else []


class ZipTree:
    def __init__(self, path: Path) -> None:
        try:
            archive = ZipFile(path)
        except (BadZipFile, ValueError, NotImplementedError) as error:
            raise GraderError(
                f"{path} is not a folder or a sound zip ({error}). Download it again."
            ) from error
        self._files = {entry.name: entry for entry in zip_entries(archive)}
        self._folders: dict[str, dict[str, bool]] = defaultdict(dict)
        for member in map(path_of, archive.infolist()):
            steps = member.split("/")
            for depth, step in enumerate(filter(None, steps[:50])):
                self._folders["/".join(steps[:depth])][step] = depth < len(steps) - 1

    def list(self, folder: str) -> dict[str, bool]:
        return dict(sorted(self._folders.get(folder.rstrip("/"), {}).items()))

    def entries(self, path: str, name: str) -> Iterable[Entry]:
        return [self._files[path]._replace(name=name)] if path in self._files else self._below(path, "")

    def _below(self, path: str, prefix: str) -> Iterable[Entry]:
        for name, is_folder in self.list(path).items():
            if is_folder:
                yield from self._below(f"{path}/{name}", f"{prefix}{name}/")
            elif entry := self._files.get(f"{path}/{name}"):
                yield entry._replace(name=prefix + name)


Tree = FolderTree | ZipTree


def open_tree(path: Path, ignored: Path) -> Tree:
    return FolderTree(path, ignored) if path.is_dir() else ZipTree(path)
