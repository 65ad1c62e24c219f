"""What Windows has in place of process groups and signals."""

import ctypes
import sys
from functools import cache

CTRL_C_EXIT = 0xC000013A  # also for Ctrl-Break, and for closing the console
FIRST_CRASH = 0xC0000000  # exit statuses from here up are the system's, not the program's

_EXTENDED_LIMITS, _KILL_ON_CLOSE = 9, 0x2000
_SET_QUOTA_AND_TERMINATE = 0x0101


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with only the field that we set named."""

    _fields_ = [
        ("times", ctypes.c_int64 * 2),
        ("flags", ctypes.c_uint32),
        ("sizes", ctypes.c_size_t * 2),
        ("processes", ctypes.c_uint32),
        ("affinity", ctypes.c_size_t),
        ("classes", ctypes.c_uint32 * 2),
        ("counters", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
    ]


if sys.platform == "win32":
    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = ctypes.c_void_p

    def end_with_us(pid: int) -> None:
        """Have Windows kill a child and all that it starts when this process ends, however it ends."""
        process = ctypes.c_void_p(_kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, pid))
        _kernel.AssignProcessToJobObject(_job(), process)
        _kernel.CloseHandle(process)

    @cache
    def _job() -> ctypes.c_void_p:
        job, limits = ctypes.c_void_p(_kernel.CreateJobObjectW(None, None)), _Limits(flags=_KILL_ON_CLOSE)
        _kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits))
        return job
