"""Adds an objective, a trigger or a zone to a mission, with its texts in every language."""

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
SURVIVE = Message("Survive until round %(round)s")
HOLD = Message("Hold the position in round %(round)s or later")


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


def in_each_language(message: Message) -> dict[Language, str]:
    return {language: message.say(language) for language in Language}


def text_fields(message: Message) -> Document:
    """The `text` and `texts` of an objective or a line."""
    return {"text": message.say(Language.EN), "texts": in_each_language(message)}


def name_fields(message: Message) -> Document:
    """The `name` and `labels` of a speaker or a set of modifiers."""
    return {"name": message.say(Language.EN), "labels": in_each_language(message)}


def text_for_round(text: str, old: int, new: int) -> Document:
    """If an objective's text is one of ours that names the old round, its fields for the new."""
    for message in SURVIVE, HOLD:
        if text == message.fill(round=old).say(Language.EN):
            return text_fields(message.fill(round=new))
    return {}
