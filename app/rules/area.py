"""Area (MAP) weapons (rules 5.14, 5.15)."""

from collections.abc import Collection

from app.rules import morale
from app.rules.battle import Battle
from app.rules.board import STEPS, Board, Cell, Direction, Square
from app.rules.commands import AreaAttack
from app.rules.damage import hp_after, with_hp
from app.rules.energy import after_paying, payment
from app.rules.events import AreaFired, Harm, Outcome, outcome
from app.rules.feats import Stat
from app.rules.modifiers import modified_weapon, modifier_terms
from app.rules.refusals import Reason, Refusal, require
from app.rules.resolution import change_morale
from app.rules.ships import throw_passengers_clear
from app.rules.targeting import check_range, check_usable, weapon_named
from app.rules.terms import Term, Terms
from app.rules.turns import check_unmoved, with_turn_ended
from app.rules.units import Unit
from app.rules.weapons import AreaWeapon, Shape


def area_weapon(unit: Unit, name: str) -> AreaWeapon:
    weapon = weapon_named(unit, name)
    if not isinstance(weapon, AreaWeapon):
        raise Refusal(Reason.NOT_AN_AREA_WEAPON)
    return weapon


def aims(board: Board, unit: Unit, weapon: AreaWeapon, most: int | None = None) -> list[AreaAttack]:
    """Every way to point the weapon, or an even sample where a blast has more than `most`."""
    match weapon.shape:
        case Shape.LINE:
            return [AreaAttack(unit.id, weapon.name, direction=way) for way in Direction]
        case Shape.BLAST:
            centres = list(board.around(unit.square, *weapon.range))
            every = len(centres) // most + 1 if most else 1
            return [AreaAttack(unit.id, weapon.name, at=centre) for centre in centres[::every]]
        case Shape.RING:
            return [AreaAttack(unit.id, weapon.name)]


def check_area_attack(battle: Battle, command: AreaAttack) -> None:
    unit = battle.units[command.unit]
    weapon = area_weapon(unit, command.weapon)
    check_unmoved(unit)
    check_usable(battle.board, unit, modified_weapon(battle.board, unit, weapon))
    if weapon.shape is Shape.LINE:
        require(command.direction, Reason.NEEDS_DIRECTION)
    if weapon.shape is Shape.BLAST:
        if command.at is None or command.at not in battle.board:
            raise Refusal(Reason.NEEDS_CELL)
        check_range(unit.square.distance(Square(*command.at)), weapon.range)


def area_of(battle: Battle, command: AreaAttack) -> list[Cell]:
    unit = battle.units[command.unit]
    weapon = area_weapon(unit, command.weapon)
    match weapon.shape:
        case Shape.LINE:
            assert command.direction
            return _line(battle.board, unit.square, command.direction, weapon.reach)
        case Shape.BLAST:
            assert command.at
            return list(battle.board.around(Square(*command.at), 0, weapon.reach))
        case Shape.RING:
            return list(battle.board.around(unit.square, 1, weapon.reach))


def caught_in(battle: Battle, firer: str, area: Collection[Cell]) -> list[Unit]:
    cells = set(area)
    others = (unit for unit in battle.on_board if unit.id != firer)
    return [unit for unit in others if not cells.isdisjoint(unit.square.cells)]


def area_attack(battle: Battle, command: AreaAttack) -> Outcome:
    unit = battle.units[command.unit]
    weapon = area_weapon(unit, command.weapon)
    area = area_of(battle, command)
    caught = caught_in(battle, unit.id, area)
    hurt = [with_hp(victim, hp_after(victim.hp, weapon.damage)) for victim in caught]
    harm = tuple(
        Harm(old.id, old.hp, new.hp, new.status, old.wreck)
        for old, new in zip(caught, hurt, strict=True)
    )
    paid = payment(battle.board, unit, weapon)
    after = battle.with_units(with_turn_ended(after_paying(unit, weapon.name, paid)), *hurt)
    after, mp = change_morale(after, _mp_terms(battle, unit, hurt))
    event = AreaFired(unit.id, weapon.name, tuple(area), weapon.damage, paid, harm, mp=mp)
    return outcome(after, event).then(throw_passengers_clear(battle, after))


def _mp_terms(before: Battle, firer: Unit, hurt: list[Unit]) -> dict[str, Terms]:
    if not before.rules.area_morale:
        return {}

    def modified(unit_id: str, change: Term, stat: Stat) -> dict[str, Terms]:
        return {unit_id: (change, *modifier_terms(before.board, before.units[unit_id], stat))}

    victims = [unit for unit in hurt if before.units[unit.id].active]
    enemies = [unit for unit in victims if unit.side != firer.side]
    terms = {}
    if any(map(before.rules.is_shot_down, enemies)):
        terms = modified(firer.id, morale.SHOT_DOWN, Stat.MP_SHOT_DOWN)
    elif enemies:
        terms = modified(firer.id, morale.HIT, Stat.MP_HIT)
    for victim in victims:
        terms |= modified(victim.id, morale.WAS_HIT, Stat.MP_WAS_HIT)
    return terms


def _line(board: Board, hull: Square, direction: Direction, reach: int) -> list[Cell]:
    dx, dy = STEPS[direction]
    reach = min(reach, max(board.width, board.height))
    swept = {(x + dx * far, y + dy * far) for x, y in hull.cells for far in range(1, reach + 1)}
    return sorted(cell for cell in swept - set(hull.cells) if cell in board)
