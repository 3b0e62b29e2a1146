"""A hidden unit arrives (rule 3.1)."""

from dataclasses import replace

from app.rules.battle import Battle
from app.rules.commands import Reveal
from app.rules.dice import Dice
from app.rules.events import Arrived, Outcome, outcome
from app.rules.initiative import roll_in
from app.rules.placing import last_seen_near, nearest_free_place
from app.rules.refusals import Reason, require
from app.rules.ships import may_be_aboard
from app.rules.turns import finished, still_to_act
from app.rules.units import Unit


def check_reveal(battle: Battle, command: Reveal) -> None:
    require(command.unit in battle.hidden, Reason.NOT_HIDDEN)
    for unit in _party(battle, command.unit):
        battle = _placed(battle, unit).battle


def reveal(battle: Battle, command: Reveal, dice: Dice) -> Outcome:
    result = Outcome(battle)
    for unit in _party(battle, command.unit):
        result = result.then(_arrive(result.battle, unit, dice))
    return result


def _party(battle: Battle, unit_id: str) -> list[Unit]:
    """A hidden ship and its passengers arrive together, the ship first."""
    unit = battle.hidden[unit_id]
    leader = battle.hidden.get(unit.aboard or "", unit)
    return [leader, *(other for other in battle.hidden.values() if other.aboard == leader.id)]


def _arrive(battle: Battle, unit: Unit, dice: Dice) -> Outcome:
    placed = _placed(battle, unit)
    after, events = placed.then(roll_in(placed.battle, unit.id, dice))
    # It never cuts in on a turn under way: if its place has gone by, it waits for the next round.
    queue = still_to_act(battle)
    if queue and after.order.index(unit.id) < after.order.index(queue[0].id):
        after = after.with_units(finished(after.units[unit.id]))
    return Outcome(after, events)


def _placed(battle: Battle, unit: Unit) -> Outcome:
    ship = battle.units.get(unit.aboard or "")
    if ship and may_be_aboard(unit, ship):
        at = ship.corner
    else:
        at = nearest_free_place(battle, unit, unit.at or last_seen_near(battle, unit))
        unit = replace(unit, at=at, aboard=None)
    still_hidden = {key: other for key, other in battle.hidden.items() if key != unit.id}
    return outcome(replace(battle.with_units(unit), hidden=still_hidden), Arrived(unit.id, at))
