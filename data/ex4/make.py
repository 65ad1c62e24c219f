"""Make exercise 4's data, which is exercise 3's under other names. Run `python make.py [FOLDER]`."""

import runpy
import sys
from pathlib import Path

here = Path(__file__).resolve().parent
make = runpy.run_path(str(here.parent / "ex3" / "make.py"))["make"]
make(Path(sys.argv[1]) if sys.argv[1:] else here, "ex4")
