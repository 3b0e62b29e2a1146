"""The end of a battle, and its captures (rule 8.5)."""

from dataclasses import replace

from app.rules.battle import Battle
from app.rules.commands import Finish
from app.rules.events import Finished, Outcome, outcome
from app.rules.feats import Stat
from app.rules.machines import Size
from app.rules.modifiers import modified_weapon, possible_modifiers
from app.rules.refusals import Reason, require
from app.rules.units import Departure, Unit


def sides_in_action(battle: Battle) -> list[str]:
    return list(dict.fromkeys(unit.side for unit in battle.units.values() if unit.in_action))


def out_of_energy(battle: Battle) -> bool:
    """Enemies remain, but nobody can pay for an attack and there is no ship to refuel in."""
    return 1 < len(sides_in_action(battle)) == len(sides_out_of_energy(battle))


def sides_out_of_energy(battle: Battle) -> list[str]:
    """The sides with enemies left, but no EN or ammo for an attack, and no ship to refuel in."""
    sides = sides_in_action(battle)
    if battle.attack or len(sides) < 2:
        return []
    units = [unit for unit in battle.units.values() if unit.in_action]
    return [
        side
        for side in sides
        if not any(_can_keep_fighting(battle, unit) for unit in units if unit.side == side)
    ]


def _can_keep_fighting(battle: Battle, unit: Unit) -> bool:
    loaded = [weapon for weapon in unit.machine.weapons if unit.ammo_left(weapon) != 0]
    return unit.machine.size is Size.SHIP or any(
        modified_weapon(battle.board, unit, weapon).en <= unit.en or _may_regain_en(battle, unit)
        for weapon in loaded
    )


def _may_regain_en(battle: Battle, unit: Unit) -> bool:
    return bool(battle.rules.en_per_round) or any(
        each.changes is Stat.EN_PER_ROUND and each.by > 0
        for each in possible_modifiers(battle.board, unit)
    )


def captures(battle: Battle, winner: str | None) -> tuple[str, ...]:
    if winner is None:
        return ()
    units = battle.units.values()
    losers = [unit for unit in units if unit.side != winner]
    taken = {unit.id for unit in losers if unit.wreck or unit.gone is Departure.SURRENDERED}
    return tuple(unit.id for unit in units if unit.id in taken or unit.aboard in taken)


def check_finish(battle: Battle, command: Finish) -> None:
    require(command.winner in (None, *battle.sides), Reason.UNKNOWN_SIDE)


def finish(battle: Battle, command: Finish) -> Outcome:
    event = Finished(command.winner, captures(battle, command.winner))
    after = replace(
        battle, winner=event.winner, drawn=event.winner is None, captured=event.captured
    )
    return outcome(after, event)
