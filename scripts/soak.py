"""Kill servers under load again and again, and check that nothing is lost or done twice.

python -m scripts.soak [--kills 200] [--servers 1] [--no-fork]
"""

import argparse
import multiprocessing
import shutil
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path
from tempfile import mkdtemp

KILLS_PER_DATABASE = 20  # A check reads all that is stored, so each would cost more than the last.


def soak(kills: int, seed: int, fork: bool) -> Counter[str]:
    """Kills the server of one new database, which is kept if a check fails."""
    # Not at the top, since every forked server and worker runs this module again.
    from tests.drivers.kills import killed_under_load

    folder = Path(mkdtemp(prefix="sortie-soak-"))
    try:
        counts: Counter[str] = killed_under_load(folder, kills, seed=seed, fork=fork)
    except Exception as failure:
        failure.add_note(f"The server's data and errors are in {folder}")
        raise
    shutil.rmtree(folder)
    return counts


def soak_all(kills: int, servers: int, fork: bool) -> Counter[str]:
    counts, done = Counter[str](), 0
    # A process for each server, so that it can tell which workers are that server's.
    pool = ProcessPoolExecutor(servers, multiprocessing.get_context("spawn"))
    try:
        most = min(KILLS_PER_DATABASE, -(-kills // servers))
        shares = [min(most, kills - first) for first in range(0, kills, most)]
        runs = {pool.submit(soak, share, seed, fork): share for seed, share in enumerate(shares)}
        for run in as_completed(runs):
            counts.update(run.result())
            done += runs[run]
            print(f"{done} of {kills} kills", flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    return counts


def main() -> None:
    from tests.drivers.kills import Count, never_done

    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--servers", type=int, default=1, help="how many share the kills")
    parser.add_argument(
        "--no-fork", action="store_true", help="start each server as a host does, which is slow"
    )
    given, started = parser.parse_args(), time.monotonic()
    if min(given.kills, given.servers) < 1:
        parser.error("--kills and --servers must be at least 1")
    counts = soak_all(given.kills, given.servers, not given.no_fork and sys.platform != "win32")
    print(f"\nNothing was lost or done twice, in {time.monotonic() - started:.0f} s:")
    for kind in Count:
        print(f"{counts[kind]:>9,} {kind}")
    if missing := never_done(counts):
        sys.exit(f"But some things never happened, so try more kills: {', '.join(missing)}.")


if __name__ == "__main__":
    main()
