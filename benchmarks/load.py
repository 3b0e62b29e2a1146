"""Running the load generator against a server."""

import json
import subprocess
from dataclasses import dataclass
from math import ceil
from typing import Literal

from benchmarks.servers import HERE, Server
from benchmarks.skirmish import USUAL, Json, Skirmish

Client = Literal["api", "page", "page+console", "peer"]


@dataclass(frozen=True)
class Run:
    seconds: float
    times: list[float]  # milliseconds from sending each command until all six seats had it
    cpu_seconds: float  # the server's
    warm_up: int  # commands played before these

    @property
    def rate(self) -> float:
        return len(self.times) / self.seconds

    @property
    def cpu_ms(self) -> float:
        """For each command."""
        return 1000 * self.cpu_seconds / len(self.times)

    def percentile(self, percent: int) -> float:
        return sorted(self.times)[ceil(len(self.times) * percent / 100) - 1]


def play(
    server: Server,
    client: Client,
    tables: list[Json],
    *,
    game: Skirmish = USUAL,
    seconds: float = 600,
    commands: int | None = None,
    warm_up: float = 0,
    pause: float = 0,
) -> Run:
    """For that long, or until each table has played that many commands."""
    plan: Json = {"port": server.port, "client": client, "tables": tables, "script": game.script()}
    plan |= {"seconds": seconds, "commands": commands, "warm_up": warm_up, "pause": pause}
    command = ["node", str(HERE / "generator" / "play.js")]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as generator:
        assert generator.stdin
        assert generator.stdout
        with generator.stdin:
            json.dump(plan, generator.stdin)
        warmed, cpu_before = generator.stdout.readline(), server.cpu_seconds
        measured, cpu_after = generator.stdout.readline(), server.cpu_seconds
    if generator.returncode:
        raise RuntimeError("The load generator failed.")
    run = Run(**json.loads(measured), cpu_seconds=cpu_after - cpu_before, warm_up=int(warmed))
    if len(tables) == 1:  # so that it can be played on
        tables[0]["step"] += run.warm_up + len(run.times)
    return run
