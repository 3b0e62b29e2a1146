"""Fits a scenario to the number of players, by leaving units out of it and out of its mission."""

from collections.abc import Collection, Set
from dataclasses import dataclass, replace

from app.formats.conditions import AllOf, AnyOf, Condition, Fired, Not, UnitTest, sole_test
from app.formats.documents import Document
from app.formats.mission import MATCHING, Mission, Trigger
from app.formats.scenario import Scenario, UnitEntry


def for_players(scenario: Scenario, players: int) -> Scenario:
    """Keeps only the first seats, and the units that are meant for that many players."""
    return scaled(scenario, players, empty_seats=scenario.seats[players:])


def scaled(scenario: Scenario, players: int, empty_seats: Collection[str]) -> Scenario:
    absent = {piece.id for piece in scenario.pieces if not _takes_part(piece, players)}
    absent |= set(empty_seats)
    absent |= {piece.id for piece in scenario.pieces if piece.aboard in absent}
    pieces = tuple(_present(piece, absent) for piece in scenario.pieces if piece.id not in absent)
    mission = _mission_without(scenario.mission, absent) if absent else scenario.mission
    return replace(scenario, pieces=pieces, mission=mission)


def _takes_part(piece: UnitEntry, players: int) -> bool:
    return piece.seat or (piece.min_players or 0) <= players <= (piece.max_players or players)


def _present(piece: UnitEntry, absent: Set[str]) -> UnitEntry:
    piece = replace(piece, min_players=None, max_players=None)
    if piece.ward in absent or piece.target in absent:
        return replace(piece, stance=None, ward=None, target=None)
    return piece


def _mission_without(mission: Mission, units: Set[str]) -> Mission:
    # Leaving out a trigger also leaves out any that can fire only after it.
    names = {trigger.name for trigger in mission.triggers}
    absent = _Absent(units, triggers=frozenset())
    while True:
        triggers = tuple(filter(None, map(absent.trigger, mission.triggers)))
        gone = names - {trigger.name for trigger in triggers} | absent.triggers
        if gone == absent.triggers:
            break
        absent = _Absent(units, gone)
    objectives = tuple(
        objective.model_copy(update={"when": when})
        for objective in mission.objectives
        if (when := absent.condition(objective.when))
    )
    return replace(mission, objectives=objectives, triggers=triggers)


@dataclass(frozen=True, slots=True)
class _Absent:
    """Strips left-out units and triggers from a mission's parts. An emptied part becomes None."""

    units: Set[str]
    triggers: Set[str]

    def trigger(self, trigger: Trigger) -> Trigger | None:
        when, then = (
            self.condition(trigger.when),
            tuple(filter(None, map(self.effect, trigger.then))),
        )
        if when is None or not then:
            return None
        matches = trigger.every == "unit" or any(each.get("units") == MATCHING for each in then)
        if matches and sole_test(when) is None:
            return None
        return trigger.model_copy(update={"when": when, "then": then})

    def effect(self, effect: Document) -> Document | None:
        named = [effect.get(key) for key in ("unit", "before", "ward", "target")]
        if any(isinstance(unit, str) and unit in self.units for unit in named):
            return None
        if not isinstance(listed := effect.get("units"), list):
            return effect
        units = [unit for unit in listed if not (isinstance(unit, str) and unit in self.units)]
        has_bearers = units or effect.get("sides") or effect.get("zones")
        return effect | {"units": units} if has_bearers else None

    def condition(self, condition: Condition) -> Condition | None:
        match condition:
            case Fired() if condition.fired in self.triggers:
                return None
            case UnitTest():
                return self._test(condition)
            case Not():
                inner = self.condition(condition.not_)
                return inner and condition.model_copy(update={"not_": inner})
            case AllOf(all=parts) | AnyOf(any=parts):
                key = "all" if isinstance(condition, AllOf) else "any"
                left = tuple(filter(None, map(self.condition, parts)))
                return condition.model_copy(update={key: left}) if left else None
        return condition

    def _test(self, test: UnitTest) -> UnitTest | None:
        if test.near in self.units:
            return None
        if test.units is None or self.units.isdisjoint(test.units):
            return test
        units = tuple(unit for unit in test.units if unit not in self.units)
        at_least = test.at_least and min(test.at_least, len(units))
        return test.model_copy(update={"units": units, "at_least": at_least}) if units else None
