"""The commands of run.py."""

import ctypes
import os
import signal
import struct
import subprocess
import sys
from typing import NoReturn

from scripts.installation import PYTHON, ROOT, install_browser, install_packages


def launch(arguments: list[str], usage: str) -> None:
    try:
        match arguments:
            case ["serve", *flags]:
                install_packages("runtime")
                _become_python("-P", "-m", "app", "serve", *flags)
            case ["test", *flags]:
                install_packages("dev")
                install_browser()
                os.chdir(ROOT)
                # Or each of the many processes that the tests start would compile Sortie again.
                os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
                _become_python("-m", "pytest", "-n", "auto", *flags)
            case ["install"]:
                install_packages("dev")
                install_browser()
            case ["-h" | "--help"]:
                print(usage.strip())
            case _:
                sys.exit(usage.strip())
    except KeyboardInterrupt:
        sys.exit(130)


def _become_python(*arguments: str) -> NoReturn:
    """Give way to .venv's Python, so that whatever stops this process stops that one."""
    command = [str(PYTHON), *arguments]
    if sys.platform == "win32":
        # Windows has no real exec. Ctrl+C reaches the child too, so we only wait for it.
        _take_children_along()
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    else:
        os.execv(PYTHON, command)


if sys.platform == "win32":

    def _take_children_along() -> None:
        """Join a job that Windows ends, with all that is in it, however this process ends."""
        extended_limit_information, kill_on_job_close = 9, 0x2000
        limits = ctypes.create_string_buffer(144 if sys.maxsize > 2**32 else 112)
        struct.pack_into("I", limits, 16, kill_on_job_close)  # LimitFlags; the rest stays zero.
        kernel = ctypes.WinDLL("kernel32")
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        kernel.SetInformationJobObject(job, extended_limit_information, limits, len(limits))
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(kernel.GetCurrentProcess()))
