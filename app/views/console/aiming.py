"""The last part of a turn's plan: a weapon and its targets, checked from where the unit will be."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from app.locales.language import Message
from app.odds.choices import best_weapon
from app.rules.area import aims, area_of
from app.rules.battle import Battle, OpenAttack, Strike
from app.rules.board import Cell, Square
from app.rules.commands import AreaAttack, Attack
from app.rules.modifiers import modified_weapon
from app.rules.play import allowed, check, check_turn
from app.rules.refusals import Refusal, refusal_of
from app.rules.targeting import check_reach, check_usable, is_target
from app.rules.turns import acting_group, check_unmoved
from app.rules.units import Unit
from app.rules.weapons import AreaWeapon, Shape, Weapon
from app.views.console.forecasts import hit_chances
from app.views.console.loadout import StatChanges, weapon_changes
from app.views.console.plan import Plan
from app.views.refusals import why_not


@dataclass(frozen=True, slots=True)
class WeaponChoice:
    weapon: Weapon | AreaWeapon  # with the unit's modifiers applied
    why_not: Message | None
    hit: tuple[float, float] | None = None  # the lowest and highest chance, over its targets


@dataclass(frozen=True, slots=True)
class AimPlan:
    choices: list[WeaponChoice]
    weapon: Weapon | AreaWeapon | None
    targets: tuple[str, ...]
    targetable: list[str]
    in_range: list[Cell]
    may_open_joint: bool
    joint: bool
    command: Attack | AreaAttack | None
    changes: StatChanges  # to the range and the cost of the chosen weapon


def plan_aim(battle: Battle, unit: Unit, plan: Plan) -> AimPlan:
    may_open_joint = not battle.joint and len(acting_group(battle)) > 1
    joint = bool(battle.joint) or (plan.joint and may_open_joint)
    weapons = [modified_weapon(battle.board, unit, weapon) for weapon in unit.machine.weapons]
    pinned = next((each for each in weapons if plan.pinned and each.name == plan.weapon), None)
    targets = battle.joint.targets if battle.joint else _still_targets(battle, unit, plan.targets)

    def strike_with(weapon: Weapon, at: tuple[str, ...] = targets) -> Attack:
        return Attack(unit.id, weapon.name, at[: 1 if joint else weapon.locks], plan.mercy, joint)

    choices = [
        _aimed_choice(battle, unit, weapon, strike_with(weapon))
        if isinstance(weapon, Weapon)
        else WeaponChoice(weapon, why_not(area_refusal(battle, unit, weapon)))
        for weapon in weapons
    ]
    weapon = pinned or _best(battle, unit, targets, choices)
    command: Attack | AreaAttack | None = None
    if isinstance(weapon, Weapon):
        command = strike_with(weapon)
        targets = command.targets
    elif weapon:
        command, targets, joint = _area_attack(unit, weapon, plan), (), False
    ready = [each for each in weapons if isinstance(each, Weapon) and pinned in (None, each)]
    furthest = max((each.range[1] for each in ready), default=-1)
    return AimPlan(
        choices=choices,
        weapon=weapon,
        targets=targets,
        targetable=[
            other.id
            for other in battle.on_board
            if unit.at and unit.distance(other) <= furthest
            if any(allowed(battle, strike_with(each, (other.id,))) for each in ready)
        ],
        in_range=_in_range(battle, unit, weapon) if weapon and unit.at else [],
        may_open_joint=may_open_joint and not isinstance(weapon, AreaWeapon),
        joint=joint,
        command=command if command and allowed(battle, command) else None,
        changes=weapon_changes(battle.board, unit, weapon) if weapon else [],
    )


def vantages(battle: Battle, unit: Unit, stops: Iterable[Cell], aiming: AimPlan) -> list[Cell]:
    """For targets out of reach, the stops from which the chosen weapon, or else any, reaches."""
    if aiming.command or not aiming.targets:
        return []
    weapons = [modified_weapon(battle.board, unit, weapon) for weapon in unit.machine.aimed_weapons]
    chosen = [weapon for weapon in weapons if aiming.weapon in (None, weapon)]
    for target in aiming.targets:
        stops = stops_in_reach(battle, unit, stops, chosen, battle.units[target])
    return list(stops)


def stops_in_reach(
    battle: Battle, unit: Unit, stops: Iterable[Cell], weapons: list[Weapon], target: Unit
) -> Iterator[Cell]:
    """The stops from which one of the weapons, already modified, could attack the target."""

    def reaches(weapon: Weapon, stop: Cell) -> bool:
        moved = replace(unit, at=stop)
        return not (
            refusal_of(check_reach, battle, moved, weapon, target)
            or refusal_of(check_usable, battle.board, moved, weapon)
        )

    in_range = cache(lambda distance: [each for each in weapons if each.reaches(distance)])
    verdicts: dict[tuple[str, str, frozenset[str]], bool] = {}
    span, square = unit.machine.span, target.square

    def is_in_reach(stop: Cell) -> bool:
        """Within a weapon's range, stops differ only by their terrain, so that is the key."""
        for weapon in in_range(square.distance(Square(*stop, span))):
            signs = battle.board.under(stop, span)
            if (key := (weapon.name, signs[0], frozenset(signs))) not in verdicts:
                verdicts[key] = reaches(weapon, stop)
            if verdicts[key]:
                return True
        return False

    return filter(is_in_reach, stops)


def _still_targets(battle: Battle, unit: Unit, targets: Iterable[str]) -> tuple[str, ...]:
    known = (battle.units[each] for each in dict.fromkeys(targets) if each in battle.units)
    return tuple(other.id for other in known if is_target(unit, other))


def _aimed_choice(battle: Battle, unit: Unit, weapon: Weapon, command: Attack) -> WeaponChoice:
    if not command.targets:
        refusal = refusal_of(check_turn, battle, command)
        return WeaponChoice(
            weapon, why_not(refusal or refusal_of(check_usable, battle.board, unit, weapon))
        )
    if refusal := refusal_of(check, battle, command):
        return WeaponChoice(weapon, why_not(refusal))
    joined = battle.joint.strikes if battle.joint else ()
    strikes = (Strike(unit.id, weapon.name, command.mercy), *joined)
    return WeaponChoice(weapon, None, hit_chances(battle, OpenAttack(strikes, command.targets)))


def area_refusal(battle: Battle, unit: Unit, weapon: AreaWeapon) -> Refusal | None:
    return (
        refusal_of(check_turn, battle, AreaAttack(unit.id, weapon.name))
        or refusal_of(check_unmoved, unit)
        or refusal_of(check_usable, battle.board, unit, weapon)
    )


def _area_attack(unit: Unit, weapon: AreaWeapon, plan: Plan) -> AreaAttack:
    direction = plan.direction if weapon.shape is Shape.LINE else None
    at = plan.at if weapon.shape is Shape.BLAST else None
    return AreaAttack(unit.id, weapon.name, direction, at)


def _best(
    battle: Battle, unit: Unit, targets: tuple[str, ...], choices: list[WeaponChoice]
) -> Weapon | AreaWeapon | None:
    ready = (choice.weapon for choice in choices if targets and choice.why_not is None)
    usable = {weapon.name: weapon for weapon in ready if isinstance(weapon, Weapon)}
    return usable[best_weapon(battle, unit.id, targets[0], list(usable))] if usable else None


def _in_range(battle: Battle, unit: Unit, weapon: Weapon | AreaWeapon) -> list[Cell]:
    if isinstance(weapon, Weapon) or weapon.shape is Shape.BLAST:
        return list(battle.board.around(unit.square, *weapon.range))
    return [cell for aim in aims(battle.board, unit, weapon) for cell in area_of(battle, aim)]
