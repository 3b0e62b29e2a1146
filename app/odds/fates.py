"""Where each unit may stand when it is all over."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from app.odds.blows import by_status
from app.odds.distribution import Distribution, Weighted, certain, chance_that, mix
from app.rules.battle import Battle
from app.rules.damage import with_hp
from app.rules.ships import throw_passengers_clear
from app.rules.units import Status, Unit


@dataclass(frozen=True, slots=True)
class FateOdds:
    disabled: float
    destroyed: float
    hp: float  # the mean


def present_fates(battle: Battle) -> dict[str, FateOdds]:
    """Where every unit stands already, hidden ones too."""
    return {
        unit.id: FateOdds(float(unit.wreck), float(unit.status is Status.DESTROYED), float(unit.hp))
        for unit in battle.everyone.values()
    }


def fates_after(battle: Battle, hp: Mapping[str, Distribution]) -> dict[str, FateOdds]:
    """Every unit's fate, from the final HP of those that may be hit."""
    fates = present_fates(battle)
    for unit_id, final in hp.items():
        unit = battle.units[unit_id]
        states = [(chance, with_hp(unit, part.highest)) for chance, part in by_status(unit, final)]
        fates[unit_id] = _fate(states, final.mean)
        fates |= _passenger_fates(battle, unit, states)
    return fates


def _passenger_fates(
    battle: Battle, ship: Unit, states: Sequence[Weighted[Unit]]
) -> dict[str, FateOdds]:
    """Passengers land inside their own ship's cells, so no other unit's fate can change theirs."""
    passengers = [unit.id for unit in battle.units.values() if unit.aboard == ship.id]
    if not passengers:
        return {}
    endings = [
        (chance, throw_passengers_clear(battle, battle.with_units(state)).battle)
        for chance, state in states
    ]
    fates = {}
    for passenger in passengers:
        own = [(chance, ending.units[passenger]) for chance, ending in endings]
        fates[passenger] = _fate(own, mix((chance, certain(unit.hp)) for chance, unit in own).mean)
    return fates


def _fate(states: Sequence[Weighted[Unit]], mean_hp: float) -> FateOdds:
    return FateOdds(
        disabled=chance_that(states, lambda unit: unit.wreck),
        destroyed=chance_that(states, lambda unit: unit.status is Status.DESTROYED),
        hp=mean_hp,
    )
