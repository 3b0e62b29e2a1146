"""One table's commands while another campaign's GM asks how hard a scenario is."""

import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks.load import Run, play
from benchmarks.markdown import ms, print_table
from benchmarks.servers import Server, data_folder, sortie
from benchmarks.skirmish import USUAL

SCENARIO = "voices-in-the-dark"  # the longest to simulate
WARM_UP, SECONDS = 3, 10  # The workers start, or end, during the warm-up.
PAUSE = 0.02  # seconds between commands, on average
POLL_SECONDS = 0.7  # as the difficulty page does


def main() -> None:
    with data_folder() as data, sortie(data) as server:
        runs = {"a simulation": _play_beside_a_simulation(server), "nothing": _play(server)}
    print_table(
        ["a command, while the server also runs", "commands", "median", "p99"],
        *(
            [name, str(len(run.times)), ms(run.percentile(50)), ms(run.percentile(99))]
            for name, run in runs.items()
        ),
    )


def _play(server: Server) -> Run:
    table = server.table(USUAL)
    return play(server, "page", [table], warm_up=WARM_UP, seconds=SECONDS, pause=PAUSE)


def _play_beside_a_simulation(server: Server) -> Run:
    asker = server.table(USUAL)
    address = f"/c/{asker['campaign']}/scenarios/{SCENARIO}/difficulty"
    cookie = {"Cookie": f"{asker['cookie']}={asker['tokens'][0]}"}
    server.http.post(f"{address}/study", data={"thorough": True}, headers=cookie).raise_for_status()
    with ThreadPoolExecutor() as threads:
        playing = threads.submit(_play, server)
        while not playing.done():
            time.sleep(POLL_SECONDS)
            page = server.http.get(f"{address}/study", headers=cookie).raise_for_status()
            if 'data-state="running"' not in page.text:
                raise RuntimeError("The simulation did not last as long as the play.")
    server.http.post(f"{address}/cancel", headers=cookie).raise_for_status()
    return playing.result()
