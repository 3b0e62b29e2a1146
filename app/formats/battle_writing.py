"""Writes a scenario as a battle file that needs nothing else to be played."""

import json
from collections.abc import Collection
from dataclasses import asdict, fields

from app.formats.battle_file import FORMAT
from app.formats.documents import Document
from app.formats.mission import Mission, Objective, Trigger
from app.formats.scenario import Scenario, UnitEntry
from app.formats.writing import (
    feat_document,
    machine_document,
    pilot_document,
    terrain_document,
    unused_name,
)


def write_scenario(scenario: Scenario) -> str:
    """Each row of the map, each sheet and each unit gets a line of its own."""
    document = _document(scenario.normalized(_name_as_key))
    parts = (f"{_json(key)}: {_lines(value)}" for key, value in document.items())
    return "{\n" + ",\n".join(parts) + "\n}\n"


def _name_as_key(name: str, taken: Collection[str]) -> str:
    """The sheet's name, numbered if a different sheet has it too."""
    return unused_name(name, taken, "{name} {number}")


def _document(scenario: Scenario) -> Document:
    staging, board = scenario.staging, scenario.board
    document = {
        "format": FORMAT,
        "title": scenario.title,
        "labels": dict(scenario.labels),
        "briefing": staging.briefing,
        "briefings": dict(staging.briefings),
        "backdrop": staging.backdrop and asdict(staging.backdrop),
        "rules": scenario.rules,
        "map": list(board.rows),
        "terrains": {sign: terrain_document(each) for sign, each in board.terrains.items()},
        "machines": {key: machine_document(sheet) for key, sheet in scenario.machines.items()},
        "pilots": {key: pilot_document(sheet) for key, sheet in scenario.pilots.items()},
        "feats": {feat.name: feat_document(feat) for feat in scenario.feats},
        "units": [_without_defaults(piece) for piece in scenario.pieces],
        "order": list(scenario.order),
        **mission_document(scenario.mission),
    }
    return {key: value for key, value in document.items() if value}


def mission_document(mission: Mission) -> Document:
    """Its `zones`, `objectives` and `triggers`, without the fields that have their defaults."""

    def brief(entry: Objective | Trigger) -> Document:
        return entry.model_dump(mode="json", exclude_defaults=True)

    return {
        "zones": {
            key: {name: value for name, value in asdict(zone).items() if value or name == "cells"}
            for key, zone in mission.zones.items()
        },
        "objectives": list(map(brief, mission.objectives)),
        "triggers": list(map(brief, mission.triggers)),
    }


def _without_defaults(piece: UnitEntry) -> Document:
    values = asdict(piece)
    return {
        each.name: values[each.name] for each in fields(piece) if values[each.name] != each.default
    }


def _lines(value: object) -> str:
    if isinstance(value, dict):
        entries = (f"  {_json(key)}: {_json(item)}" for key, item in value.items())
        return "{\n" + ",\n".join(entries) + "\n}"
    if isinstance(value, list):
        return "[\n" + ",\n".join(f"  {_json(item)}" for item in value) + "\n]"
    return _json(value)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
