"""A study: many simulated battles of a scenario, and of its variations."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from math import ceil
from threading import Lock

from app.simulator.playouts import Playouts
from app.simulator.tallies import Tally, tally_of
from app.simulator.trials import Trial, variations
from app.workers import Worker, cores

AS_IT_IS = 0  # the change in the number of grunts

_VARIED_SHARE = 4  # a variation gets one battle for every this many of the scenario's
_PROGRESS_SECONDS = 0.2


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


class StudyRun:
    """A study that one worker plays, or several together. Any thread may read `so_far`."""

    def __init__(self, study: Study) -> None:
        self.so_far = self._start = study
        self._adding = Lock()

    def play(self, worker: Worker, share: slice = slice(None)) -> None:
        """Has the worker play that share of the battles, or as many as show that it is no fight."""
        if self.so_far.unscored:
            return
        for change, tally in worker.stream(_tallies, self._start, share):
            with self._adding:
                tallies = {**self.so_far.tallies, change: self.so_far.tallies[change] + tally}
                self.so_far = replace(self.so_far, tallies=tallies)
            if self.so_far.unscored:
                return


def _tallies(study: Study, share: slice) -> Iterator[tuple[int, Tally]]:
    """The worker's task. It gives each battle's tally, with its change in the number of grunts."""
    playouts = {change: Playouts(trial) for change, trial in study.trials.items()}
    battles = [(change, number) for change, count in study.asked.items() for number in range(count)]
    for change, number in battles[share]:
        yield change, tally_of(playouts[change].play_out(f"{study.seed}/{number}"))


def run_study(
    study: Study, workers: int | None = None, show: Callable[[Study], object] = lambda _: None
) -> Study:
    """Plays it on every core, and calls `show` several times a second."""
    run, count = StudyRun(study), min(workers or cores(), study.in_all)
    crew = [Worker(low_priority=False) for _ in range(count)]
    threads = ThreadPoolExecutor(count)
    try:
        playing = {threads.submit(run.play, w, slice(n, None, count)) for n, w in enumerate(crew)}
        while playing:
            done, playing = wait(playing, _PROGRESS_SECONDS, FIRST_EXCEPTION)
            for share in done:
                share.result()
            show(run.so_far)
    finally:
        for worker in crew:
            worker.stop()
        threads.shutdown()
        for worker in crew:
            worker.close()
    return run.so_far
