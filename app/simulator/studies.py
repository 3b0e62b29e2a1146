"""A study: many simulated battles of a scenario, and of its variations."""

from collections.abc import Generator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import islice
from math import ceil

from app.simulator.tallies import Tally
from app.simulator.trials import Trial, variations
from app.simulator.workers import cores, play_batch, worker_pool

AS_IT_IS = 0  # the change in the number of grunts

_BATCH = 10
_VARIED_SHARE = 4  # a variation gets one battle for every this many of the scenario's
_HEARTBEAT_SECONDS = 0.2


class Unscored(StrEnum):
    ONE_SIDE = auto()
    NO_PLAYERS = auto()
    NEVER_MEET = auto()


@dataclass(frozen=True, slots=True)
class Study:
    """The mappings are keyed by the change in the number of grunts."""

    trials: Mapping[int, Trial]
    asked: Mapping[int, int]
    tallies: Mapping[int, Tally]
    seed: int

    @property
    def trial(self) -> Trial:
        return self.trials[AS_IT_IS]

    @property
    def tally(self) -> Tally:
        return self.tallies[AS_IT_IS]

    @property
    def played(self) -> int:
        return sum(tally.battles for tally in self.tallies.values())

    @property
    def in_all(self) -> int:
        return sum(self.asked.values())

    @property
    def unscored(self) -> Unscored | None:
        if self.trial.is_one_sided:
            return Unscored.ONE_SIDE
        if self.trial.has_objectives:
            return None
        all_played = self.tally.battles == self.asked[AS_IT_IS]
        return Unscored.NEVER_MEET if all_played and not self.tally.fought else None


def study_of(trial: Trial, battles: int, seed: int, *, vary_grunts: bool) -> Study:
    varied = dict(variations(trial)) if vary_grunts and len(trial.sides) > 1 else {}
    asked = {AS_IT_IS: battles} | dict.fromkeys(varied, ceil(battles / _VARIED_SHARE))
    return Study({AS_IT_IS: trial} | varied, asked, dict.fromkeys(asked, Tally()), seed)


def study_progress(
    study: Study, workers: int | None = None, *, low_priority: bool = False
) -> Generator[Study, None, None]:
    """Yields the study several times a second until it is complete. Closing it stops the work."""
    yield study
    if study.unscored:
        return
    batches = (
        (change, study.seed, range(first, min(first + _BATCH, battles)))
        for change, battles in study.asked.items()
        for first in range(0, battles, _BATCH)
    )
    workers = workers or cores()
    with worker_pool(study.trials, workers, low_priority=low_priority) as pool:
        running: set[Future[tuple[int, Tally]]] = set()
        while study.played < study.in_all and not study.unscored:
            waiting = islice(batches, 2 * workers - len(running))
            running |= {pool.submit(play_batch, *batch) for batch in waiting}
            done, running = wait(running, _HEARTBEAT_SECONDS, FIRST_COMPLETED)
            for change, tally in (each.result() for each in done):
                tallies = {**study.tallies, change: study.tallies[change] + tally}
                study = replace(study, tallies=tallies)
            yield study


def run_study(study: Study, workers: int | None = None) -> Study:
    *_, whole = study_progress(study, workers)
    return whole
