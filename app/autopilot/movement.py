"""Where a unit moves when it has nobody to attack, and the route round walls and water."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from app.autopilot.exchanges import Exchange
from app.autopilot.fighters import Fighter, affordable
from app.autopilot.places import CellGroup, Position, beside, safest, steps_to_reach, useful_modes
from app.autopilot.situation import Situation
from app.autopilot.tactics import Plan
from app.rules.board import STEPS, Cell, Square
from app.rules.commands import Dock, End
from app.rules.machines import Size
from app.rules.modifiers import wielded
from app.rules.movement import allowances
from app.rules.units import Mode
from app.rules.weapons import AreaWeapon, Shape

_TURN_COST = 840  # Whole numbers keep equal routes equal, so ties always break the same way.
_MOST_GOAL_TESTS = 10_000  # tests of a place against a goal, after which the search gives up


class Goal(NamedTuple):
    """A place within `reach` of `square` for which `serves` is true."""

    square: Square
    reach: int
    serves: Callable[[Fighter], bool]


def approach(
    situation: Situation, reachable: list[CellGroup], goals: Sequence[Goal]
) -> Position | None:
    """The reachable place with the shortest route on to a goal, or None if there is no route."""
    me = situation.me
    if not (goals and me.capabilities.move):
        return None
    span, least_step = me.square.span, _TURN_COST // me.capabilities.move or 1
    modes = useful_modes(situation.battle.board, me.unit.machine, me.unit.mode)
    allowed = {mode: allowances(situation.battle.board, me.unit, mode) for mode in modes}
    taken = {cell: other.unit for other in situation.others for cell in other.square.cells}

    reaches = [(goal.square, goal.reach) for goal in goals]
    steps, tests = steps_to_reach(situation.battle.board, span, reaches), 0

    def least_left(cell: Cell) -> int:
        return max(0, steps[cell[1]][cell[0]]) * least_step

    def cost_of(cell: Cell) -> int | None:
        """A cell with an enemy costs more, but is not closed: the enemy may fall or move."""
        allowance = max(each[cell] for each in allowed.values())
        there = (taken[each] for each in Square(*cell, span).cells if each in taken)
        barred = any(unit.side != me.unit.side for unit in there)
        return (_TURN_COST // allowance or 1) + barred * 2 * _TURN_COST if allowance else None

    def serves(cell: Cell, mode: Mode) -> bool:
        nonlocal tests
        there = situation.cache.hypothetical(replace(me.unit, at=cell, mode=mode))
        near = [goal for goal in goals if there.square.distance(goal.square) <= goal.reach]
        tests += len(near)
        return any(goal.serves(there) for goal in near)

    # A* from all of its places at once, the best footing first. `spent` is kept negative, so that
    # of two equal ways the one that is further along is followed.
    best_footing_first = sorted(
        reachable, key=lambda cell_group: cell_group.me.capabilities.footing.rank
    )
    starts = [
        Position(cell, cell_group.me.unit.mode)
        for cell_group in best_footing_first
        for cell in cell_group.cells
    ]
    queue = [(least_left(start.cell), 0, n, start.cell, False) for n, start in enumerate(starts)]
    heapify(queue)
    seen: set[Cell] = set()
    while queue:
        total_cost, spent, start, cell, arrived = heappop(queue)
        if arrived:
            return starts[start]
        if cell in seen or tests > _MOST_GOAL_TESTS:
            continue
        seen.add(cell)
        if total_cost == -spent and any(
            allowed[mode][cell] and serves(cell, mode) for mode in modes
        ):
            crowded = any(each in taken for each in Square(*cell, span).cells)
            heappush(queue, (total_cost + crowded * _TURN_COST, spent, start, cell, True))
        for to in ((cell[0] + dx, cell[1] + dy) for dx, dy in STEPS.values()):
            if to not in seen and (cost := cost_of(to)):
                heappush(queue, (cost - spent + least_left(to), spent - cost, start, to, False))
    return None


def reposition(situation: Situation, reachable: list[CellGroup]) -> Plan:
    unit = situation.me.unit
    goals = [goal for each in situation.targets if (goal := _attack_goal(situation, each))]
    place = approach(situation, reachable, goals)
    if place is None and unit.en < unit.machine.en:
        if plan := docking(situation, reachable):
            return plan
        place = next_to(situation, reachable, situation.ships)
    if place is None and unit.machine.size is not Size.SHIP:
        # It can still take hits for a friend that has something left to fire.
        place = next_to(situation, reachable, [each for each in situation.friends if each.weapons])
    return (*(place.moves(unit) if place else ()), End(unit.id))


def docking(situation: Situation, reachable: list[CellGroup]) -> Plan:
    """A plan to dock, or an empty one if no ship is within this turn's reach."""
    unit = situation.me.unit
    for ship in situation.ships:
        if alongside := beside([ship], reachable):
            return *safest(situation, alongside).moves(unit), Dock(unit.id, ship.unit.id)
    return ()


def next_to(
    situation: Situation, reachable: list[CellGroup], others: list[Fighter]
) -> Position | None:
    return approach(situation, reachable, [Goal(each.square, 1, _anywhere) for each in others])


def _anywhere(_there: Fighter) -> bool:
    return True


def _attack_goal(situation: Situation, target: Fighter) -> Goal | None:
    unit = situation.me.unit
    aimed = affordable(situation.battle.board, unit, unit.machine.aimed_weapons)
    areas = affordable(situation.battle.board, unit, unit.machine.area_weapons)
    reaches = [wielded(situation.battle.board, unit, each).range[1] for each in aimed]
    reaches += [each.range[1] + each.reach for each in areas]

    def serves(there: Fighter) -> bool:
        distance = there.square.distance(target.square)
        if not (distance and there.capabilities.footing.may_fight):
            return False
        if not there.weapons:
            return any(_catches(each, there, target) for each in areas)
        return any(each.reaches(distance) for each in Exchange(situation, there, target).weapons)

    return Goal(target.square, max(reaches), serves) if reaches else None


def _catches(weapon: AreaWeapon, there: Fighter, target: Fighter) -> bool:
    mine, theirs = there.square, target.square
    if weapon.shape is Shape.LINE:
        in_line = any(-theirs.span < theirs[axis] - mine[axis] < mine.span for axis in (0, 1))
        return in_line and mine.distance(theirs) <= weapon.reach
    nearest, furthest = weapon.range
    return nearest - weapon.reach <= mine.distance(theirs) <= furthest + weapon.reach
