"""The processes that this one has started, and theirs. Only Linux lists them, in /proc."""

import os
from contextlib import suppress
from pathlib import Path

ARE_LISTED = Path("/proc/thread-self/children").exists()


def descendants(pid=None):
    found = set()
    with suppress(OSError):  # It has ended.
        for thread in Path(f"/proc/{pid or os.getpid()}/task").iterdir():
            with suppress(OSError):
                found.update(map(int, (thread / "children").read_text().split()))
    return found.union(*map(descendants, found))


def is_worker(pid):
    """False once it has ended, and for the tracker that Python starts beside spawned workers."""
    try:
        command = Path(f"/proc/{pid}/cmdline").read_bytes()  # A zombie's is empty.
    except OSError:
        return False
    return b"multiprocessing" in command and b"resource_tracker" not in command
