"""One simulated battle. The driver plays it, and this module stands in for the GM."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from app.formats.overrides import BringIn
from app.formats.stances import AutopilotCommand, HoldAutopilot, SetAutopilot
from app.rules.dice import Dice, Pool
from app.rules.refusals import Refusal
from app.simulator.outcomes import Playout, playout_of
from app.simulator.trials import Trial, Wave
from app.table.autopilot import EstimateCaches
from app.table.driver import autopilot_steps, is_decided, play_commands
from app.table.state import GameState, Step
from app.table.steps import first_step
from app.table.table import Halt


@dataclass(frozen=True, slots=True)
class SeededDice:
    """Quicker than `FairDice`, since it draws a whole pool at once."""

    source: Random

    def throw(self, pool: Pool) -> tuple[int, ...]:
        return tuple(self.source.choices(range(1, pool.sides + 1), k=pool.count))


class Playouts:
    """Plays one trial many times. The battles share estimates, but only its seed decides each."""

    def __init__(self, trial: Trial) -> None:
        self._trial = trial
        self._last_round = trial.last_round
        self._caches: EstimateCaches = {}

    def play_out(self, seed: str) -> Playout:
        return playout_of(self.steps(SeededDice(Random(seed))), self._last_round)

    def steps(self, dice: Dice) -> Iterator[Step]:
        """Every step of one battle, as a table would store them."""
        trial = self._trial
        steps = [first_step(trial.battle, trial.table, dice, trial.mission)]
        waves = list(trial.waves)
        while steps:
            yield from steps
            steps = self._next_steps(steps[-1].after, waves, dice)

    def _next_steps(self, state: GameState, waves: list[Wave], dice: Dice) -> list[Step]:
        """Empty once the battle is over. A wave that arrives is taken off the list."""
        if state.battle.round > self._last_round or state.battle.over:
            return []
        if state.mission.triggers and (commands := _back_to_the_autopilot(state)):
            return play_commands(state, commands, dice, self._caches)
        while waves and (waves[0].round <= state.battle.round or _would_end(state)):
            if steps := _bring_in(state, waves.pop(0), dice):
                return steps
        try:
            return autopilot_steps(state, dice, self._caches, paced=False)
        except Refusal:  # Too many dice. Without the caches, the plan is checked and cut short.
            return autopilot_steps(state, dice, paced=False)


def _back_to_the_autopilot(state: GameState) -> list[AutopilotCommand]:
    """A trigger may add a unit, or leave one to a person, and there is no person here."""
    if state.table.halt is Halt.GM:
        return [HoldAutopilot(held=False)]
    idle = tuple(unit for unit in state.battle.units if unit not in state.table.flown)
    return [SetAutopilot(idle, on=True)] if idle else []


def _would_end(state: GameState) -> bool:
    return is_decided(state) or state.table.halt is not None


def _bring_in(state: GameState, wave: Wave, dice: Dice) -> list[Step]:
    """The GM reveals the wave's units, and lets the autopilot go on if it has halted."""
    steps = []
    for unit in wave.units:
        # A unit may have no room, or have come with its ship. The others still arrive.
        with suppress(Refusal):
            steps += play_commands(state, [BringIn((unit,))], dice)
            state = steps[-1].after
    if state.table.halt:
        steps += play_commands(state, [HoldAutopilot(held=False)], dice)
    return steps
