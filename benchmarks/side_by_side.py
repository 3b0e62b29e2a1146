"""Sortie and boardgame.io, playing the same game as fast as each can."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from statistics import median

from benchmarks.load import Client, Run, play
from benchmarks.markdown import ms, print_table
from benchmarks.servers import Server, data_folder, peer, sortie
from benchmarks.skirmish import USUAL

TABLES = 20
ROUNDS = 4  # Servers are compared within each, since the machine has slow spells of a minute or so.

Start = Callable[[Path], AbstractContextManager[Server]]

FLAT_FILES, IN_MEMORY, API = "boardgame.io, flat files", "boardgame.io, in memory", "Sortie, API"
ENTRANTS: dict[str, tuple[Start, Client]] = {
    FLAT_FILES: (peer, "peer"),
    API: (sortie, "api"),  # next to both of those that it is compared with
    IN_MEMORY: (lambda _data: peer(None), "peer"),
    "Sortie, pages' sockets": (sortie, "page"),
}


def main() -> None:
    rounds = [{name: _measure(*each) for name, each in ENTRANTS.items()} for _ in range(ROUNDS)]
    rates, p99s, rows = {}, {}, []
    for name in ENTRANTS:
        many, one = zip(*(each[name] for each in rounds), strict=True)
        rates[name] = [run.rate for run in many]
        p99s[name] = [run.percentile(99) for run in one]
        cpu, usual = median(run.cpu_ms for run in many), median(run.percentile(50) for run in one)
        rate = _spread(rates[name], "{:,.0f}")
        rows.append([name, rate, ms(cpu), ms(usual), ms(median(p99s[name]))])
    heads = f"{TABLES} tables: commands a second", "CPU a command", "one table: median", "p99"
    print_table(["server", *heads], *rows)
    print_table(
        ["Sortie's API against", "throughput", "p99"],
        *(
            [name, _ratio(rates[API], rates[name]), _ratio(p99s[API], p99s[name])]
            for name in (FLAT_FILES, IN_MEMORY)
        ),
    )


def _ratio(ours: Sequence[float], theirs: Sequence[float]) -> str:
    return _spread([one / other for one, other in zip(ours, theirs, strict=True)], "{:.2f}×")


def _spread(figures: Sequence[float], form: str) -> str:
    middle, least, most = map(form.format, (median(figures), min(figures), max(figures)))
    return f"{middle} ({least}–{most})"


def _measure(start: Start, client: Client) -> tuple[Run, Run]:
    with data_folder() as data, start(data) as server:
        alone, *tables = (server.table(USUAL) for _ in range(1 + TABLES))
        warm_up = 6 if client == "page" else 1  # The first page has the templates compiled.
        many = play(server, client, tables, warm_up=warm_up, seconds=2)
        return many, play(server, client, [alone], warm_up=0.2, seconds=1.8)
