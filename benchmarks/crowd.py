"""Many tables at once, at the pace of people."""

import resource

from benchmarks.load import Client, play
from benchmarks.markdown import ms, print_table
from benchmarks.servers import data_folder, sortie
from benchmarks.skirmish import USUAL

TABLES = 200
PAUSE = 10  # seconds between a table's commands, on average

CLIENTS: dict[str, Client] = {"API streams": "api", "pages, with their consoles": "page+console"}


def main() -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    print_table(
        [f"{TABLES} tables of six", "commands", "median", "p99", "CPU", "most memory"],
        *([name, *_measure(client)] for name, client in CLIENTS.items()),
    )


def _measure(client: Client) -> list[str]:
    with data_folder() as data, sortie(data) as server:
        tables = [server.table(USUAL) for _ in range(TABLES)]
        run = play(server, client, tables, warm_up=2, seconds=25, pause=PAUSE)
        times = ms(run.percentile(50)), ms(run.percentile(99))
        load, memory = run.cpu_seconds / run.seconds, server.megabytes("VmHWM")
        return [str(len(run.times)), *times, f"{load:.0%} of a core", f"{memory:.0f} MB"]
