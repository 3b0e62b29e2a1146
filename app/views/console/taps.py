"""Changes a turn's plan by a tap on the board, or by the autopilot's suggestion."""

from dataclasses import replace

from app.locales.language import Message
from app.rules.area import aims, area_of
from app.rules.battle import Battle
from app.rules.board import Cell, Square
from app.rules.commands import AreaAttack, Attack, Delay, Dock, End, Launch, Move, UnitCommand, Use
from app.rules.machines import Size
from app.rules.movement import check_place
from app.rules.play import allowed, carry_out, check
from app.rules.refusals import Reason, refusal_of
from app.rules.targeting import check_range, is_target
from app.rules.units import Mode, Unit
from app.rules.weapons import AreaWeapon, Shape, Weapon
from app.table.autopilot import plan_for
from app.table.visibility.state import VisibleState
from app.views.console.aiming import area_refusal, plan_aim
from app.views.console.marks import stops_by_tap
from app.views.console.moving import MovePlan, after_moving, move_command, plan_move, plan_uses
from app.views.console.plan import Plan
from app.views.refusals import WORDING, refusal_message, why_not

TapResult = tuple[Plan, Message | None]  # the new plan, and why the tap was refused

_PLACEMENT_REASONS = Reason.BLOCKED, Reason.OCCUPIED, Reason.UNSUITED


def tap_on_a_turn(battle: Battle, unit: Unit, plan: Plan, cell: Cell) -> TapResult | None:
    """None when the tap is on a unit and means nothing for this turn."""
    plan = replace(plan, look=None, drawer=None)
    battle = plan_uses(battle, unit, plan).battle
    unit = battle.units[unit.id]
    other = next((each for each in battle.on_board if cell in each.square.cells), None)
    if plan.delaying:
        return _tap_to_delay(battle, unit, plan, other)
    moving = plan_move(battle, unit, plan)
    area_weapon = _chosen_area_weapon(unit, plan)
    if area_weapon and unit.at and not moving.command:
        return _tap_to_aim_area(battle, unit, area_weapon, plan, cell)
    if other is None or other.id == unit.id:
        return _tap_to_move(battle, unit, plan, moving, cell)
    after_move = after_moving(battle, moving)
    if is_target(unit, other):
        return _tap_to_target(after_move, after_move.units[unit.id], plan, other)
    if allowed(after_move, Dock(unit.id, other.id)):
        return replace(plan, dock=other.id, targets=(), pinned=False, ending=False), None
    return None


def _without_dock_or_end(plan: Plan) -> Plan:
    """Choosing a new cell or target cancels a plan to dock, or to end the turn."""
    return replace(plan, dock=None, ending=False)


def _chosen_area_weapon(unit: Unit, plan: Plan) -> AreaWeapon | None:
    weapons = unit.machine.area_weapons if plan.pinned else ()
    return next((each for each in weapons if each.name == plan.weapon), None)


def _tap_to_delay(battle: Battle, unit: Unit, plan: Plan, other: Unit | None) -> TapResult:
    if other is None:
        return plan, Message("Nobody is there. Pick whom to follow, or press Back.")
    if refusal := refusal_of(check, battle, Delay(unit.id, other.id)):
        return plan, refusal_message(refusal)
    return replace(plan, after=other.id), None


def _tap_to_aim_area(
    battle: Battle, unit: Unit, weapon: AreaWeapon, plan: Plan, cell: Cell
) -> TapResult:
    if refusal := area_refusal(battle, unit, weapon):
        return plan, refusal_message(refusal)
    if weapon.shape is Shape.BLAST:
        refusal = refusal_of(check, battle, AreaAttack(unit.id, weapon.name, at=cell))
        return (
            (plan, refusal_message(refusal))
            if refusal
            else (replace(_without_dock_or_end(plan), at=cell), None)
        )
    for aim in aims(battle.board, unit, weapon):
        if cell in area_of(battle, aim):
            return replace(_without_dock_or_end(plan), direction=aim.direction), None
    in_line = any(x == cell[0] or y == cell[1] for x, y in unit.square.cells)
    if weapon.shape is Shape.LINE and not in_line:
        return plan, Message("It fires in a straight line: pick a cell in its row or column.")
    distance = unit.square.distance(Square(*cell))
    return plan, why_not(refusal_of(check_range, distance, (1, weapon.reach)))


def _tap_to_move(
    battle: Battle, unit: Unit, plan: Plan, moving: MovePlan, cell: Cell
) -> TapResult | None:
    if cell == unit.at:
        return (
            (replace(_without_dock_or_end(plan), to=None, mode=None), None)
            if moving.command
            else None
        )
    to = stops_by_tap(unit, moving.routes).get(cell)
    if to is None:
        if unit.at and cell in unit.square.cells:
            return None
        return plan, moving.why_not or _why_not_there(battle, unit, moving.mode, cell)
    pinned = plan.pinned and not _chosen_area_weapon(unit, plan)
    return replace(_without_dock_or_end(plan), to=to, pinned=pinned), None


def _why_not_there(battle: Battle, unit: Unit, mode: Mode, cell: Cell) -> Message | None:
    """Checks a position where the machine would cover the cell, not only with its top left."""
    corners = [(cell[0] - dx, cell[1] - dy) for dx, dy in unit.square_at((0, 0)).cells]
    fitting = (each for each in corners if not refusal_of(check_place, battle, unit, each, mode))
    refusal = refusal_of(check, battle, move_command(unit, next(fitting, cell), mode))
    if refusal is None or refusal.reason not in _PLACEMENT_REASONS:
        return why_not(refusal)
    one_cell = replace(unit, machine=replace(unit.machine, size=Size.NORMAL))
    refusal = refusal_of(check_place, battle, one_cell, cell, mode)
    return refusal_message(refusal) if refusal else Message("The machine is too big to fit there.")


def _tap_to_target(after_move: Battle, unit: Unit, plan: Plan, other: Unit) -> TapResult | None:
    if after_move.joint:
        ours = other.id in after_move.joint.targets
        return None if ours else (plan, WORDING[Reason.NOT_THE_JOINT_TARGET])
    if unit.turn.finished:
        return plan, Message("Taking off takes the whole turn.")
    if other.id in plan.targets:
        rest = tuple(each for each in plan.targets if each != other.id)
        return replace(_without_dock_or_end(plan), targets=rest), None
    before = plan_aim(after_move, unit, replace(plan, pinned=True))
    weapon = before.weapon
    tried = replace(_without_dock_or_end(plan), targets=(other.id,))
    if weapon is None or not (plan.pinned or other.id in before.targetable):
        return replace(tried, pinned=False), None
    if isinstance(weapon, Weapon) and weapon.locks > 1 and not before.joint:
        locked = (*(each for each in plan.targets if each in before.targetable), other.id)
        tried = replace(tried, targets=locked[-weapon.locks :], pinned=True)
    choices = plan_aim(after_move, unit, tried).choices
    reason = next(each.why_not for each in choices if each.weapon == weapon)
    if reason and (before.command or isinstance(weapon, AreaWeapon)):
        return plan, reason
    # If no attack is planned yet, a target out of reach is kept, to show the cells that reach it.
    return tried, reason


def suggested(battle: Battle, state: VisibleState, unit: str, plan: Plan) -> TapResult:
    plan = Plan(unit=plan.unit, token=plan.token, standing_in=plan.standing_in, pursue=plan.pursue)
    tactics = {unit: state.table.tactic_of(unit)}
    state = replace(state, battle=battle, mission=state.known_mission)
    commands = plan_for(state, unit, tactics)
    if not commands:
        return plan, Message("The autopilot would stay out of this joint attack.")
    while len(commands) == 1 and isinstance(commands[0], Use):
        plan, battle = _with_command(plan, commands[0]), carry_out(battle, commands[0]).battle
        commands = plan_for(replace(state, battle=battle), unit, tactics)
    for command in commands:
        plan = _with_command(plan, command)
    # An open joint attack sets the target by itself, and only for as long as it is open.
    return replace(plan, targets=(), joint=False) if battle.joint else plan, None


def _with_command(plan: Plan, command: UnitCommand) -> Plan:
    match command:
        case Use():
            return replace(plan, uses=(*plan.uses, command.action))
        case Move() | Launch():
            return replace(plan, to=command.to, mode=command.mode)
        case Attack():
            aimed = replace(plan, weapon=command.weapon, pinned=True, targets=command.targets)
            return replace(aimed, mercy=command.mercy, joint=command.joint)
        case AreaAttack():
            aimed = replace(plan, weapon=command.weapon, pinned=True)
            return replace(aimed, direction=command.direction, at=command.at)
        case Dock():
            return replace(plan, dock=command.ship)
        case _:
            return replace(plan, ending=isinstance(command, End))
