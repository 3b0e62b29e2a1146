"""The player to beat: it walks to the nearest enemy, fires its strongest weapon, and counters."""

from dataclasses import replace

from app.rules import options
from app.rules.battle import Battle
from app.rules.board import Square
from app.rules.commands import Attack, Counter, Decline, End, Evade, Move, UnitCommand
from app.rules.targeting import aimed_weapon
from app.rules.units import Unit


def baseline(battle: Battle, unit_id: str) -> UnitCommand:
    unit = battle.units[unit_id]

    def strength(command: Attack | Counter) -> int:
        weapon = aimed_weapon(unit, command.weapon)
        return weapon.dice.maximum * weapon.shots

    if battle.attack:
        counters = [each for each in options.answers(battle, unit) if isinstance(each, Counter)]
        if counters:
            return max(counters, key=strength)
        return Evade(unit_id) if unit_id in battle.attack.targets else Decline(unit_id)
    enemies = [other for other in battle.on_board if other.active and other.side != unit.side]
    nearest = min(enemies, key=unit.distance)
    if move := _towards(battle, unit, nearest):
        return move
    attacks = [
        replace(each, joint=False)
        for each in options.actions(battle, unit)
        if isinstance(each, Attack) and each.targets == (nearest.id,)
    ]
    return max(attacks, key=strength) if attacks else End(unit_id)


def _towards(battle: Battle, unit: Unit, enemy: Unit) -> Move | None:
    distances = {
        cell: enemy.square.distance(Square(*cell, unit.machine.span))
        for cell in options.destinations(battle, unit, unit.mode)
    }
    closer = [cell for cell, distance in distances.items() if distance < unit.distance(enemy)]
    return Move(unit.id, min(closer, key=distances.__getitem__)) if closer else None
