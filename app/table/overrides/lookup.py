"""Finding and changing units for an override, which unlike a rule may touch hidden ones."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace

from app.rules.battle import Battle
from app.rules.refusals import Reason, require
from app.rules.units import Unit
from app.table.overrides.events import OverrideOutcome


def any_unit(battle: Battle, unit_id: str) -> Unit:
    return battle.hidden.get(unit_id) or battle.unit(unit_id)


def revealed_unit(battle: Battle, unit_id: str) -> Unit:
    require(unit_id not in battle.hidden, Reason.STILL_HIDDEN)
    return battle.unit(unit_id)


def revealed_among(battle: Battle, unit_ids: Iterable[str]) -> list[Unit]:
    """Hidden units are skipped, so that a command can be given for a whole selection."""
    units = [any_unit(battle, unit) for unit in dict.fromkeys(unit_ids)]
    revealed = [unit for unit in units if unit.id in battle.units]
    require(revealed, Reason.STILL_HIDDEN)
    return revealed


def hidden_among(battle: Battle, unit_ids: Collection[str]) -> list[str]:
    """Revealed units are skipped, so that a command can be given for a whole selection."""
    hidden = [unit for unit in unit_ids if unit in battle.hidden]
    require(hidden and battle.everyone.keys() >= set(unit_ids), Reason.NOT_HIDDEN)
    return hidden


def with_unit(battle: Battle, unit: Unit) -> Battle:
    if unit.id in battle.hidden:
        return replace(battle, hidden={**battle.hidden, unit.id: unit})
    return battle.with_units(unit)


def obstacles_for(battle: Battle, *, hidden: bool) -> Battle:
    """Only a hidden unit avoids hidden ones, so that a visible unit's place gives none away."""
    return replace(battle, units=battle.everyone) if hidden else battle


def for_each(
    battle: Battle, units: Iterable[str], rule: Callable[[Battle, Unit], OverrideOutcome]
) -> OverrideOutcome:
    result = OverrideOutcome(battle)
    for unit in dict.fromkeys(units):
        result = result.then(rule(result.battle, any_unit(result.battle, unit)))
    return result


def split_by_hidden(battle: Battle, units: Collection[str]) -> Iterator[tuple[str, ...]]:
    """Splits revealed units from hidden ones, whose events are not shown to players."""
    for group in (battle.units, battle.hidden):
        if these := tuple(unit for unit in units if unit in group):
            yield these
