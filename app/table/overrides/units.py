"""Units that join the battle, leave it, or change their sheets."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count, islice

from app.formats.feats import FeatEntry
from app.formats.overrides import MOST_UNITS, Add, BringIn, Discard, Leave, Refit
from app.rules.battle import Battle
from app.rules.commands import Reveal
from app.rules.dice import Dice
from app.rules.feats import Feat
from app.rules.footing import best_mode
from app.rules.initiative import reveal
from app.rules.morale import STARTING_MP
from app.rules.placing import fallback_place, last_place, nearest_free_place
from app.rules.refusals import Reason, require
from app.rules.units import Unit, feats_of
from app.table.overrides.events import (
    Added,
    Departed,
    Discarded,
    OverrideOutcome,
    Placed,
    Refitted,
    override_outcome,
)
from app.table.overrides.lookup import (
    any_unit,
    for_each,
    hidden_among,
    obstacles_for,
    revealed_among,
    with_unit,
)
from app.table.overrides.unit_values import ensure_placed


def added_ids(battle: Battle, command: Add, series: str) -> list[str]:
    """The ids that the command would give its units."""
    taken = battle.everyone
    if command.id is not None:
        require(command.id not in taken, Reason.ID_TAKEN)
        return [command.id]
    ids = (f"{command.machine.name} {series}.{number}" for number in count(1))
    return list(islice((each for each in ids if each not in taken), command.count))


def add(battle: Battle, command: Add, series: str, dice: Dice) -> OverrideOutcome:
    require(command.at in battle.board, Reason.BLOCKED)
    room = len(battle.everyone) + command.count <= MOST_UNITS
    require(room, Reason.TOO_MANY_UNITS, most=MOST_UNITS)
    machine, pilot = command.machine.machine(), command.pilot.pilot()
    model = Unit(
        id="",
        side=command.side,
        machine=machine,
        pilot=pilot,
        at=None,
        hp=machine.hp,
        en=machine.en,
        mp=STARTING_MP if pilot.named else None,
        mode=best_mode(battle.board, machine, command.at),
        feats=feats_of(machine, pilot, _defined(command.feats)),
        influences=battle.influences_on(command.side),
        facing=command.facing,
    )
    ids, result = added_ids(battle, command, series), OverrideOutcome(battle)
    obstacles = obstacles_for(battle, hidden=command.hidden)
    for unit_id in ids:
        unit = replace(model, id=unit_id, at=nearest_free_place(obstacles, model, command.at))
        obstacles = obstacles.with_units(unit)
        waiting = replace(result.battle, hidden={**result.battle.hidden, unit_id: unit})
        result = result.then(override_outcome(waiting, Added(unit_id)))
    if command.hidden:
        return result
    return result.then(bring_in(result.battle, BringIn(tuple(ids)), dice))


def bring_in(battle: Battle, command: BringIn, dice: Dice) -> OverrideOutcome:
    result = OverrideOutcome(battle)
    for unit in hidden_among(battle, command.units):
        if unit in result.battle.hidden:  # or it came with its ship
            result = result.then(reveal(result.battle, Reveal(unit), dice))
    return result


def discard(battle: Battle, command: Discard) -> OverrideOutcome:
    """Only hidden units can be removed without a trace. A ship's passengers go with it."""
    named = set(hidden_among(battle, command.units))
    remaining = {key: unit for key, unit in battle.hidden.items() if not named & {key, unit.aboard}}
    events = tuple(Discarded(key) for key in battle.hidden if key not in remaining)
    return OverrideOutcome(replace(battle, hidden=remaining), events)


def leave(battle: Battle, command: Leave) -> OverrideOutcome:
    """A ship's passengers leave with it. A fallen unit gets away too, with 1 HP."""
    named = {unit.id for unit in revealed_among(battle, command.units)}
    leaving = [
        replace(
            unit,
            at=None,
            aboard=None,
            hp=max(1, unit.hp),
            gone=command.how,
            last_at=last_place(battle, unit),
        )
        for unit in battle.units.values()
        if named & {unit.id, unit.aboard} and unit.gone is not command.how
    ]
    events = tuple(Departed(unit.id, command.how) for unit in leaving)
    return OverrideOutcome(battle.with_units(*leaving), events)


def refit(battle: Battle, command: Refit) -> OverrideOutcome:
    """Swaps a unit's sheets. Unless the machine is fresh, lost HP and EN stay lost."""
    old = any_unit(battle, command.unit)
    machine = command.machine.machine() if command.machine else old.machine
    pilot = command.pilot.pilot() if command.pilot else old.pilot
    # A sheet that stays keeps its feats as they were defined.
    kept = (
        *(() if command.machine else machine.abilities),
        *(() if command.pilot else pilot.feats),
    )
    defined = _defined(command.feats) | {feat.name: feat for feat in old.feats if feat.name in kept}
    unit = replace(
        old,
        machine=machine,
        pilot=pilot,
        feats=feats_of(machine, pilot, defined),
        hp=max(1, old.hp + machine.hp - old.machine.hp) if old.hp > 0 else old.hp,
        en=max(0, old.en + machine.en - old.machine.en),
        mp=(STARTING_MP if old.mp is None else old.mp) if pilot.named else None,
    )
    if command.fresh:
        mode = best_mode(battle.board, machine, fallback_place(battle, old), old.mode)
        unit = replace(unit, hp=machine.hp, en=machine.en, ammo_spent=(), mode=mode)
    if unit == old:
        return OverrideOutcome(battle)
    used = tuple(name for name in old.turn.used if any(feat.name == name for feat in unit.feats))
    unit = replace(unit, turn=replace(unit.turn, used=used))
    result = override_outcome(with_unit(battle, unit), Refitted(unit.id, fresh=command.fresh))
    if unit.at is not None and machine.span > old.machine.span:
        at = nearest_free_place(battle, unit, unit.at)
        result = result.then(
            override_outcome(with_unit(battle, replace(unit, at=at)), Placed(unit.id, at))
        )
    return result.then(for_each(result.battle, battle.units, ensure_placed))


def _defined(entries: Mapping[str, FeatEntry]) -> dict[str, Feat]:
    return {name: entry.feat(name) for name, entry in entries.items()}
