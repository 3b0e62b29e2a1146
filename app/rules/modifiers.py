"""Which of a unit's modifiers apply in a given attack, and how they change a figure."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

from app.rules.board import Board, CustomTerrain
from app.rules.feats import Feat, Influence, Modifier, Posture, Stat, When
from app.rules.footing import is_above
from app.rules.morale import morale
from app.rules.terms import Term, Terms, adjusted
from app.rules.units import Mode, Unit
from app.rules.weapons import AreaWeapon, Weapon

AnyWeapon = TypeVar("AnyWeapon", bound=Weapon | AreaWeapon)
_Source = Feat | Influence | CustomTerrain


@dataclass(frozen=True, slots=True)
class AttackContext:
    """The attack that a unit is making or facing, and its own part in it."""

    weapon: Weapon | None = None
    postures: tuple[Posture, ...] = ()
    mercy: bool = False
    joint: bool = False


NO_ATTACK = AttackContext()


def modifier_terms(
    board: Board, unit: Unit, stat: Stat, context: AttackContext = NO_ATTACK
) -> Terms:
    if not (_may_be_modified(board, unit) and unit.in_action):
        return ()
    return tuple(
        _term(source, each)
        for source in _sources(board, unit)
        for each in source.modifiers
        if each.changes is stat and _holds(each.when, unit, context)
    )


def terms_by_stat(board: Board, unit: Unit, context: AttackContext) -> defaultdict[Stat, Terms]:
    """`modifier_terms` for every stat in one pass, since a blow reads a dozen."""
    terms = defaultdict[Stat, Terms](tuple)
    if _may_be_modified(board, unit) and unit.in_action:
        for source in _sources(board, unit):
            for each in source.modifiers:
                if _holds(each.when, unit, context):
                    terms[each.changes] += (_term(source, each),)
    return terms


def place_sources(board: Board, unit: Unit) -> tuple[CustomTerrain | Influence, ...]:
    """The terrain and the zones whose modifiers count for the unit where it now is."""
    if unit.at is None or not board.has_modifiers:
        return ()
    terrain = board.custom_terrain(unit.at)
    felt = [terrain] if terrain and terrain.modifiers and not is_above(terrain, unit.mode) else []
    zones = board.influences_over(unit.cells) if board.influences else ()
    return *felt, *zones


def possible_modifiers(board: Board, unit: Unit) -> Iterator[Modifier]:
    """Every modifier that could count for the unit, anywhere on the map and after any action."""
    terrains = (terrain for sign, terrain in board.terrains.items() if sign in board.signs)
    zones = (each.influence for each in board.influences)
    for sources in unit.feats, unit.influences, terrains, zones:
        for source in sources:
            yield from source.modifiers


def move_terms(board: Board, unit: Unit, mode: Mode) -> Terms:
    """A new mode is taken before the first step, so it decides whether the terrain counts."""
    if mode is not unit.mode and board.has_modifiers:
        unit = replace(unit, mode=mode)
    return modifier_terms(board, unit, Stat.MOVE)


def move_of(board: Board, unit: Unit, mode: Mode | None = None) -> int:
    return adjusted(unit.machine.move, move_terms(board, unit, mode or unit.mode))


def weapon_terms(
    board: Board, unit: Unit, stat: Stat, weapon: Weapon | AreaWeapon, *, counter: bool
) -> Terms:
    """The modifiers of range or EN cost, which cannot depend on mercy or on a joint attack."""
    aimed = weapon if isinstance(weapon, Weapon) else None
    context = AttackContext(aimed, (Posture.COUNTER,) if counter else ())
    return modifier_terms(board, unit, stat, context)


def modified_weapon(
    board: Board, unit: Unit, weapon: AnyWeapon, *, counter: bool = False
) -> AnyWeapon:
    """The weapon with this unit's modifiers applied to its EN cost and range."""
    if not (unit.feats or unit.influences or place_sources(board, unit)):
        return weapon
    en = adjusted(weapon.en, weapon_terms(board, unit, Stat.EN_COST, weapon, counter=counter))
    nearest, furthest = weapon.range
    if isinstance(weapon, Weapon):
        terms = weapon_terms(board, unit, Stat.RANGE, weapon, counter=counter)
        furthest = adjusted(furthest, terms)
    reach = nearest, max(nearest, furthest)
    unchanged = (en, reach) == (weapon.en, weapon.range)
    return weapon if unchanged else replace(weapon, en=en, range=reach)


def hp_thresholds(board: Board, unit: Unit) -> set[int]:
    """Each HP at or below which one of its modifiers starts to count."""
    return {_hp_mark(unit, when.hp_up_to) for when in _conditions(board, unit) if when.hp_up_to}


def depends_on_morale(board: Board, unit: Unit) -> bool:
    return unit.mp is not None and any(when.morale for when in _conditions(board, unit))


def _may_be_modified(board: Board, unit: Unit) -> bool:
    return bool(unit.feats or unit.influences) or board.has_modifiers


def _term(source: _Source, modifier: Modifier) -> Term:
    percent, labels = modifier.percent, source.labels
    return Term(source.name, modifier.by, modifier=True, percent=percent, labels=labels)


def _sources(board: Board, unit: Unit) -> Iterator[_Source]:
    yield from (feat for feat in unit.feats if feat.action is None)
    yield from unit.influences
    yield from place_sources(board, unit)


def _conditions(board: Board, unit: Unit) -> Iterator[When]:
    return (modifier.when for source in _sources(board, unit) for modifier in source.modifiers)


def _holds(when: When, unit: Unit, context: AttackContext) -> bool:
    weapon = context.weapon
    return (
        when.method in (None, weapon and weapon.method)
        and when.effect in (None, weapon and weapon.effect)
        and when.reaction in (None, *context.postures)
        and when.mercy in (None, context.mercy)
        and when.joint in (None, context.joint)
        and (not when.morale or morale(unit.mp) in when.morale)
        and (when.hp_up_to is None or unit.hp <= _hp_mark(unit, when.hp_up_to))
    )


def _hp_mark(unit: Unit, percent: int) -> int:
    return unit.machine.hp * percent // 100
