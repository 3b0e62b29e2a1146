"""What a tap on the board means."""

from dataclasses import replace

from app.locales.language import Message
from app.rules.area import aims, area_of
from app.rules.battle import Battle
from app.rules.board import Cell, Square
from app.rules.commands import AreaAttack, Delay, Dock
from app.rules.legality import allowed, check
from app.rules.refusals import refusal_of
from app.rules.targeting import is_target
from app.rules.units import Unit
from app.rules.weapons import AreaWeapon, Shape, Weapon
from app.views.console.aiming import plan_aim
from app.views.console.moving import after_moving, going, plan_move
from app.views.console.plan import Plan
from app.views.console.preparing import plan_uses
from app.views.refusals import why_not

Meaning = tuple[Plan, Message | None]  # the new plan, and why the tap changed nothing


def tap_on_a_turn(battle: Battle, unit: Unit, plan: Plan, cell: Cell) -> Meaning | None:
    """None when the tap is on a unit and means nothing for this turn."""
    other = next((each for each in battle.on_board if cell in each.square.cells), None)
    if plan.delaying and other and allowed(battle, Delay(unit.id, other.id)):
        return replace(plan, look=None, after=other.id), None
    plan = replace(plan, look=None, dock=None, delaying=False, ending=False)
    battle = plan_uses(battle, unit, plan).battle
    unit = battle.units[unit.id]
    weapon = next((each for each in unit.machine.weapons if each.name == plan.weapon), None)
    if isinstance(weapon, AreaWeapon) and unit.at and not plan.to:
        aim = _aim_through(battle, unit, weapon, cell)
        if aim and allowed(battle, aim):
            return replace(plan, direction=aim.direction, at=aim.at), None
    if other is None or other.id == unit.id:
        return _go(battle, unit, plan, cell)
    if is_target(unit, other) and not battle.joint:
        return _target(battle, unit, plan, other), None
    if allowed(after_moving(battle, plan_move(battle, unit, plan)), Dock(unit.id, other.id)):
        return replace(plan, dock=other.id, targets=(), pinned=False), None
    return None


def _aim_through(battle: Battle, unit: Unit, weapon: AreaWeapon, cell: Cell) -> AreaAttack | None:
    if weapon.shape is Shape.BLAST:
        return AreaAttack(unit.id, weapon.name, at=cell)
    ways = aims(battle.board, unit, weapon)
    return next((aim for aim in ways if cell in area_of(battle, aim)), None)


def _go(battle: Battle, unit: Unit, plan: Plan, cell: Cell) -> Meaning | None:
    moving = plan_move(battle, unit, plan)
    if cell == unit.at:
        return (replace(plan, to=None, mode=None), None) if moving.command else None
    # A big machine goes to the nearest stop from which it would cover the cell.
    corners = {(cell[0] - dx, cell[1] - dy) for dx, dy in unit.square_at((0, 0)).cells}
    stops = [stop for stop in moving.routes if stop in corners]
    if not stops:
        return plan, why_not(refusal_of(check, battle, going(unit, cell, moving.mode)))
    to = min(stops, key=lambda stop: Square(*stop).distance(Square(*cell)))
    aimed = any(weapon.name == plan.weapon for weapon in unit.machine.aimed_weapons)
    return replace(plan, to=to, pinned=plan.pinned and aimed), None


def _target(battle: Battle, unit: Unit, plan: Plan, other: Unit) -> Plan:
    if other.id in plan.targets:
        return replace(plan, targets=tuple(each for each in plan.targets if each != other.id))
    there = after_moving(battle, plan_move(battle, unit, plan))
    with_same_weapon = plan_aim(there, there.units[unit.id], replace(plan, pinned=True))
    weapon = with_same_weapon.weapon
    if not isinstance(weapon, Weapon) or other.id not in with_same_weapon.targetable:
        return replace(plan, targets=(other.id,), pinned=False)
    if weapon.locks > 1 and not with_same_weapon.joint:
        return replace(plan, targets=(*plan.targets, other.id)[-weapon.locks :], pinned=True)
    return replace(plan, targets=(other.id,))
