"""What is wrong with a mission: a name that nothing has, an unreadable effect, or its size."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass

from app.formats.conditions import AllOf, AnyOf, Condition, Fired, UnitTest, parts_of, sole_test
from app.formats.documents import Document
from app.formats.mission import MATCHING, Effect, Mission, Trigger, read_effect
from app.formats.overrides import Add, Adjust, Impose, Lift, Paint
from app.formats.problems import Place, Problem, quoted
from app.formats.stances import STANCE_FIELDS, SetAutopilot, SetSideAutopilot, Stance
from app.locales.language import Message
from app.rules.battle import Battle
from app.rules.board import Board, Cell

MOST_CONDITIONS = 4000  # in all, counting the parts of each
MOST_EFFECTS = 2000  # in all

_UNKNOWN = {
    "unit": Message("no unit has the id %(name)s"),
    "side": Message("no unit is on the side %(name)s"),
    "zone": Message("no zone is named %(name)s"),
    "trigger": Message("no trigger is named %(name)s"),
}
# What each field of an effect, an objective or a unit's entry names.
NAMING_FIELDS = {
    **dict.fromkeys(("units", "unit", "before", "ward", "target"), "unit"),
    **dict.fromkeys(("sides", "side", "winner"), "side"),
    **dict.fromkeys(("zones", "zone"), "zone"),
}
_EMPTY = Message("must not be empty")


@dataclass(frozen=True, slots=True)
class Names:
    """The names that exist, by the keys of `_UNKNOWN`."""

    known: Mapping[str, Container[str]]

    def problems(
        self, kind: str, given: str | Iterable[str] | None, *at: str | int
    ) -> list[Problem]:
        places: Iterable[tuple[Place, str]] = (
            [(at, given)]
            if isinstance(given, str)
            else (((*at, index), name) for index, name in enumerate(given or ()))
        )
        return [
            Problem(_UNKNOWN[kind].fill(name=quoted(name)), place)
            for place, name in places
            if name not in self.known[kind]
        ]


def names_in(mission: Mission, battle: Battle) -> Names:
    """A unit or a side that a trigger will bring counts too."""
    units, sides = set(battle.everyone), {unit.side for unit in battle.everyone.values()}
    for effect in mission.effects:
        for names, key in (units, "id"), (sides, "side"):
            if effect.get("do") in ("add", "set") and isinstance(effect.get(key), str):
                names.add(effect[key])
    triggers = {trigger.name for trigger in mission.triggers}
    return Names({"unit": units, "side": sides, "zone": mission.zones, "trigger": triggers})


def mission_problems(mission: Mission, battle: Battle) -> Iterator[Problem]:
    """Each has its place in a battle file. The mission must hold the sheets that it names."""
    if too_large := _size_problem(mission):
        yield too_large
        return
    names = names_in(mission, battle)
    for key, zone in mission.zones.items():
        yield from _within(_cell_problems(zone.cells, battle.board), "zones", key, "cells")
    for index, objective in enumerate(mission.objectives):
        yield from names.problems("side", objective.winner, "objectives", index, "winner")
        yield from _within(_condition_problems(objective.when, names), "objectives", index, "when")
    taken, ids = set(), set(battle.everyone)
    for index, trigger in enumerate(mission.triggers):
        if trigger.name in taken:
            cause = Message("another trigger is also named %(name)s", name=quoted(trigger.name))
            yield Problem(cause, ["triggers", index, "name"])
        taken.add(trigger.name)
        found = _trigger_problems(trigger, mission, battle.board, names, ids)
        yield from _within(found, "triggers", index)


def stance_problems(stance: Stance | None, given: object, names: Names) -> Iterator[Problem]:
    """For a unit's entry or an autopilot command, which have the same fields."""
    for owner, key in STANCE_FIELDS.items():
        name = getattr(given, key)
        if name is None and stance is owner:
            yield Problem(Message("this is required"), [key])
        elif name is not None and stance is not owner:
            yield Problem(Message("this is only for the stance %(stance)s", stance=owner), [key])
        else:
            yield from names.problems(NAMING_FIELDS[key], name, key)


def _size_problem(mission: Mission) -> Problem | None:
    conditions = [each.when for each in mission.objectives] + [t.when for t in mission.triggers]
    if sum(1 for each in conditions for _ in parts_of(each)) > MOST_CONDITIONS:
        cause = Message("a mission has at most %(most)s conditions in all", most=MOST_CONDITIONS)
    elif len(mission.effects) > MOST_EFFECTS:
        cause = Message("a mission has at most %(most)s effects in all", most=MOST_EFFECTS)
    else:
        return None
    return Problem(cause, ["triggers"])


def _condition_problems(condition: Condition, names: Names) -> Iterator[Problem]:
    for place, part in parts_of(condition):
        match part:
            case Fired():
                yield from names.problems("trigger", part.fired, *place, "fired")
            case AllOf(all=()) | AnyOf(any=()):
                yield Problem(_EMPTY, [*place, "all" if isinstance(part, AllOf) else "any"])
            case UnitTest(units=()):
                yield Problem(_EMPTY, [*place, "units"])
            case UnitTest():
                yield from names.problems("unit", part.units, *place, "units")
                yield from names.problems("side", part.side, *place, "side")
                yield from names.problems("zone", part.in_, *place, "in")
                yield from names.problems("unit", part.near, *place, "near")


def _trigger_problems(
    trigger: Trigger, mission: Mission, board: Board, names: Names, ids: set[str]
) -> Iterator[Problem]:
    """`ids` are those that units have so far. The ids that this trigger adds join them."""
    yield from _within(_condition_problems(trigger.when, names), "when")
    no_sole_test = Message("this needs a condition with exactly one test of units outside any not")
    matches = sole_test(trigger.when) is not None
    if trigger.every == "unit" and not matches:
        yield Problem(no_sole_test, ["every"])
    if not trigger.then:
        yield Problem(_EMPTY, ["then"])
    for index, written in enumerate(trigger.then):
        if written.get("units") == MATCHING and not matches:
            yield Problem(no_sole_test, ["then", index, "units"])
        try:
            effect = read_effect(written, [MATCHING], mission.sheets)
        except Problem as problem:
            yield problem.within("then", index)
            continue
        yield from _within(_effect_problems(effect, written, board, names), "then", index)
        if isinstance(effect, Add) and effect.id in ids:
            cause = Message("another unit has the id %(id)s", id=quoted(effect.id))
            yield Problem(cause, ["then", index, "id"])
        elif isinstance(effect, Add) and effect.id:
            ids.add(effect.id)


def _effect_problems(
    effect: Effect, written: Document, board: Board, names: Names
) -> Iterator[Problem]:
    for key, kind in NAMING_FIELDS.items():
        if key not in STANCE_FIELDS.values() and (key, written.get(key)) != ("units", MATCHING):
            yield from names.problems(kind, written.get(key), key)
    match effect:
        case SetAutopilot() | SetSideAutopilot():
            yield from stance_problems(effect.stance, effect, names)
        case Add() | Adjust() if effect.at and effect.at not in board:
            yield Problem(Message("this cell is off the map"), ["at"])
        case Impose() | Lift() if not (effect.units or effect.sides or effect.zones):
            yield Problem(Message("this is required"), ["units"])
        case Paint():
            yield from _within(_cell_problems(effect.cells, board), "cells")
            if isinstance(effect.terrain, str) and effect.terrain not in board.bases:
                cause = Message("the file does not define %(key)s", key=quoted(effect.terrain))
                yield Problem(cause, ["terrain"])


def _cell_problems(cells: tuple[Cell, ...], board: Board) -> Iterator[Problem]:
    if not cells:
        yield Problem(_EMPTY)
    if off := [index for index, cell in enumerate(cells) if cell not in board]:
        yield Problem(Message("this cell is off the map"), off[:1])


def _within(problems: Iterable[Problem], *outer: str | int) -> Iterator[Problem]:
    return (problem.within(*outer) for problem in problems)
