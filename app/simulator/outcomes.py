"""What is noted of one simulated battle: how it ended, how long it took, and what was fired."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from app.autopilot.fighters import affordable
from app.rules.battle import Battle
from app.rules.commands import AreaAttack, Attack, UnitCommand
from app.table.driver import is_decided, winning_side
from app.table.state import GameState, Step


class Cause(StrEnum):
    OBJECTIVE = auto()
    LAST_STANDING = auto()  # in a battle with no objectives
    TRIGGER = auto()  # one of its effects finished the battle
    STALEMATE = auto()  # nobody could attack, or would
    TIME = auto()


class Ending(NamedTuple):
    winner: str | None
    cause: Cause
    objective: int | None = None  # its index


@dataclass(frozen=True, slots=True)
class Playout:
    battle: Battle
    ending: Ending
    rounds: int
    mopping_up: int  # the rounds after the losers could last do harm
    attacks: Counter[tuple[str, str]]  # by side and weapon

    @property
    def winner(self) -> str | None:
        return self.ending.winner


def playout_of(steps: Iterator[Step], last_round: int) -> Playout:
    state, rounds = next(steps).after, 0
    attacks: Counter[tuple[str, str]] = Counter()
    last_armed: dict[str, int] = {}  # by side, the round
    for step in steps:
        battle, command = state.battle, step.command
        # The last attack may also end its round, so count the round in which it was made.
        if isinstance(command, UnitCommand) and rounds < battle.round:
            rounds = battle.round
            last_armed |= dict.fromkeys(_armed_sides(battle), rounds)
        if isinstance(command, Attack | AreaAttack):
            side = battle.units[command.unit].side
            attacks[side, command.weapon] += 1
            last_armed[side] = rounds
        state = step.after
    ending = _ending(state, last_round)
    rounds = max(1, rounds) if is_decided(state) else last_round
    losers = [last for side, last in last_armed.items() if side != ending.winner]
    mopping_up = rounds - max(losers) if ending.winner and losers else 0
    return Playout(state.battle, ending, rounds, mopping_up, attacks)


def _armed_sides(battle: Battle) -> set[str]:
    units = (unit for unit in battle.units.values() if unit.in_action)
    return {unit.side for unit in units if affordable(battle.board, unit, unit.machine.weapons)}


def _ending(state: GameState, last_round: int) -> Ending:
    winner, progress = winning_side(state), state.progress
    if progress.ended_by is not None:
        return Ending(winner, Cause.OBJECTIVE, progress.ended_by)
    if progress.deadlocked:
        return Ending(None, Cause.STALEMATE)
    if is_decided(state):
        return Ending(winner, Cause.TRIGGER if state.battle.over else Cause.LAST_STANDING)
    return Ending(None, Cause.TIME if state.battle.round > last_round else Cause.STALEMATE)
