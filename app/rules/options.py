"""Every command that a unit may give now."""

from collections.abc import Iterator, Mapping

from app.rules import area, movement, ships
from app.rules import commands as do
from app.rules.battle import Battle
from app.rules.board import Cell
from app.rules.modifiers import modified_weapon, move_of
from app.rules.play import allowed, check_turn
from app.rules.reactions import Question, coverable, question_for, waiting
from app.rules.refusals import refusal_of
from app.rules.special_actions import special_actions
from app.rules.targeting import is_target
from app.rules.turns import acting, later_than
from app.rules.units import Mode, Unit


def questions(battle: Battle) -> dict[str, Question]:
    """Each unit that has a decision to make now."""
    return waiting(battle) or dict.fromkeys(acting(battle), Question.TURN)


def destinations(battle: Battle, unit: Unit, mode: Mode) -> Mapping[Cell, movement.Path]:
    """Where the unit may move or launch to in that mode, and by which path."""
    if unit.aboard is not None:
        hull = ships.ship_of(battle, unit).square
        near = battle.board.around(hull, 1, 2 * unit.machine.span)
        return {to: (to,) for to in near if allowed(battle, do.Launch(unit.id, to, mode))}
    # One search answers for every cell, where `allowed` would search again for each.
    if refusal_of(movement.check_may_move, unit):
        return {}
    if refusal_of(check_turn, battle, do.Move(unit.id, (0, 0))):
        return {}
    return movement.routes(battle, unit, mode)


def actions(battle: Battle, unit: Unit) -> list[do.TurnCommand]:
    """Its legal turn commands, but for moves and delays. An attack has one target and no mercy."""
    return [command for command in _possible_actions(battle, unit) if allowed(battle, command)]


def delays(battle: Battle, unit: Unit) -> list[str]:
    """The units that it may delay until after. If one later unit is legal, all of them are."""
    later = later_than(battle, unit)
    first = next(later, None)
    return [first, *later] if first and allowed(battle, do.Delay(unit.id, first)) else []


def local_battle(battle: Battle, unit: Unit) -> Battle | None:
    """The battle cut down to what affects an acting unit's options, other than its delays.

    None while the unit is aboard a ship or an attack is open, when any unit may matter.
    """
    if unit.at is None or battle.joint or battle.attack:
        return None
    ranges = (
        modified_weapon(battle.board, unit, weapon).range[1]
        for weapon in unit.machine.aimed_weapons
    )
    moves = (move_of(battle.board, unit, mode) for mode in Mode)
    reach = max(1, *moves, *ranges)
    near = {unit.id, *(other.id for other in battle.near(unit, reach))}
    units = {key: other for key, other in battle.units.items() if key in near or other.at is None}
    return Battle(battle.board, units, order=(unit.id,), round=battle.round, rules=battle.rules)


def answers(battle: Battle, unit: Unit) -> list[do.Answer]:
    """Its legal answers to the open attack. A counter is listed without mercy."""
    return [command for command in possible_answers(battle, unit) if allowed(battle, command)]


def possible_answers(battle: Battle, unit: Unit) -> Iterator[do.Answer]:
    """Every answer that fits the question put to the unit, legal or not."""
    match question_for(battle, unit):
        case Question.REACTION:
            assert battle.attack
            for attacker in battle.attack.attackers:
                for weapon in unit.machine.aimed_weapons:
                    yield do.Counter(unit.id, weapon.name, attacker)
            yield do.Shield(unit.id)
            yield do.Evade(unit.id)
        case Question.COVER:
            for target in coverable(battle, unit):
                yield do.Cover(unit.id, target, shield=True)
                yield do.Cover(unit.id, target)
            yield do.Decline(unit.id)


def _possible_actions(battle: Battle, unit: Unit) -> Iterator[do.TurnCommand]:
    if unit.active:
        yield from (do.Use(unit.id, feat.name) for feat in special_actions(unit))
        yield from _possible_attacks(battle, unit)
        for weapon in unit.machine.area_weapons:
            yield from area.aims(battle.board, unit, weapon)
        yield from (do.Dock(unit.id, other.id) for other in battle.near(unit, 1))
    if battle.joint:
        yield from (do.Fire(unit.id), do.Cancel(unit.id))
    yield do.End(unit.id)


def _possible_attacks(battle: Battle, unit: Unit) -> Iterator[do.Attack]:
    weapons = [modified_weapon(battle.board, unit, each) for each in unit.machine.aimed_weapons]
    reach = max((weapon.range[1] for weapon in weapons), default=0)
    targets = [other for other in battle.near(unit, reach) if is_target(unit, other)]
    for weapon in weapons:
        for target in targets:
            if weapon.reaches(unit.distance(target)):
                yield do.Attack(unit.id, weapon.name, (target.id,))
                yield do.Attack(unit.id, weapon.name, (target.id,), joint=True)
