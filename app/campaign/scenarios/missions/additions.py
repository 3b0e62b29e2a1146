"""Adds an objective, a trigger or a zone to a mission, within its limits."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from app.formats.documents import Document
from app.formats.mission import (
    MOST_OBJECTIVES,
    MOST_TRIGGERS,
    MOST_ZONES,
    Mission,
    Objective,
    Trigger,
    Zone,
)
from app.formats.problems import Problem
from app.formats.writing import unused_name
from app.locales.language import Language, Message
from app.rules.board import Cell

_NUMBERED = "{name} {number}"


def with_objective(mission: Mission, index: int, fields: Document) -> Mission:
    if len(mission.objectives) >= MOST_OBJECTIVES:
        raise Problem(Message("A mission has at most %(most)s objectives.", most=MOST_OBJECTIVES))
    earlier, later = mission.objectives[:index], mission.objectives[index:]
    return replace(mission, objectives=(*earlier, Objective.model_validate(fields), *later))


def with_trigger(
    mission: Mission, name: str, fields: Document, reserved: Collection[str] = ()
) -> Mission:
    """It goes last. Its name is numbered if it is taken or reserved."""
    if len(mission.triggers) >= MOST_TRIGGERS:
        raise Problem(Message("A mission has at most %(most)s triggers.", most=MOST_TRIGGERS))
    name = unused_name(name, {*reserved, *(each.name for each in mission.triggers)}, _NUMBERED)
    trigger = Trigger.model_validate({"name": name, **fields})
    return replace(mission, triggers=(*mission.triggers, trigger))


def with_zone(mission: Mission, name: Message, cells: Iterable[Cell] = ()) -> tuple[Mission, str]:
    """Also returns its key."""
    if len(mission.zones) >= MOST_ZONES:
        raise Problem(Message("A mission has at most %(most)s zones.", most=MOST_ZONES))
    labels = {}
    for language in Language:
        taken = {zone.labels.get(language, key) for key, zone in mission.zones.items()}
        labels[language] = unused_name(name.say(language), taken, _NUMBERED)
    key = unused_name(labels[Language.EN], mission.zones, _NUMBERED)
    zones = {**mission.zones, key: Zone(tuple(sorted(set(cells))), labels)}
    return replace(mission, zones=zones), key
