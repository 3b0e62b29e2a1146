"""Nearly all of a server's start is imports, so one process does them and the others are forks."""

import multiprocessing
import os
import signal
import sys
from multiprocessing import forkserver

from app import workers
from app.cli.main import sortie

# A script must ask for it: a fork imports the main module again, which a script may not bear.
CAN_FORK = "PYTEST_VERSION" in os.environ and sys.platform != "win32"


class Fork:
    """`sortie` in a process of its own, with as much of `Popen` as a `Server` uses."""

    def __init__(self, arguments, environment, errors):
        forks = multiprocessing.get_context("forkserver")
        forks.set_forkserver_preload([__name__, "tests.servers.preload"])
        reading, writing = forks.Pipe(duplex=False)
        with reading, writing:
            forkserver.ensure_running()
            address = forkserver._forkserver._forkserver_address
            given = arguments, environment, writing, errors, address
            self._process = forks.Process(target=_become_sortie, args=given, daemon=True)
            self._process.start()
            self.stdout = os.fdopen(os.dup(reading.fileno()), encoding="utf-8")
        self.pid = self._process.pid
        self.kill = self._process.kill

    def send_signal(self, number):
        os.kill(self.pid, number)

    def wait(self, timeout=None):
        self._process.join(timeout)
        assert self._process.exitcode is not None, "it is still running"
        return self._process.exitcode


def _become_sortie(arguments, environment, output, errors, address):
    _fork_workers_too(address)
    multiprocessing.current_process().daemon = False  # A daemon could start no worker.
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The tests may have been started with nohup.
    os.environ.clear()
    os.environ.update(environment)
    with output, errors.open("a") as file:
        os.dup2(output.fileno(), 1)
        os.dup2(file.fileno(), 2)
    sortie(arguments, prog_name="sortie")


def _fork_workers_too(address):
    """From the process that this server came from, which saves each worker a second of imports."""
    forkserver._forkserver._forkserver_address = address
    forkserver._forkserver.ensure_running = lambda: None
    workers.PROCESSES = multiprocessing.get_context("forkserver")
