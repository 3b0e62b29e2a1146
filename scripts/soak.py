"""Kill servers under load again and again, and check that all they acknowledged is still there.

python -m scripts.soak [--kills 200] [--servers 1]
"""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.drivers.kills import killed_under_load


def soak(kills: int) -> int:
    """How many writes one server acknowledged. Any loss raises."""
    writes = 0
    with TemporaryDirectory(prefix="sortie-soak-") as folder:
        for acknowledged in killed_under_load(Path(folder), kills):
            writes += acknowledged
            print(".", end="", flush=True)
    return writes


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--servers", type=int, default=1, help="how many share the kills")
    given, started = parser.parse_args(), time.monotonic()
    shares = [len(range(first, given.kills, given.servers)) for first in range(given.servers)]
    with ThreadPoolExecutor(given.servers) as threads:
        writes = sum(threads.map(soak, shares))
    seconds = time.monotonic() - started
    print(f"\n{given.kills} kills in {seconds:.0f} s: all {writes} acknowledged writes were kept.")


if __name__ == "__main__":
    main()
