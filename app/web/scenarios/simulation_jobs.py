"""A simulation as a job. Its page waits for it by asking again, and it ends if nobody does."""

import logging
from dataclasses import dataclass, field
from enum import StrEnum, auto

from app.live.jobs import Jobs
from app.simulator.studies import Study, StudyRun, study_of
from app.simulator.trials import Trial
from app.workers import Worker

QUICK, THOROUGH = 200, 1000  # battles

_log = logging.getLogger(__name__)


class SimulationState(StrEnum):
    RUNNING = auto()  # or waiting for a worker
    DONE = auto()
    CANCELLED = auto()
    FAILED = auto()


@dataclass(unsafe_hash=True, slots=True)  # `run` changes, but is neither hashed nor compared.
class Simulation:
    campaign: str
    trial: Trial = field(hash=False)  # It cannot be hashed, but is compared.
    battles: int
    run: StudyRun | None = field(default=None, compare=False)

    def __call__(self, worker: Worker) -> None:
        self.run = StudyRun(study_of(self.trial, self.battles, seed=0, vary_grunts=True))
        self.run.play(worker)


@dataclass(frozen=True, slots=True)
class SimulationProgress:
    state: SimulationState
    study: Study | None  # None until it has a worker


def find_simulation(jobs: Jobs, campaign: str, trial: Trial) -> Simulation | None:
    """The most thorough one that is under way, or has just finished."""
    either = (Simulation(campaign, trial, battles) for battles in (THOROUGH, QUICK))
    return next(filter(jobs.find, either), None)


def follow(jobs: Jobs, simulation: Simulation, *, cancel: bool = False) -> SimulationProgress:
    """Starts it or joins an equal one, and keeps it until the page has had time to ask again."""
    with jobs.waiting_for(simulation.campaign, simulation, lengthy=True) as job:
        job.promised = True
    if not job.outcome.done():
        state = SimulationState.CANCELLED if cancel else SimulationState.RUNNING
    elif failure := job.outcome.exception():
        _log.error("A simulation failed", exc_info=failure)
        state = SimulationState.FAILED
    else:
        state = SimulationState.DONE
    if state in (SimulationState.CANCELLED, SimulationState.FAILED):
        jobs.stop(job)
    assert isinstance(job.work, Simulation)
    return SimulationProgress(state, job.work.run.so_far if job.work.run else None)
