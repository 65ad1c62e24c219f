"""Run a command in this console. `in_a_console.py FILE COMMAND...` presses Ctrl-C once FILE exists.

Writes the command's exit status and the console's mode to outcome.json.
"""

import ctypes
import json
import msvcrt
import signal
import subprocess
import sys
import time
from pathlib import Path

kernel = ctypes.windll.kernel32
kernel.SetConsoleCtrlHandler(None, False)  # in case our parent was started with Ctrl-C turned off
signal.signal(signal.SIGINT, lambda *_: None)
with open("CONOUT$", "wb", buffering=0) as screen:
    console, mode = ctypes.c_void_p(msvcrt.get_osfhandle(screen.fileno())), ctypes.c_ulong()
    kernel.SetConsoleMode(console, 3)  # as cmd.exe leaves it: escape codes are off
    command = subprocess.Popen(sys.argv[2:], stdin=subprocess.DEVNULL, stdout=screen, stderr=screen)
    while command.poll() is None and not Path(sys.argv[1]).exists():
        time.sleep(0.05)
    if command.poll() is None:
        kernel.GenerateConsoleCtrlEvent(signal.CTRL_C_EVENT, 0)
    command.wait()
    kernel.GetConsoleMode(console, ctypes.byref(mode))
Path("outcome.json").write_text(json.dumps({"status": command.returncode, "mode": mode.value}))
