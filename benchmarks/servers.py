"""The servers under test, each a fresh process with a fresh data folder. Linux only, for /proc."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from app.web.incoming.cookies import seat_cookie
from benchmarks.skirmish import SEATS, Json, Skirmish

HERE = Path(__file__).parent
HOST_KEY = "benchmark"


@dataclass
class Server:
    pid: int
    port: int
    http: httpx.Client

    @property
    def cpu_seconds(self) -> float:
        user, system = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def megabytes(self, figure: str = "VmRSS") -> float:
        """Resident now or, with `VmHWM`, at its most."""
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.partition(f"{figure}:")[2].split()[0]) * 1024 / 1e6

    def post(self, path: str, body: Json, token: str = "") -> Json:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        answer = self.http.post(path, json=body, headers=headers)
        if answer.is_error:
            raise RuntimeError(f"{path}: {answer.text}")
        document: Json = answer.json()
        return document

    def table(self, game: Skirmish) -> Json:
        """A new battle and its seats, as the load generator takes them."""
        raise NotImplementedError


class Sortie(Server):
    def table(self, game: Skirmish) -> Json:
        gm = self.post("/api/campaigns", {"name": "Benchmark"}, HOST_KEY)
        joining = f"/api/invites/{gm['invite']}/join"
        players = [self.post(joining, {"name": f"Player {seat}"}) for seat in range(1, SEATS)]
        file = game.battle_file([player["id"] for player in players])
        return {
            "campaign": gm["id"],
            "battle": self.post(f"/api/campaigns/{gm['id']}/battles", file, gm["token"])["id"],
            "invite": gm["invite"],
            "players": [player["id"] for player in players],
            "cookie": seat_cookie(gm["id"]),
            "tokens": [member["token"] for member in (gm, *players)],
            "step": 1,
        }


class Peer(Server):
    def table(self, game: Skirmish) -> Json:
        setup = game.battle_file([str(seat) for seat in range(1, SEATS)])
        match = self.post("/games/skirmish/create", {"numPlayers": SEATS, "setupData": setup})
        joining = f"/games/skirmish/{match['matchID']}/join"
        seats = [self.post(joining, {"playerName": f"Player {seat}"}) for seat in range(SEATS)]
        tokens = [seat["playerCredentials"] for seat in seats]
        return {"battle": match["matchID"], "tokens": tokens, "step": 1}


@contextmanager
def data_folder() -> Iterator[Path]:
    """Beside the code, because a sync costs nothing where /tmp is kept in memory."""
    with TemporaryDirectory(prefix=".data-", dir=HERE) as folder:
        yield Path(folder)


@contextmanager
def sortie(data: Path) -> Iterator[Server]:
    command = [sys.executable, "-m", "app", "serve", "--port", "0", "--data", str(data)]
    with _running(Sortie, command, SORTIE_HOST_KEY=HOST_KEY, SORTIE_RATE_LIMITS="off") as server:
        server.http.get("/healthz").raise_for_status()
        yield server


@contextmanager
def peer(data: Path | None) -> Iterator[Server]:
    command = ["node", str(HERE / "peer" / "server.js"), *([str(data)] if data else [])]
    with _running(Peer, command, NODE_ENV="production") as server:
        yield server


def timed_get(server: Server, path: str, headers: dict[str, str]) -> float:
    """In milliseconds."""
    start = time.perf_counter()
    server.http.get(path, headers=headers).raise_for_status()
    return (time.perf_counter() - start) * 1000


@contextmanager
def _running(kind: type[Server], command: list[str], **settings: str) -> Iterator[Server]:
    ignored = ("SORTIE_", "PYTHONDONTWRITEBYTECODE")
    inherited = {key: value for key, value in os.environ.items() if not key.startswith(ignored)}
    with subprocess.Popen(
        command, cwd=HERE.parent, env=inherited | settings, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            assert process.stdout
            links = (re.search(r"http://127\.0\.0\.1:(\d+)", line) for line in process.stdout)
            link = next(filter(None, links))
            # There is no TLS here, and loading certificates would be counted in a start.
            with httpx.Client(base_url=link[0], trust_env=False, timeout=60, verify=False) as http:
                yield kind(process.pid, int(link[1]), http)
        finally:
            process.kill()
