"""Where a unit moves when it has nobody to attack, and the route round walls and water."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from app.autopilot.exchanges import Exchange
from app.autopilot.fighters import Fighter, affordable
from app.autopilot.places import CellGroup, Position, beside, safest, steps_to_reach
from app.autopilot.routes import TURN_COST, StepCosts
from app.autopilot.situation import Situation
from app.autopilot.tactics import Plan
from app.rules.board import STEPS, Cell, Square
from app.rules.commands import Dock, End
from app.rules.machines import Size
from app.rules.modifiers import modified_weapon
from app.rules.units import Mode, Unit
from app.rules.weapons import AreaWeapon, Shape

_TURNS_PER_WORTH = 20  # It gives up a tenth of a turn's progress to save 0.5% of its worth.
_LONGEST_DETOUR = 0.45  # of a turn. A move gains more than half of one, so it still gets on.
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
    span, costs = me.square.span, StepCosts(situation)
    reaches = [(goal.square, goal.reach) for goal in goals]
    steps, tests = steps_to_reach(situation.battle.board, span, reaches), 0

    def least_left(cell: Cell) -> int:
        return max(0, steps[cell[1]][cell[0]]) * costs.least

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
    detours = _detours(situation, best_footing_first)
    starts = [
        (Position(cell, cell_group.me.unit.mode), detour)
        for cell_group, detour in zip(best_footing_first, detours, strict=True)
        for cell in cell_group.cells
    ]
    queue = [
        (least_left(start.cell) + detour, -detour, n, start.cell, False)
        for n, (start, detour) in enumerate(starts)
    ]
    heapify(queue)
    seen: set[Cell] = set()
    while queue:
        total_cost, spent, start, cell, arrived = heappop(queue)
        if arrived:
            return starts[start][0]
        if cell in seen or tests > _MOST_GOAL_TESTS:
            continue
        seen.add(cell)
        if total_cost == -spent and any(
            allowed[cell] and serves(cell, mode) for mode, allowed in costs.allowed.items()
        ):
            crowded = not costs.is_free(cell)
            heappush(queue, (total_cost + crowded * TURN_COST, spent, start, cell, True))
        for to in ((cell[0] + dx, cell[1] + dy) for dx, dy in STEPS.values()):
            if to not in seen and (cost := costs.to_fight(to)):
                heappush(queue, (cost - spent + least_left(to), spent - cost, start, to, False))
    return None


def _detours(situation: Situation, reachable: list[CellGroup]) -> list[int]:
    """For each group, the progress that it would give up to stop on the best terrain instead."""
    if not situation.battle.board.has_modifiers:
        return [0] * len(reachable)
    values = [situation.place_value(group.me) / situation.me.worth for group in reachable]
    turns = (min(_TURNS_PER_WORTH * (max(values) - value), _LONGEST_DETOUR) for value in values)
    return [round(each * TURN_COST) for each in turns]


def toward_firing_place(
    situation: Situation, reachable: list[CellGroup], targets: list[Fighter]
) -> Position | None:
    goals = [goal for each in targets if (goal := _attack_goal(situation, each))]
    return approach(situation, reachable, goals)


def needs_resupply(unit: Unit) -> bool:
    return unit.en < unit.machine.en or bool(unit.ammo_spent)


def reposition(situation: Situation, reachable: list[CellGroup]) -> Plan:
    unit = situation.me.unit
    place = toward_firing_place(situation, reachable, situation.targets)
    if place is None and needs_resupply(unit):
        if plan := docking(situation, reachable):
            return plan
        place = next_to(situation, reachable, situation.ships)
    if place is None and unit.machine.size is not Size.SHIP:
        # It can still take hits for a friend that has something left to fire.
        place = next_to(situation, reachable, [each for each in situation.friends if each.weapons])
    if situation.battle.board.has_modifiers:
        place = _off_harmful_ground(situation, reachable, place)
    return (*(place.moves(unit) if place else ()), End(unit.id))


def _off_harmful_ground(
    situation: Situation, reachable: list[CellGroup], place: Position | None
) -> Position | None:
    """A unit with nowhere to go does not wait where it loses HP or EN each round."""
    me = situation.me
    waits = place is None or not place.moves(me.unit)
    better = [group for group in reachable if situation.upkeep(group.me) > situation.upkeep(me)]
    return safest(situation, better) if waits and better and situation.upkeep(me) < 0 else place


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
    reaches = [modified_weapon(situation.battle.board, unit, each).range[1] for each in aimed]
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
