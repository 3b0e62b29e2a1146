"""What a server spends on battles by post that are all waiting for somebody."""

import time
from pathlib import Path

from benchmarks.markdown import print_table
from benchmarks.servers import data_folder, sortie
from benchmarks.skirmish import USUAL

BATTLES = 1000
IDLE_SECONDS = 125  # The scheduler looks at the time once a minute.
SETTLING_SECONDS = 15  # for the backup that follows a start


def main(battles: int = BATTLES, seconds: float = IDLE_SECONDS) -> None:
    rows = []
    for count in 0, battles:
        with data_folder() as data:
            _put_to_sleep(data, count)
            rows.append([f"{count:,}", *_idle(data, seconds)])
    heads = ["sleeping battles", "serving after", f"CPU in {seconds:.0f} s", "memory"]
    print_table(heads, *rows)


def _put_to_sleep(data: Path, count: int) -> None:
    """Each has a campaign of its own, and a player who has a day to take their turn."""
    with sortie(data) as server:
        for _ in range(count):
            table = server.table(USUAL)
            command = {"id": "pace", "do": "pace", "pace": "post"}
            path = f"/api/battles/{table['battle']}/commands"
            assert server.post(path, command, table["tokens"][0])["awaited"][0]["due"]


def _idle(data: Path, seconds: float) -> list[str]:
    started = time.perf_counter()
    with sortie(data) as server:
        serving = time.perf_counter() - started
        time.sleep(min(SETTLING_SECONDS, seconds))
        before = server.cpu_seconds
        time.sleep(seconds)
        spent = server.cpu_seconds - before
        return [f"{serving:.1f} s", f"{spent:.2f} s", f"{server.megabytes():.0f} MB"]
