"""What tools leave among a student's files. It is not read, and counts towards no limit."""

import re
from collections.abc import Callable, Sequence

LITTER = {"__MACOSX", "__pycache__", "node_modules", "site-packages", "Thumbs.db", "desktop.ini"}

# Any one of these shows that a folder is a Python environment.
SIGNS = ("pyvenv.cfg", "bin/activate", "bin/activate_this.py", "Scripts/activate.bat", "Scripts/activate")
CONDA_SIGN = "conda-meta"

_INSTALLED = re.compile(
    r"pyvenv\.cfg|lib(64)?|lib(64)?/(python|pypy).*|(bin|Scripts|Lib|[Ii]nclude|share|etc|man|local|tcl)(/.*)?"
)
_INSTALLED_BY_CONDA = re.compile(
    r"(conda-meta|condabin|lib|libs|libexec|Library|DLLs|Tools|pkgs|envs|sbin|ssl|compiler_compat|\w+-conda.*)"
    r"(/.*)?|[^/]+\.(dll|exe|pdb)"
)


def is_litter(name: str) -> bool:
    return name.startswith(".") or name in LITTER


def is_installed(steps: Sequence[str], exists: Callable[[str], bool]) -> bool:
    """Whether a file is an environment's own. The rest of that folder is kept: work is often saved there."""
    for depth in range(len(steps)):
        folder, rest = "".join(f"{step}/" for step in steps[:depth]), "/".join(steps[depth:])
        is_usual = _INSTALLED.fullmatch(rest)
        if is_usual and (f"/{folder}".endswith("/venv/") or any(exists(folder + sign) for sign in SIGNS)):
            return True
        if (is_usual or _INSTALLED_BY_CONDA.fullmatch(rest)) and exists(folder + CONDA_SIGN):
            return True
    return False
