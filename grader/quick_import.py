"""Import NumPy and pyplot in less time. Nobody reads their docs here, and few plots are ever rendered."""

import inspect
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from typing import Any

# Modules that can wait until they are used, each with the names that its importers take from it.
# If a version of the library wants any other name, the module is simply imported.
NUMPY_CAN_WAIT = {"numpy._core._add_newdocs": "", "numpy._core._add_newdocs_scalars": "", "numpy._typing": ""}
PATHS_CAN_WAIT = {"bz2": "", "lzma": "", "urllib.parse": "quote_from_bytes"}
PYPLOT_CAN_WAIT = {
    "PIL": "Image PngImagePlugin features",
    "PIL.Image": "",
    "PIL.PngImagePlugin": "PngInfo",
    "matplotlib._afm": "",
    "matplotlib._fontconfig_pattern": "generate_fontconfig_pattern parse_fontconfig_pattern",
    "matplotlib.dviread": "Dvi",
    "matplotlib.mathtext": "MathTextParser",
    "matplotlib.style": "",
    "matplotlib.texmanager": "TexManager",
    "matplotlib.textpath": "TextPath TextToPath",
    "plistlib": "",
    "pyparsing": "",
}


def import_basics() -> None:
    """What the grader and each of its children need first."""
    with _put_off(NUMPY_CAN_WAIT) as waiting:
        replace(waiting["numpy._typing"], NDArray=list)  # for the annotations in numpy.linalg
        import_module("numpy")
    with _put_off(PATHS_CAN_WAIT):
        import_module("pathlib")
        import_module("shutil")


def import_pyplot() -> None:
    with _put_off(PYPLOT_CAN_WAIT) as waiting, _replaced(inspect, cleandoc=str):
        replace(waiting["pyparsing"], __version__="99")  # for a check that pip has made already
        fonts = waiting["matplotlib._fontconfig_pattern"]
        with _replaced(fonts, parse_fontconfig_pattern=str):  # with which it checks its own default fonts
            from matplotlib import artist, rcsetup
        replace(rcsetup, parse_fontconfig_pattern=fonts.parse_fontconfig_pattern)
        # These write tables of properties into docstrings.
        with _replaced(artist.ArtistInspector, get_setters=lambda _: [], get_aliases=lambda _: {}):
            import_module("matplotlib.pyplot").switch_backend("agg")


class Waiting:
    """Stands for a module, or for a name in one, and imports it on first use."""

    def __init__(self, path: str, names: str = "") -> None:
        vars(self).update({name: Waiting(f"{path}.{name}") for name in names.split()}, _path=path)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):  # which `import` asks of every module
            raise AttributeError(name)
        return getattr(self._real(), name)

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self._real()(*arguments, **options)

    def _real(self) -> Any:
        from pkgutil import resolve_name

        _stop_waiting()
        return resolve_name(self._path)


@contextmanager
def _put_off(modules: Mapping[str, str]) -> Iterator[dict[str, Any]]:
    waiting: dict[str, Any] = {path: Waiting(path, names) for path, names in modules.items()}
    # What a student has imported by now stays real, with all that is in it.
    real = {path for path in modules if path in sys.modules}
    placed = {path: each for path, each in waiting.items() if not real & {path, path.rpartition(".")[0]}}
    sys.modules.update(placed)
    try:
        yield waiting
    finally:
        _stop_waiting()
    for path, module in placed.items():  # as an import does, so that matplotlib.style is there
        package, _, name = path.rpartition(".")
        if package in sys.modules:
            vars(sys.modules[package]).setdefault(name, module)


def _stop_waiting() -> None:
    """From now on, an import gets the real module."""
    for path in NUMPY_CAN_WAIT | PATHS_CAN_WAIT | PYPLOT_CAN_WAIT:
        if isinstance(sys.modules.get(path), Waiting):
            del sys.modules[path]


def replace(owner: object, **attributes: object) -> None:
    for name, value in attributes.items():
        setattr(owner, name, value)


@contextmanager
def _replaced(owner: object, **attributes: object) -> Iterator[None]:
    before = {name: getattr(owner, name) for name in attributes}
    try:
        replace(owner, **attributes)
        yield
    finally:
        replace(owner, **before)
