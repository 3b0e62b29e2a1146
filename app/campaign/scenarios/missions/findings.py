"""A mission's faults and warnings, each with the objectives, triggers, zones or units at fault."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from app.campaign.scenarios.missions.guesses import never_brought_in
from app.campaign.scenarios.missions.possible_outcomes import PossibleOutcomes
from app.campaign.scenarios.missions.references import Heading, heading_of, sentences_of
from app.formats.mission import MATCHING, Mission, Objective, Trigger
from app.formats.problems import Problem
from app.formats.scenario import Scenario
from app.locales.language import Message
from app.rules.battle import Battle
from app.table.missions.conditions import Facts, holds
from app.table.missions.deadlock import is_deadlocked
from app.table.missions.progress import NO_PROGRESS, MissionProgress


class MissionError(StrEnum):
    NO_UNIT = auto()
    NO_SIDE = auto()
    NO_ZONE = auto()
    NO_TRIGGER = auto()
    NO_CELLS = auto()
    NO_EFFECT = auto()
    NO_SOLE_TEST = auto()
    BAD_STANCE = auto()
    INVALID = auto()


class MissionWarning(StrEnum):
    NEVER_FIRES = auto()
    NEVER_MET = auto()
    CANNOT_BE_WON = auto()
    MET_AT_ONCE = auto()
    DRAWN_AT_ONCE = auto()
    NEVER_ARRIVES = auto()
    ALREADY_THERE = auto()
    HOLDS_NOW = auto()


@dataclass(frozen=True, slots=True)
class MissionFinding:
    kind: MissionError | MissionWarning
    headings: tuple[Heading, ...] = ()
    units: tuple[str, ...] = ()
    cause: Message | None = None  # details, where `kind` alone does not explain it


# By the field at fault. A file's own wording would show ids.
_ERRORS = {
    **dict.fromkeys(("units", "unit", "near", "ward", "target", "before"), MissionError.NO_UNIT),
    **dict.fromkeys(("side", "sides", "winner"), MissionError.NO_SIDE),
    **dict.fromkeys(("in", "zone", "zones"), MissionError.NO_ZONE),
    "fired": MissionError.NO_TRIGGER,
    "cells": MissionError.NO_CELLS,
    "then": MissionError.NO_EFFECT,
    "every": MissionError.NO_SOLE_TEST,
}


def mission_faults(scenario: Scenario) -> list[MissionFinding]:
    problems = list(scenario.problems_of_mission())
    stances = [each for each in problems if each.place[0] == "units"]
    found = faults_from(scenario.mission, (each for each in problems if each.place[0] != "units"))
    units = tuple(dict.fromkeys(scenario.listed[int(each.place[1])] for each in stances))
    return [*found, MissionFinding(MissionError.BAD_STANCE, units=units)] if units else found


def faults_from(mission: Mission, problems: Iterable[Problem]) -> list[MissionFinding]:
    """Gathers the problems of one kind into one finding."""
    gathered: dict[MissionError, dict[Heading, None]] = {}
    others = []
    for problem in problems:
        kind, headings = _error_of(mission, problem), _headings_at(mission, problem)
        if kind is MissionError.INVALID:
            others.append(MissionFinding(kind, headings, cause=problem.cause))
        else:
            gathered.setdefault(kind, {}).update(dict.fromkeys(headings))
    return [MissionFinding(kind, tuple(each)) for kind, each in gathered.items()] + others


def mission_warnings(scenario: Scenario) -> list[MissionFinding]:
    """There are none while the mission has a fault, which would only be reported twice."""
    mission = scenario.starting_mission
    if not (mission.objectives or mission.triggers) or any(scenario.problems_of_mission()):
        return []
    battle = replace(scenario.battle, round=1)
    possible = PossibleOutcomes(mission, battle)
    active = {index: each for index, each in enumerate(mission.objectives) if not each.off}
    unmet = [index for index in active if not possible.could_be_met(index)]
    winners = possible.winners | {active[index].winner for index in active.keys() - set(unmet)}
    idle = (i for i, t in enumerate(mission.triggers) if not (t.off or t.name in possible.fires))
    found = [
        MissionFinding(MissionWarning.NEVER_FIRES, _headings(mission, "triggers", idle)),
        MissionFinding(MissionWarning.NEVER_MET, _headings(mission, "objectives", unmet)),
        MissionFinding(MissionWarning.ALREADY_THERE, units=_brought_in_though_there(scenario)),
    ]
    if active:
        waiting = tuple(piece.id for piece in never_brought_in(scenario))
        found.append(MissionFinding(MissionWarning.NEVER_ARRIVES, units=waiting))
    found = [each for each in found if each.headings or each.units]
    if active and scenario.players_side not in winners:
        found.insert(0, MissionFinding(MissionWarning.CANNOT_BE_WON))
    return _ending_at_once(mission, battle) + found


def holding_now(
    mission: Mission, battle: Battle, progress: MissionProgress
) -> list[MissionFinding]:
    """What an edit in a battle would set off as soon as it is applied. It must have no faults."""
    facts = Facts(battle, mission.zones, progress.fired)

    def ready(sentence: Objective | Trigger) -> bool:
        spent = isinstance(sentence, Trigger) and sentence.name in progress.fired
        return not (sentence.off or spent) and holds(sentence.when, facts)

    headings = tuple(
        heading_of(mission, part, index)
        for part, sentences in sentences_of(mission).items()
        for index, sentence in enumerate(sentences)
        if ready(sentence)
    )
    return [MissionFinding(MissionWarning.HOLDS_NOW, headings)] if headings else []


def _ending_at_once(mission: Mission, battle: Battle) -> list[MissionFinding]:
    facts = Facts(battle, mission.zones, ())
    if any(holds(each.when, facts) for each in mission.triggers if not each.off):
        return []  # Its effects come first, and may change everything.
    objectives = enumerate(mission.objectives)
    if met := [index for index, each in objectives if not each.off and holds(each.when, facts)]:
        return [MissionFinding(MissionWarning.MET_AT_ONCE, _headings(mission, "objectives", met))]
    drawn = mission.active_objectives and is_deadlocked(battle, mission, NO_PROGRESS)
    return [MissionFinding(MissionWarning.DRAWN_AT_ONCE)] if drawn else []


def _brought_in_though_there(scenario: Scenario) -> tuple[str, ...]:
    named = scenario.mission.brought_in
    return tuple(key for key in scenario.battle.units if key in named)


def _error_of(mission: Mission, problem: Problem) -> MissionError:
    match problem.place:
        case ("triggers", int(trigger), "then", int(effect), "units"):
            if mission.triggers[trigger].then[effect].get("units") == MATCHING:
                return MissionError.NO_SOLE_TEST
    fields = [key for key in problem.place[2:] if isinstance(key, str)]
    return _ERRORS.get(fields[-1], MissionError.INVALID) if fields else MissionError.INVALID


def _headings_at(mission: Mission, problem: Problem) -> tuple[Heading, ...]:
    match problem.place:
        case ("zones", str(key), *_):
            return _headings(mission, "zones", [list(mission.zones).index(key)])
        case (str(part), int(index), *_):
            return _headings(mission, part, [index])
    return ()


def _headings(mission: Mission, part: str, indexes: Iterable[int]) -> tuple[Heading, ...]:
    return tuple(heading_of(mission, part, index) for index in indexes)
