"""How long one table's commands wait while another campaign does something slow.

`python -m benchmarks.stalls 0.1` runs it at a tenth of the size.
"""

import multiprocessing
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from itertools import islice
from math import ceil
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import median

import httpx
from websockets.sync.client import connect

from app.store.folder import DataFolder
from app.web.incoming.cookies import seat_cookie
from benchmarks import large_campaigns as large
from benchmarks.markdown import ms, print_table
from benchmarks.servers import HOST_KEY, Server, data_folder, sortie
from benchmarks.skirmish import USUAL, Json, Skirmish

LEAST_SECONDS = 5  # A load that is shorter is repeated.
PAUSE = 0.01  # seconds between the other table's commands

Load = Callable[[], object]


def main(scale: float = 1) -> None:
    def sized(size: int) -> int:
        return ceil(size * scale)

    rows = []
    with data_folder() as data, sortie(data) as server, _other_table(server) as other_table:
        long, many = server.table(USUAL), server.table(USUAL)
        large.add_battles(server, long, USUAL, sized(10), steps=sized(200))
        large.add_battles(server, many, Skirmish(units=2), sized(520), steps=0)
        large.add_notes(data, many, sized(5000))
        archive = large.archive_with_chat(server, server.table(USUAL), sized(100_000))
        huge_game = Skirmish(units=2 * sized(250), width=150, height=60)
        huge, crowded, full = server.table(huge_game), server.table(USUAL), server.table(USUAL)
        large.add_pilots_and_machines(data, full, sized(5000))
        huge_commands = large.commands(server, huge, huge_game)
        get = partial(_get, server)
        loads: dict[str, Load] = {
            "nothing": partial(time.sleep, 0.1),
            "Export is reloaded six times": partial(_reload, server, long, "/c/{campaign}/export"),
            "Check for damage is, likewise": partial(_reload, server, long, "/c/{campaign}/rescue"),
            "one report is opened 40 times": partial(get, long, "/b/{battle}/report", times=40),
            "100,000 chat lines are imported": partial(_import, server, archive),
            "60 tabs open, and then one more": partial(_open_tabs, server, crowded, sized(60) + 1),
            "a page of 500 units opens": partial(_open_battle, server, huge),
            "their battle is played": partial(_play_watched, server, huge, huge_commands),
            "5,000 pilots and machines are browsed": partial(_browse, server, full),
            "a journal of 5,000 notes opens": partial(get, many, "/c/{campaign}/journal"),
            "the list of 520 battles opens": partial(get, many, "/c/{campaign}/battles"),
            "their dice record opens": partial(get, many, "/c/{campaign}/dice"),
        }
        for name, load in loads.items():
            rows.append([name, *_waits_during(load, other_table, LEAST_SECONDS * scale)])
        erase = partial(_erase, server, data, _deleted(server, _import(server, archive)))
        rows.append(["100,000 chat lines are erased", *_waits_during(erase, other_table, 0)])
    heads = ["another campaign's command, while", "commands", "median", "p99", "slowest"]
    print_table([*heads, "the load took"], *rows)


@contextmanager
def _other_table(server: Server) -> Iterator[Connection]:
    """It plays in its own process, or it would also wait for the threads that make the load."""
    ours, theirs = multiprocessing.Pipe()
    arguments = server.pid, server.port, server.table(USUAL), theirs
    process = multiprocessing.get_context("spawn").Process(target=_play, args=arguments)
    with theirs:
        process.start()
    try:
        ours.recv()
        yield ours
    finally:
        process.kill()
        process.join()


def _play(pid: int, port: int, table: Json, pipe: Connection) -> None:
    """Plays from each message until the next, and then sends how long its commands took."""
    http = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60)
    commands = large.commands(Server(pid, port, http), table, USUAL)
    pipe.send("ready")
    while pipe.recv():
        waits = [next(commands)]
        while not pipe.poll(PAUSE):
            waits.append(next(commands))
        pipe.recv()
        pipe.send(waits)


def _waits_during(load: Load, other_table: Connection, seconds: float) -> list[str]:
    took = list[float]()
    other_table.send("play")
    while not took or sum(took) < seconds:
        start = time.perf_counter()
        load()
        took.append(time.perf_counter() - start)
    other_table.send("stop")
    waits = sorted(other_table.recv())
    figures = median(waits), waits[ceil(0.99 * len(waits)) - 1], waits[-1], 1000 * median(took)
    return [str(len(waits)), *map(ms, figures)]


def _cookie(table: Json, seat: int = 0) -> dict[str, str]:
    return {"Cookie": f"{table['cookie']}={table['tokens'][seat]}"}


def _get(server: Server, table: Json, path: str, times: int = 1) -> None:
    def get(_: int) -> None:
        server.http.get(path.format(**table), headers=_cookie(table)).raise_for_status()

    with ThreadPoolExecutor(times) as threads:
        list(threads.map(get, range(times)))


def _reload(server: Server, table: Json, path: str) -> None:
    """Five requests are given up, and the sixth is waited for."""
    for _ in range(5):
        with suppress(httpx.ReadTimeout):
            server.http.get(path.format(**table), headers=_cookie(table), timeout=0.2)
    _get(server, table, path)


def _import(server: Server, archive: bytes) -> Json:
    host = {"Authorization": f"Bearer {HOST_KEY}"}
    address = "/api/campaigns/import"
    answer = server.http.post(address, content=archive, headers=host, timeout=None)
    imported: Json = answer.raise_for_status().json()
    return imported


def _deleted(server: Server, imported: Json) -> str:
    campaign: str = imported["id"]
    gm = {"Cookie": f"{seat_cookie(campaign)}={imported['token']}"}
    assert server.http.post(f"/c/{campaign}/deletion", headers=gm).is_redirect
    return campaign


def _erase(server: Server, data: Path, campaign: str) -> None:
    """Waits until its last row has gone, which may be after the answer."""
    server.http.get(f"/host/{HOST_KEY}")
    assert server.http.post(f"/c/{campaign}/erasure").is_redirect
    with closing(sqlite3.connect(DataFolder(data).database)) as database:
        while database.execute("SELECT 1 FROM campaign WHERE id = ?", [campaign]).fetchall():
            time.sleep(0.1)


def _open_tab(server: Server, table: Json, seat: int, query: str, tabs: ExitStack) -> None:
    address = f"ws://127.0.0.1:{server.port}/c/{table['campaign']}/socket{query}"
    headers = _cookie(table, seat)
    tab = connect(address, additional_headers=headers, proxy=None, max_size=None, max_queue=None)
    tabs.enter_context(tab).recv()


def _open_tabs(server: Server, table: Json, number: int) -> None:
    """Each is a new member's, so that every arrival is news to all the others."""
    while len(table["tokens"]) < number:
        joined = server.post(f"/api/invites/{table['invite']}/join", {"name": "Guest"})
        table["tokens"].append(joined["token"])
    with ExitStack() as tabs:
        for seat in range(number):
            _open_tab(server, table, seat, f"?battle={table['battle']}" if seat % 2 else "", tabs)


def _open_battle(server: Server, table: Json) -> None:
    _get(server, table, "/b/{battle}")
    _get(server, table, "/b/{battle}/roster")
    with ExitStack() as tabs:
        _open_tab(server, table, 0, f"?battle={table['battle']}", tabs)


def _play_watched(server: Server, table: Json, commands: Iterator[float]) -> None:
    """Ten commands, while five members have the battle open and another has the home page."""
    with ExitStack() as tabs:
        for seat in range(6):
            _open_tab(server, table, seat, f"?battle={table['battle']}" if seat < 5 else "", tabs)
        for _ in islice(commands, 10):
            time.sleep(0.2)


def _browse(server: Server, table: Json) -> None:
    for path in "", "/pilots/{pilot}", "/machines/{machine}", "/scenarios/first-sortie/line-up":
        _get(server, table, "/c/{campaign}" + path)


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 1)
