"""A real `sortie serve` process, and its API as a script would use it."""

import json
import os
import re
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import count

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

SORTIE = [sys.executable, "-m", "app"]
PATIENCE = 30  # seconds to wait for what must happen
_keys = count()


def clean_environment(**settings):
    ours = {name: value for name, value in os.environ.items() if not name.startswith("SORTIE_")}
    return ours | {f"SORTIE_{name.upper()}": value for name, value in settings.items()}


class Server:
    def __init__(self, folder, *flags, command=SORTIE, **settings):
        self.data = folder / "data"
        self.port = 0
        self._errors = folder / "stderr.txt"
        self.command = command
        self._flags = ["serve", "--data", str(self.data), *flags]
        self._environment = clean_environment(**settings)
        self._visitors = ExitStack()
        self.start()
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=30)

    def start(self):
        """On a free port at first, and on the same one after a restart."""
        with self._errors.open("a") as errors:
            self._process = subprocess.Popen(
                [*self.command, *self._flags, "--port", str(self.port)],
                env=self._environment,
                stdout=subprocess.PIPE,
                stderr=errors,
                encoding="utf-8",
            )
        self.printed = ""
        while "Ctrl+C" not in self.printed:
            line = self._process.stdout.readline()
            assert line, f"the server did not start: {self.errors}"
            self.printed += line
        link = re.search(r"http://\S+:(\d+)\S*/host/(\S+)", self.printed)
        self.host_link, self.port, self.host_key = link[0], int(link[1]), link[2]

    @property
    def pid(self):
        return self._process.pid

    def kill(self):
        """With no chance to tidy up: `kill -9`."""
        self._process.kill()
        self._process.wait()
        if not self._process.stdout.closed:
            with self._process.stdout as rest:
                self.printed += rest.read()

    def stop(self, signal):
        """Ask it to stop, and return its exit status and last words."""
        self._process.send_signal(signal)
        return self._process.wait(PATIENCE), self._process.stdout.read()

    def restart(self, **settings):
        self.kill()
        self._environment |= clean_environment(**settings)
        self.start()

    def close(self):
        self._visitors.close()
        self.http.close()
        self.kill()
        assert "Traceback" not in self.errors, self.errors

    @property
    def errors(self):
        return self._errors.read_text("utf-8", errors="replace")

    def sql(self, statement, *values):
        """Reach into its database, as a failing disk or another version would."""
        with closing(sqlite3.connect(self.data / "sortie.db")) as database, database:
            return database.execute(statement, values).fetchall()

    def visitor(self, **options):
        return self._visitors.enter_context(Visitor(self, **options))

    def campaign(self, name="Ashen Tide"):
        made = self.http.post("/api/campaigns", json={"name": name}, headers=bearer(self.host_key))
        made = made.raise_for_status().json()
        return Campaign(self, made["id"], made["invite"], Member(self, None, made["token"]))


def sortie_after(preparation):
    """The command, in a Python that has first run these statements."""
    return [sys.executable, "-c", f"{preparation}\nfrom app.cli.main import sortie\nsortie()"]


def eventually(condition):
    """What it returns, once that is true."""
    deadline = time.monotonic() + PATIENCE
    while not (outcome := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return outcome


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


@dataclass
class Member:
    server: Server
    id: str | None
    token: str

    def get(self, path, **options):
        return self.server.http.get(path, headers=bearer(self.token), **options)

    def post(self, path, body):
        return self.server.http.post(path, json=body, headers=bearer(self.token))

    def view(self, battle):
        return self.get(f"/api/battles/{battle}").raise_for_status().json()

    def log(self, battle, **query):
        answer = self.get(f"/api/battles/{battle}/log", params=query)
        return answer.raise_for_status().json()["events"]

    def send(self, battle, do, **fields):
        """The response, whatever it is."""
        command = {"id": f"key-{next(_keys)}", "do": do, **fields}
        return self.post(f"/api/battles/{battle}/commands", command)

    def do(self, battle, do, **fields):
        """The view, after a command that must be accepted."""
        answer = self.send(battle, do, **fields)
        assert answer.is_success, answer.text
        return answer.json()

    def visitor(self, **options):
        """One who has come by this member's personal link."""
        visitor = self.server.visitor(**options)
        assert visitor.post(f"/seat/{self.token}", follow_redirects=False).status_code == 303
        return visitor

    def stream(self, battle, **options):
        address = f"ws://127.0.0.1:{self.server.port}/api/battles/{battle}/stream"
        return connect(address, additional_headers=bearer(self.token), proxy=None, **options)


@dataclass
class Campaign:
    server: Server
    id: str
    invite: str
    gm: Member

    def join(self, name):
        seat = self.server.http.post(f"/api/invites/{self.invite}/join", json={"name": name})
        seat = seat.raise_for_status().json()
        return Member(self.server, seat["id"], seat["token"])

    def say(self, member, text, **fields):
        answer = member.post(f"/api/campaigns/{self.id}/chat", {"text": text, **fields})
        assert answer.is_success, answer.text
        return answer.json()

    def start(self, battle_file):
        answer = self.gm.post(f"/api/campaigns/{self.id}/battles", battle_file)
        assert answer.is_success, answer.text
        return answer.json()["id"]


def next_frame(socket, wanted=bool):
    """The next frame that is wanted; by default, the next that is no heartbeat."""
    deadline = time.monotonic() + PATIENCE
    while not wanted(frame := json.loads(socket.recv(deadline - time.monotonic()))):
        assert time.monotonic() < deadline
    return frame


def until_closed(socket):
    """The code with which the server closes the socket, and the frames that come before."""
    frames, deadline = [], time.monotonic() + PATIENCE
    try:
        while True:
            frames.append(json.loads(socket.recv(deadline - time.monotonic())))
    except ConnectionClosed as closed:
        return closed.rcvd.code, frames


def refusal(response):
    """The status and code of an API error, which must have the contract's body."""
    body = response.json()
    assert set(body) == {"code", "message"}
    assert body["message"]
    return response.status_code, body["code"]


def socket_refusal(opening):
    """The response that refuses the socket which `opening()` asks for."""
    with pytest.raises(InvalidStatus) as refused, opening():
        pass
    answer = refused.value.response
    return httpx.Response(answer.status_code, content=bytes(answer.body))


class Visitor(httpx.Client):
    """What a browser sends, without the browser: cookies, forms and a page's socket."""

    def __init__(self, server, **options):
        # There is no TLS here, and loading certificates would be most of a test's time.
        super().__init__(base_url=server.url, trust_env=False, timeout=30, verify=False, **options)
        self.server = server

    def submit(self, battle, *commands, **fields):
        form = {"commands": json.dumps({"commands": commands}), **fields}
        return self.post(f"/b/{battle}/commands", data=form, headers={"HX-Request": "true"})

    def socket(self, path, origin=None):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return connect(
            f"ws://127.0.0.1:{self.server.port}{path}",
            origin=origin or self.server.url,
            additional_headers={"Cookie": cookies},
            proxy=None,
        )


def prompt_tokens(view):
    return {prompt["unit"]: prompt["token"] for prompt in view["prompts"]}


def awaited(view):
    return sorted(each["unit"] for each in view["waiting"])


def of_kind(kind, events):
    return [event for event in events if event["kind"] == kind]


def at_once(*requests):
    """Make the requests together, and return their responses in the same order."""
    with ThreadPoolExecutor(len(requests)) as threads:
        return [made.result() for made in [threads.submit(request) for request in requests]]
