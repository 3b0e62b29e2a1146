"""Writes that the system really refuses."""

import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="It needs prlimit or mount.")


@contextmanager
def files_limited(server, size):
    """The server can write to no file beyond this size. Any user may do this to their own."""
    import resource

    before = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, before)


def nearly_full(server):
    """There is room for a part of the next write."""
    return files_limited(server, (server.data / "sortie.db-wal").stat().st_size + 5000)


def unwritable(server):
    return files_limited(server, 0)


@contextmanager
def small_disk(folder):
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", folder]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("This user may not mount a disk.")
    try:
        yield
    finally:
        subprocess.run(["umount", folder], check=True)


@contextmanager
def filled(folder):
    with (folder / "filler").open("wb", buffering=0) as filler, suppress(OSError):
        while True:
            filler.write(bytes(4096))
    yield
    (folder / "filler").unlink()
