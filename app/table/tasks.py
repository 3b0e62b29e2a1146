"""A unit's task: what its stance and its side's objectives ask of the autopilot."""

from dataclasses import replace

from app.autopilot.tactics import NO_TASK, Task
from app.formats.stances import Stance, Tactic
from app.rules.battle import Battle
from app.table.missions.strategy import Strategy
from app.table.state import GameState
from app.table.visibility.known_mission import known_to_players

ESCORTING_ROUNDS = 15  # after which an escort seeks the enemy out, in case the convoy is stuck
# The others say where the unit is to be. These leave that to the mission.
_FREE_STANCES = Stance.MISSION, Stance.CAPTURE, Stance.CRUEL


def task_of(state: GameState, known: Battle, unit: str, tactic: Tactic) -> Task:
    """`known` is the battle as the unit's owner sees it. A player's unit reads no secret."""
    mission, task = state.mission, NO_TASK
    if mission.objectives:
        strategy = _strategy_of(state, known, unit)
        task = _restraints(strategy, unit)
        if tactic.stance in _FREE_STANCES:
            task = _with_a_part_to_play(task, strategy, known, unit)
    if tactic.zone and tactic.zone in mission.zones:
        return replace(task, destination=mission.zones[tactic.zone].area, keep_clear=frozenset())
    if tactic.target and tactic.target in known.units:
        target = frozenset([tactic.target])
        return replace(task, hunted=target, protected=task.protected - target)
    return task


def units_to_protect(state: GameState, known: Battle, unit: str) -> set[str]:
    """The allies that no player flies, and whose fall would lose the battle."""
    if not state.mission.objectives:
        return set()
    return _strategy_of(state, known, unit).vital.difference(state.table.owners)


def _strategy_of(state: GameState, known: Battle, unit: str) -> Strategy:
    told = known_to_players(state.mission) if unit in state.table.owners else state.mission
    return Strategy(known.units[unit].side, known, told, state.progress.fired)


def _restraints(strategy: Strategy, unit: str) -> Task:
    """What holds in any stance, so that no unit throws the battle away."""
    return Task(
        keep_clear=frozenset(() if unit in strategy.destinations else strategy.keep_clear),
        spared=frozenset(strategy.spared),
        protected=frozenset(strategy.protected),
        to_destroy=frozenset(strategy.to_destroy),
        vital=frozenset(strategy.vital),
    )


def _with_a_part_to_play(task: Task, strategy: Strategy, battle: Battle, unit: str) -> Task:
    going = strategy.destinations
    charges = strategy.vital.union(going)
    escorted = frozenset(() if unit in charges else charges)
    can_wait = bool(going) or strategy.wins_by_time or not strategy.wins_by_force
    needy = any(each in going or not battle.units[each].machine.weapons for each in escorted)
    return replace(
        task,
        destination=going.get(unit, frozenset()),
        hunted=frozenset(strategy.hunted),
        escorted=escorted,
        keeps_close=can_wait and needy and battle.round <= ESCORTING_ROUNDS,
        survives=strategy.wins_by_time and not (strategy.wins_by_force or escorted),
    )
