import re
import sqlite3
import subprocess
from contextlib import ExitStack, closing

import httpx

from tests.servers.commands import SORTIE, clean_environment
from tests.servers.forks import CAN_FORK, Fork
from tests.servers.members import Campaign, Member, bearer
from tests.servers.visitors import Visitor
from tests.servers.waiting import PATIENCE


class Server:
    """A `sortie serve` process. Without a command it is a fork, which is far quicker to start.

    Forks share whatever Sortie computes as it is imported, so a test of what survives a crash
    passes `command=SORTIE`.
    """

    def __init__(self, folder, *flags, command=None, fork=CAN_FORK, **settings):
        self.data = folder / "data"
        self.port = 0
        self._errors = folder / "stderr.txt"
        self.command = command
        self._fork = fork
        self._flags = ["serve", "--data", str(self.data), *flags]
        self._environment = clean_environment(**settings)
        self._visitors = ExitStack()
        self.start()
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=30, verify=False)

    def start(self):
        """On a free port at first, and on the same one after a restart."""
        self._process = self._launch([*self._flags, "--port", str(self.port)])
        self.printed = ""
        while "Ctrl+C" not in self.printed:
            line = self._process.stdout.readline()
            assert line, f"the server did not start: {self.errors}"
            self.printed += line
        link = re.search(r"http://\S+:(\d+)\S*/host/(\S+)", self.printed)
        self.host_link, self.port, self.host_key = link[0], int(link[1]), link[2]

    def _launch(self, arguments):
        with self._errors.open("a") as errors:
            if self.command is None and self._fork:
                return Fork(arguments, self._environment, self._errors)
            return subprocess.Popen(
                [*(self.command or SORTIE), *arguments],
                env=self._environment,
                stdout=subprocess.PIPE,
                stderr=errors,
                encoding="utf-8",
            )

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
