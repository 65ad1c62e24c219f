"""What the user's terminal can show."""

import os
import sys

ESCAPE_CODES = 0x0004  # ENABLE_VIRTUAL_TERMINAL_PROCESSING


def wants_color() -> bool:
    is_utf8 = (sys.stdout.encoding or "").lower().startswith("utf")
    return is_utf8 and not os.environ.get("NO_COLOR") and takes_escape_codes()


def takes_escape_codes() -> bool:
    """A Windows console prints them as they are until it is asked not to, and an old one refuses."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        console = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
        is_console = kernel.GetConsoleMode(console, ctypes.byref(mode))
        return bool(is_console and kernel.SetConsoleMode(console, mode.value | ESCAPE_CODES))
    return os.environ.get("TERM") != "dumb"
