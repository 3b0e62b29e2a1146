"""Replaces a masked unit's sheets with blanks, so that no real figure can leak."""

from dataclasses import replace
from enum import StrEnum, auto

from app.formats.name_hints import apparent_silhouette
from app.rules.dice import Pool
from app.rules.machines import Environment, Machine, Size
from app.rules.pilots import Pilot
from app.rules.read_only import read_only
from app.rules.units import DESTROYED_AT, Turn, Unit
from app.rules.weapons import AreaWeapon, Effect, Method, Shape, Weapon


class DamageLevel(StrEnum):
    INTACT = auto()
    LIGHT = auto()  # more than two thirds of its HP are left
    HEAVY = auto()  # more than a third
    CRITICAL = auto()
    FALLEN = auto()


# Its figures are those of an average machine, since the autopilot uses them as a guess.
_BLANK = Machine("", 1000, 0, 13, 13, 16, move=0, suited=tuple(Environment), weapons=())
_BLANK_HP = {
    DamageLevel.INTACT: 1000,
    DamageLevel.LIGHT: 800,
    DamageLevel.HEAVY: 500,
    DamageLevel.CRITICAL: 200,
}


@read_only
class MaskedUnit(Unit):
    """Its figures are placeholders, so nothing computed from them may be shown as a fact."""

    repair: DamageLevel = DamageLevel.INTACT


def _damage_level(unit: Unit) -> DamageLevel:
    if unit.hp <= 0:
        return DamageLevel.FALLEN
    if unit.hp == unit.machine.hp:
        return DamageLevel.INTACT
    if unit.hp * 3 > unit.machine.hp * 2:
        return DamageLevel.LIGHT
    return DamageLevel.HEAVY if unit.hp * 3 > unit.machine.hp else DamageLevel.CRITICAL


def masked_unit(unit: Unit) -> MaskedUnit:
    if isinstance(unit, MaskedUnit):
        return unit
    machine, pilot, repair = unit.machine, unit.pilot, _damage_level(unit)
    generic = "grunt" if machine.size is Size.NORMAL else machine.size.value
    return MaskedUnit(
        id=unit.id,
        side=unit.side,
        machine=replace(
            _BLANK,
            name=machine.name,
            labels=machine.labels,
            size=machine.size,
            silhouette=apparent_silhouette(machine) or generic,
            paint=machine.paint,
            picture=machine.picture,
            weapons=tuple(map(_blank_weapon, machine.weapons)),
        ),
        pilot=Pilot(pilot.name, named=pilot.named, labels=pilot.labels),
        at=unit.at,
        hp=_BLANK_HP.get(repair, 0 if unit.hp > DESTROYED_AT else DESTROYED_AT),
        en=0,
        mp=None,
        mode=unit.mode,
        aboard=unit.aboard,
        initiative=unit.initiative,
        turn=Turn(unit.turn.moved, unit.turn.launched, unit.turn.delayed, unit.turn.finished),
        gone=unit.gone,
        facing=unit.facing,
        counters_made=unit.counters_made,
        repair=repair,
    )


def _blank_weapon(weapon: Weapon | AreaWeapon) -> Weapon | AreaWeapon:
    """Keeps the name, which the log shows. It has no range, and costs more EN than a blank has."""
    if isinstance(weapon, AreaWeapon):
        return AreaWeapon(weapon.name, Shape.RING, reach=0, damage=0, en=1, labels=weapon.labels)
    return Weapon(
        weapon.name, Effect.PHYSICAL, Method.SHOOTING, (0, 0), Pool(1, 6), 1, labels=weapon.labels
    )
