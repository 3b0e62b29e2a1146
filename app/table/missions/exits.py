"""Where a unit must go when an objective wants it to get away."""

import re
from collections.abc import Callable

from app.formats.conditions import UnitTest, parts_of, sole_test
from app.formats.mission import MATCHING, Mission, Objective, Zone
from app.rules.battle import Battle
from app.rules.board import Cell
from app.rules.units import Unit

_EXIT_WORDS = re.compile("exit|escape|出口|撤离|撤退|脱离", re.IGNORECASE)


def exit_for(unit: Unit, objective: Objective, mission: Mission, battle: Battle) -> frozenset[Cell]:
    """The cells where a trigger lets it leave. A player's unit sees no triggers, so it guesses."""
    names = _by_triggers(unit, mission) if mission.triggers else _guess(objective, mission, battle)
    return frozenset().union(*(mission.zones[name].area for name in names if name in mission.zones))


def _by_triggers(unit: Unit, mission: Mission) -> list[str]:
    found = []
    for trigger in mission.triggers:
        leaving = [each.get("units") for each in trigger.then if each.get("do") == "leave"]
        test = sole_test(trigger.when) if leaving and not trigger.off else None
        if test and test.in_ and (unit.side == test.side or unit.id in (test.units or ())):
            named = any(isinstance(units, list) and unit.id in units for units in leaving)
            found += [test.in_] if named or MATCHING in leaving else []
    return found


def _guess(objective: Objective, mission: Mission, battle: Battle) -> list[str]:
    """The zones that look most like an exit. Each clue narrows them, if any zone fits it."""
    board, text = battle.board, " ".join([objective.text, *objective.texts.values()]).casefold()

    def is_called_an_exit(name: str, zone: Zone) -> bool:
        return any(map(_EXIT_WORDS.search, (name, *zone.labels.values())))

    def is_mentioned(name: str, zone: Zone) -> bool:
        return any(each.casefold() in text for each in (name, *zone.labels.values()))

    def has_no_other_use(name: str, zone: Zone) -> bool:
        parts = (part for each in mission.objectives for _, part in parts_of(each.when))
        tested = any(isinstance(part, UnitTest) and part.in_ == name for part in parts)
        return not (tested or any(zone.area == set(each.cells) for each in board.influences))

    def is_at_the_edge(_name: str, zone: Zone) -> bool:
        return any(x in (0, board.width - 1) or y in (0, board.height - 1) for x, y in zone.cells)

    clues: list[Callable[[str, Zone], bool]]
    clues = [is_called_an_exit, is_mentioned, has_no_other_use, is_at_the_edge]
    names = list(mission.zones)
    for clue in clues:
        if len(names) > 1:
            names = [name for name in names if clue(name, mission.zones[name])] or names
    return names
