"""Which triggers could ever fire, and which objectives be met, if the GM never steps in.

When in doubt a condition counts as possible, so that the editor never warns without cause.
"""

from collections import defaultdict
from functools import cache

from app.formats.conditions import (
    AllOf,
    AnyOf,
    Condition,
    Fired,
    Not,
    RoundReached,
    UnitTest,
    sole_test,
)
from app.formats.mission import MATCHING, Effect, Mission, Trigger, read_effect
from app.formats.overrides import MOST_ROUNDS, Add, Adjust, BringIn, Impose, Leave, Paint, Refit
from app.rules.battle import Battle
from app.rules.commands import Finish, Reveal
from app.rules.feats import Stat
from app.rules.machines import Size
from app.rules.reach import could_come_within, region_of
from app.rules.units import Departure

_NEVER = range(0)
_MOST_PASSES = 20  # A longer chain of triggers is taken to run to its end.


class PossibleOutcomes:
    """The mission must have no faults. The battle is as it starts."""

    def __init__(self, mission: Mission, battle: Battle) -> None:
        self._mission, self._battle, self._units = mission, battle, battle.everyone
        limits = [each.when for each in mission.active_objectives]
        last = min((w.round for w in limits if isinstance(w, RoundReached)), default=MOST_ROUNDS)
        self._rounds = range(1, last + 1)
        self._present = set(battle.units)
        self._leaving: dict[str, set[str]] = defaultdict(set)  # the ways in which each could go
        self._joined: set[str] = set()  # the sides that an effect could give more units
        self._anywhere = False  # whether an effect could change where units can get to
        ships = (unit for unit in battle.hidden.values() if unit.machine.size is Size.SHIP)
        self._awaiting_a_ship = {ship.side for ship in ships}  # which could carry them anywhere
        self._reaches = cache(self._could_reach)
        self.fires: set[str] = set()  # the names of the triggers that could
        self.winners: set[str | None] = set()  # that a trigger could name
        self._follow_triggers()

    def could_be_met(self, index: int) -> bool:
        """False too if an objective listed before it ends the battle by the round it needs."""
        rounds = self._window(self._mission.objectives[index].when)
        earlier = (each.when for each in self._mission.objectives[:index] if not each.off)
        return bool(rounds) and not any(
            isinstance(when, RoundReached) and when.round <= rounds.start for when in earlier
        )

    def _follow_triggers(self) -> None:
        for number in range(_MOST_PASSES + 1):
            known = len(self.fires)
            for trigger in self._mission.triggers:
                if not (trigger.off or trigger.name in self.fires):
                    each = sole_test(trigger.when) if trigger.every == "unit" else None
                    if number == _MOST_PASSES or self._window(trigger.when, each):
                        self._fire(trigger)
            if len(self.fires) == known:
                return

    def _fire(self, trigger: Trigger) -> None:
        self.fires.add(trigger.name)
        test = sole_test(trigger.when)
        matching = self._members(test) if test else []
        for written in trigger.then:
            self._allow(read_effect(written, matching or [MATCHING], self._mission.sheets))

    def _allow(self, effect: Effect) -> None:
        match effect:
            case BringIn() | Reveal():
                named = set(effect.units if isinstance(effect, BringIn) else [effect.unit])
                self._present |= named | {k for k, u in self._units.items() if u.aboard in named}
            case Leave():
                known = [self._units[key] for key in effect.units if key in self._units]
                carried = {unit.side for unit in known if unit.machine.size is Size.SHIP}
                aboard = (key for key, unit in self._units.items() if unit.side in carried)
                for key in *effect.units, *aboard:
                    self._leaving[key].add(effect.how)
            case Add() | Adjust():
                self._joined.update([effect.side] if effect.side else [])
                self._anywhere |= bool(effect.at)
            case Paint() | Refit():
                self._anywhere = True
            case Impose():
                self._anywhere |= any(each.changes is Stat.MOVE for each in effect.modifiers)
            case Finish():
                self.winners.add(effect.winner)

    def _window(self, condition: Condition, each: UnitTest | None = None) -> range:
        """The rounds in which it could hold. For the test `each`, one unit is enough."""
        end = self._rounds.stop
        match condition:
            case RoundReached():
                return range(condition.round, end)
            case Not(not_=RoundReached(round=reached)):
                return range(1, min(reached, end))
            case Not():
                return self._rounds
            case Fired():
                return self._rounds if condition.fired in self.fires else _NEVER
            case AllOf():
                parts = [self._window(part, each) for part in condition.all]
                return range(max(p.start for p in parts), min(p.stop for p in parts))
            case AnyOf():
                parts = [found for part in condition.any if (found := self._window(part, each))]
                starts, stops = [p.start for p in parts], [p.stop for p in parts]
                return range(min(starts, default=0), max(stops, default=0))
            case UnitTest():
                return self._rounds if self._could_hold(condition, condition is each) else _NEVER

    def _members(self, test: UnitTest) -> list[str]:
        if test.units is not None:
            return list(dict.fromkeys(test.units))
        anyone = test.side in self._joined
        return [key for key, unit in self._units.items() if anyone or unit.side == test.side]

    def _could_hold(self, test: UnitTest, one_is_enough: bool) -> bool:
        if test.side in self._joined:
            return True
        members = self._members(test)
        able = {key for key in members if self._could_pass(test, key)}
        if one_is_enough or test.at_least:
            return len(able) >= (1 if one_is_enough else test.at_least or 1)
        needed = members if test.units else self._battle.units.keys() & members
        return bool(able) and able.issuperset(needed)

    def _could_pass(self, test: UnitTest, key: str) -> bool:
        if not self._could_arrive(key):
            return False
        if test.status is not None:
            departures = {str(status) for status in test.status}
            by_play = departures - {str(how) for how in Departure}
            return bool(by_play or departures & self._leaving[key])
        if test.near is not None and not self._could_arrive(test.near):
            return False
        placed = {key, test.near or key} <= self._units.keys()
        if test.hp_up_to is not None or self._anywhere or not placed:
            return True
        return self._reaches(key, test.in_, test.near, test.within)

    def _could_arrive(self, key: str) -> bool:
        """A unit that is not in the battle yet is one that an effect adds."""
        return key in self._present or key not in self._units

    def _could_reach(self, key: str, zone: str | None, near: str | None, within: int) -> bool:
        battle, unit = self._battle, self._units[key]
        pair = {unit.side, self._units[near or key].side}
        if pair & self._awaiting_a_ship:
            return True
        if zone is not None:
            return not self._mission.zones[zone].area.isdisjoint(region_of(battle, unit))
        return could_come_within(battle, unit, self._units[near or key], within)
