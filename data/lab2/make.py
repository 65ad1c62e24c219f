"""Make lab 2's data, which is exercise 2's. Run `python make.py [FOLDER]`."""

import runpy
import sys
from pathlib import Path

here = Path(__file__).resolve().parent
sys.argv[1:] = sys.argv[1:] or [str(here)]
runpy.run_path(str(here.parent / "ex2" / "make.py"))
