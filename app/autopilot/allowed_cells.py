"""The cells from which a unit's stance and task let it act this turn."""

from dataclasses import replace
from typing import NamedTuple

from app.autopilot.attacks import attack_options, best, is_good_enough
from app.autopilot.fighters import Fighter
from app.autopilot.movement import next_to, toward_firing_place
from app.autopilot.places import CellGroup, Position, beside, current_cell, only, reachable_cells
from app.autopilot.routes import quickest_to
from app.autopilot.situation import Situation
from app.autopilot.supplies import BADLY_HURT, toward_supplies
from app.autopilot.tactics import ATTACK
from app.rules.board import Cell, Square
from app.rules.units import FRESH_TURN

_SLOW = 2  # a move so short that a friend on the way can stop the unit


class AllowedCells(NamedTuple):
    groups: list[CellGroup]
    confined: bool  # whether it keeps to them even with nothing to attack


def allowed_cells(situation: Situation) -> AllowedCells:
    """Tries the unit's concerns in order of priority. The first that gives any cells decides."""
    reachable = reachable_cells(situation)
    if len(reachable) == len(reachable[0].cells) == 1:
        return AllowedCells(reachable, situation.stays_put)
    reachable = _out_of_the_way(situation, reachable)
    for concern in _going, _guarding, toward_supplies, _hunting, _escorting, _keeping_safe:
        if groups := concern(situation, reachable):
            return AllowedCells(groups, confined=True)
    return AllowedCells(reachable, confined=False)


def _out_of_the_way(situation: Situation, reachable: list[CellGroup]) -> list[CellGroup]:
    if not situation.task.keep_clear:
        return reachable
    clear = situation.task.keep_clear.union(*(_next_step(situation, e) for e in situation.escorted))
    return only(reachable, lambda square: clear.isdisjoint(square.cells)) or reachable


def _next_step(situation: Situation, friend: Fighter) -> list[Cell]:
    """The cells that a slow friend moves to next on its way to `task.keep_clear`."""
    battle, me = situation.battle, situation.me
    slow = friend.capabilities.move <= _SLOW or battle.board.terrains
    if not slow or me.square.distance(friend.square) > me.capabilities.move + _SLOW:
        return []
    alone = replace(battle, units={friend.unit.id: replace(friend.unit, turn=FRESH_TURN)})
    theirs = Situation(situation.cache, alone, friend.unit.id, ATTACK)
    groups = quickest_to(theirs, reachable_cells(theirs), situation.task.keep_clear)
    return groups[0].square(groups[0].cells[0]).cells if groups else []


def _going(situation: Situation, reachable: list[CellGroup]) -> list[CellGroup]:
    """If its destination is full, it clears the enemy out, or else waits beside it."""
    cells = situation.task.destination
    if not cells:
        return []
    there = [each for each in situation.others if not cells.isdisjoint(each.square.cells)]
    return (
        quickest_to(situation, reachable, cells)
        or _after(situation, reachable, [each for each in there if each in situation.enemies])
        or _alongside(situation, reachable, there)
    )


def _guarding(situation: Situation, reachable: list[CellGroup]) -> list[CellGroup]:
    if situation.ward is None:
        return []
    return _alongside(situation, reachable, [situation.ward]) or reachable


def _hunting(situation: Situation, reachable: list[CellGroup]) -> list[CellGroup]:
    task = situation.task
    if not task.hunted or (task.keeps_close and situation.escorted):
        return []
    return _after(situation, reachable, [e for e in situation.targets if e.unit.id in task.hunted])


def _escorting(situation: Situation, reachable: list[CellGroup]) -> list[CellGroup]:
    """It fights from where it can give cover, and leaves only for a much better attack."""
    if not situation.escorted:
        return []
    anywhere = best(attack_options(situation, reachable))
    if situation.task.keeps_close and not (anywhere and anywhere.preferred):
        return _alongside(situation, reachable, situation.escorted)
    alongside = beside(situation.escorted, reachable)
    close = best(attack_options(situation, alongside)) if alongside else None
    return alongside if close and anywhere and is_good_enough(close, anywhere) else []


def _keeping_safe(situation: Situation, reachable: list[CellGroup]) -> list[CellGroup]:
    """For a unit that must survive: the least threatened cells, then the furthest from enemies."""
    me, task = situation.me, situation.task
    failing = not me.weapons or me.unit.hp < BADLY_HURT * me.unit.machine.hp
    if not (
        (task.survives and failing) or (me.unit.id in task.vital and not me.capabilities.weapons)
    ):
        return []
    able = [group for group in reachable if group.me.capabilities.footing.may_fight] or reachable
    threats = {square: len(situation.threats(square)) for square in _squares(able)}
    fewest = min(threats.values())
    safer = only(able, lambda square: threats[square] == fewest)
    if not fewest:
        return safer

    def gap(square: Square) -> int:
        return min(square.distance(enemy.square) for enemy in situation.enemies)

    widest = max(map(gap, _squares(safer)))
    return only(safer, lambda square: gap(square) == widest)


def _after(
    situation: Situation, reachable: list[CellGroup], targets: list[Fighter]
) -> list[CellGroup]:
    """The cells from which it can attack one of the targets, or else the best step toward them."""
    if not targets:
        return []
    if attack_options(situation, reachable, targets):
        return reachable
    return _at(situation, toward_firing_place(situation, reachable, targets))


def _alongside(
    situation: Situation, reachable: list[CellGroup], others: list[Fighter]
) -> list[CellGroup]:
    """Beside one of them, or as near as it can get."""
    return beside(others, reachable) or _at(situation, next_to(situation, reachable, others))


def _at(situation: Situation, place: Position | None) -> list[CellGroup]:
    if place is None:
        return []
    there = replace(situation.me.unit, at=place.cell, mode=place.mode)
    return current_cell(situation.cache.hypothetical(there))


def _squares(groups: list[CellGroup]) -> list[Square]:
    return [group.square(cell) for group in groups for cell in group.cells]
