"""Runs the load on one database, kills its server, starts it again and checks what is stored."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime
from itertools import cycle, islice
from random import Random
from threading import Event

import httpx

from app.store.backups.folder import Backups
from app.store.integrity import checked_revision
from tests.drivers.kills.counts import Count
from tests.drivers.kills.deadlines import UnattendedBattle
from tests.drivers.kills.imports import Importer
from tests.drivers.kills.processes import ARE_LISTED, descendants, is_worker
from tests.drivers.kills.purchases import Buyer
from tests.drivers.kills.triggers import MissionPlayer
from tests.drivers.kills.writers import Fighter, Talker
from tests.servers import PATIENCE, Server

_SETTINGS = {"rate_limits": "false", "backup_minutes": "0.004", "backup_spare_mb": "0"}


def killed_under_load(folder, kills, *, seed=0, **options):
    """Counts what was done. Anything lost or done twice raises. `options` are for `Server`."""
    with closing(Server(folder, **options, **_SETTINGS)) as server:
        counts = _Load(server, Random(seed)).run(kills)
    for backup in Backups(server.data / "sortie.db").newest_first():
        checked_revision(backup.file, thorough=True)
    return counts


class _Load:
    def __init__(self, server, random):
        self.server, self.random = server, random
        self.other_processes = descendants()
        campaign = server.campaign()
        self.writers = [
            Talker(campaign),
            Fighter(campaign),
            Fighter(campaign),
            MissionPlayer(campaign),
            Buyer(server.campaign("Shop")),  # A battle would end the time for taking things back.
        ]
        self.importer = Importer(server)
        self.senders = [*self.writers, self.importer]
        self.battles = [UnattendedBattle(campaign) for _ in range(3)]
        self.counts, self.starts, self.sending = Counter(), [], []

    def run(self, kills):
        # A random moment would seldom fall within the few milliseconds that matter most.
        moments = self._import_ends, self._import_is_stored, self._deadline_is_due, self._any_time
        for moment in islice(cycle(moments), kills):
            self._load_until_killed(moment)
            if moment == self._import_is_stored:
                self._kill_during_start()
            self._start()
            self._check()
        self._check_at_the_end()
        self.counts[Count.UNANSWERED] = sum(sender.unanswered for sender in self.senders)
        return sum((each.counts() for each in [*self.senders, *self.battles]), self.counts)

    def _load_until_killed(self, moment):
        killing = Event()

        def keep_writing(sender):
            try:
                while not killing.is_set():
                    sender.write()
            except httpx.TransportError:
                if not killing.is_set():
                    raise

        with ThreadPoolExecutor(len(self.senders)) as threads:
            self.sending = [threads.submit(keep_writing, sender) for sender in self.senders]
            try:
                self._wait_until_busy()
                moment()
                workers = self._workers()
                self.importer.is_storing()
            finally:
                killing.set()
                self.server.kill()
        for sending in self.sending:
            sending.result()
        workers |= self._workers()
        self._wait_until(lambda: not any(map(is_worker, workers)), "the workers to end")
        self.counts.update({Count.KILLS: 1, Count.WORKERS: len(workers)})

    def _workers(self):
        """A fork's workers are not its children, so these are all that have started since."""
        return set(filter(is_worker, descendants() - self.other_processes - {self.server.pid}))

    def _wait_until_busy(self):
        before = {writer: writer.acknowledged for writer in self.writers}
        self._wait_until(lambda: all(w.acknowledged > before[w] for w in before), "each writer")
        if ARE_LISTED:  # A kill just as it asks for a worker would end the process that forks them.
            self._wait_until(self._workers, "a worker to start")

    def _import_ends(self):
        before = self.importer.published()
        self._wait_until(lambda: self.importer.published() > before, "an import to end")
        self._sleep(0, 0.02)

    def _import_is_stored(self):
        self._wait_until(self.importer.is_storing, "an import's first piece")
        self._sleep(0, 0.15)

    def _deadline_is_due(self):
        due = min(wait.due for battle in self.battles for wait in battle.schedule().waits)
        left = (due - datetime.now(UTC)).total_seconds()
        self._sleep(left - 0.03, left + 0.12)

    def _any_time(self):
        self._sleep(0, 0.4)

    def _kill_during_start(self):
        """While it recovers its database and removes the unfinished import."""
        self._start()
        self._sleep(0, 0.15)
        self.server.kill()
        self.counts[Count.KILLS_IN_A_START] += 1

    def _start(self):
        """Nothing has opened the database since the kill, so the server must recover it."""
        self.starts.append(datetime.now(UTC))
        self.server.start()

    def _check(self):
        self.server.http.get("/healthz").raise_for_status()
        for sender in self.senders:
            sender.check()
        for battle in self.battles:
            battle.check(self.starts)
        assert self.server.sql("PRAGMA integrity_check") == [("ok",)]
        assert not self.server.sql("PRAGMA foreign_key_check"), "some rows belong to nothing"

    def _check_at_the_end(self):
        self.importer.compare()
        for battle in self.battles:
            self._wait_until(battle.has_gone_on, "a deadline to be acted on", every=0.05)
            battle.check(self.starts)

    def _sleep(self, least, most):
        time.sleep(max(0, self.random.uniform(least, most)))

    def _wait_until(self, condition, what, every=0.015):
        give_up = time.monotonic() + PATIENCE
        while not condition():
            for sending in self.sending:
                if sending.done():
                    sending.result()  # Its failure says more than a time-out would.
            assert time.monotonic() < give_up, f"waited in vain for {what}"
            time.sleep(every)
