"""Who may use which weapon on whom (rules 1.5, 2.4, 5.1, 5.2, 5.10).

The checks take a weapon from `modified_weapon`.
"""

from app.rules.battle import Battle, OpenAttack
from app.rules.board import Board, Square
from app.rules.footing import Footing, environment_of, footing_of
from app.rules.machines import Environment
from app.rules.morale import STARTING_MP
from app.rules.refusals import Reason, Refusal, require
from app.rules.units import Unit
from app.rules.weapons import AreaWeapon, Method, Weapon

BELOW_THE_AIR = (Environment.GROUND, Environment.SURFACE, Environment.UNDERWATER)

# Not a rule of the game: throwing more would hold up the server. Joint strikes and counters count.
MOST_DICE_IN_AN_ATTACK = 300_000


def weapon_named(unit: Unit, name: str) -> Weapon | AreaWeapon:
    for weapon in unit.machine.weapons:
        if weapon.name == name:
            return weapon
    raise Refusal(Reason.UNKNOWN_WEAPON)


def aimed_weapon(unit: Unit, name: str) -> Weapon:
    weapon = weapon_named(unit, name)
    if isinstance(weapon, AreaWeapon):
        raise Refusal(Reason.AREA_WEAPON)
    return weapon


def check_usable(board: Board, unit: Unit, weapon: Weapon | AreaWeapon) -> None:
    footing = footing_of(board, unit)
    require(footing.may_fight, Reason.SWIMMING if footing.may_move else Reason.HELPLESS)
    require(weapon.method != Method.AWAKENING or unit.pilot.awakened, Reason.NOT_AWAKENED)
    require(unit.ammo_left(weapon) != 0, Reason.NO_AMMO)
    if weapon.min_mp is not None:
        mp = STARTING_MP if unit.mp is None else unit.mp
        require(mp >= weapon.min_mp, Reason.NOT_ENOUGH_MP, has=mp, needs=weapon.min_mp)
    require(unit.en >= weapon.en, Reason.NOT_ENOUGH_EN, has=unit.en, needs=weapon.en)


def is_target(attacker: Unit, other: Unit) -> bool:
    return other.wreck or (other.active and other.side != attacker.side)


def check_range(distance: int, limits: tuple[int, int]) -> None:
    low, high = limits
    require(low <= distance <= high, Reason.OUT_OF_RANGE, distance=distance, low=low, high=high)


def check_reach(battle: Battle, attacker: Unit, weapon: Weapon, target: Unit) -> None:
    require(is_target(attacker, target), Reason.NOT_A_TARGET)
    check_range(attacker.distance(target), weapon.range)
    if weapon.method is Method.MELEE:
        check_melee(battle.board, attacker, target)


def check_melee(board: Board, attacker: Unit, target: Unit) -> None:
    here, there = environment_of(board, attacker), environment_of(board, target)
    if there is Environment.AIR:
        require(here not in BELOW_THE_AIR, Reason.TARGET_IN_THE_AIR)
    if there is Environment.SURFACE and here is Environment.UNDERWATER:
        swimming = footing_of(board, target) is Footing.SWIMMING
        require(swimming, Reason.TARGET_ON_THE_SURFACE)


def finds_weak_point(attacker: Unit, weapon: Weapon, target: Unit) -> bool:
    hull = target.square
    return any(
        weapon.reaches(attacker.square.distance(Square(hull.x + dx, hull.y + dy)))
        for dx, dy in target.weak_points
    )


def check_dice(battle: Battle, so_far: OpenAttack | None, weapon: Weapon, targets: int) -> None:
    dice = _dice_of(weapon) * targets
    for attack in (so_far, *so_far.counters.values()) if so_far else ():
        for strike in attack.strikes:
            used = aimed_weapon(battle.units[strike.unit], strike.weapon)
            dice += _dice_of(used) * len(attack.targets)
    require(dice <= MOST_DICE_IN_AN_ATTACK, Reason.TOO_MANY_DICE, most=MOST_DICE_IN_AN_ATTACK)


def _dice_of(weapon: Weapon) -> int:
    return weapon.dice.count * weapon.shots
