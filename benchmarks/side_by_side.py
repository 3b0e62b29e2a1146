"""Sortie and boardgame.io, playing the same game as fast as each can."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from statistics import median

from benchmarks.load import Client, Run, play
from benchmarks.markdown import ms, print_table
from benchmarks.servers import Server, data_folder, peer, sortie
from benchmarks.skirmish import USUAL

TABLES = 20
ROUNDS = 3  # The servers take turns, so that a slow spell of the machine's does not fall on one.

Start = Callable[[Path], AbstractContextManager[Server]]

FLAT_FILES, IN_MEMORY, API = "boardgame.io, flat files", "boardgame.io, in memory", "Sortie, API"
ENTRANTS: dict[str, tuple[Start, Client]] = {
    FLAT_FILES: (peer, "peer"),
    IN_MEMORY: (lambda _data: peer(None), "peer"),
    API: (sortie, "api"),
    "Sortie, pages' sockets": (sortie, "page"),
}


def main() -> None:
    rounds = [{name: _measure(*each) for name, each in ENTRANTS.items()} for _ in range(ROUNDS)]
    rates, p99s, rows = {}, {}, []
    for name in ENTRANTS:
        many, one = zip(*(each[name] for each in rounds), strict=True)
        slowest, *_, fastest = sorted(run.rate for run in many)
        rates[name] = median(run.rate for run in many)
        p99s[name] = median(run.percentile(99) for run in one)
        rate = f"{rates[name]:,.0f} ({slowest:,.0f}–{fastest:,.0f})"
        cpu, usual = median(run.cpu_ms for run in many), median(run.percentile(50) for run in one)
        rows.append([name, rate, ms(cpu), ms(usual), ms(p99s[name])])
    heads = f"{TABLES} tables: commands a second", "CPU a command", "one table: median", "p99"
    print_table(["server", *heads], *rows)
    print_table(
        ["Sortie's API against", "throughput", "p99", "target"],
        *(
            [name, f"{rates[API] / rates[name]:.2f}×", f"{p99s[API] / p99s[name]:.2f}×", target]
            for name, target in ((FLAT_FILES, "1.5× or more; 1× or less"), (IN_MEMORY, "1×; 1×"))
        ),
    )


def _measure(start: Start, client: Client) -> tuple[Run, Run]:
    with data_folder() as data, start(data) as server:
        alone, *tables = (server.table(USUAL) for _ in range(1 + TABLES))
        many = play(server, client, tables, warm_up=1.5, seconds=3)
        return many, play(server, client, [alone], warm_up=0.5, seconds=2.5)
