"""Writes machines, weapons, pilots, feats and terrains as the JSON of a battle file."""

from collections.abc import Container
from dataclasses import fields
from itertools import chain, count
from typing import Any

from pydantic_core import to_jsonable_python

from app.formats.documents import LONGEST_NAME, Document
from app.rules.board import CustomTerrain
from app.rules.feats import Feat
from app.rules.machines import Machine
from app.rules.pilots import Pilot
from app.rules.weapons import AreaWeapon, Shape, Weapon

_ROOM_FOR_A_NUMBER = 10


def machine_document(machine: Machine) -> Document:
    weapons = [weapon_document(weapon) for weapon in machine.weapons]
    return _labelled(machine, weapons=weapons)


def weapon_document(weapon: Weapon | AreaWeapon) -> Document:
    if isinstance(weapon, Weapon):
        return _labelled(weapon, dice=str(weapon.dice))
    document = _labelled(weapon)
    if weapon.shape is not Shape.BLAST:
        del document["range"]
    return document


def pilot_document(pilot: Pilot) -> Document:
    return _labelled(pilot, lines=[_labelled(line) for line in pilot.lines])


def terrain_document(terrain: CustomTerrain) -> Document:
    return _labelled(terrain)


def feat_document(feat: Feat) -> Document:
    """Without its name, which is its key."""
    requires = {"scores": dict(feat.requires.scores), "feats": feat.requires.feats}
    document = _labelled(feat, texts=dict(feat.texts), requires=requires)
    del document["name"]
    return document


def _labelled(sheet: Any, **overrides: object) -> Document:  # noqa: ANN401
    plain = {field.name: getattr(sheet, field.name) for field in fields(sheet)}
    document: Document = to_jsonable_python(plain | {"labels": dict(sheet.labels)} | overrides)
    return document


def unused_name(name: str, taken: Container[str], pattern: str) -> str:
    """The name itself if it is free. `pattern` places a `{name}` and a `{number}`."""
    stem = name[: LONGEST_NAME - _ROOM_FOR_A_NUMBER]
    numbered = (pattern.format(name=stem, number=number) for number in count(2))
    return next(each for each in chain([name], numbered) if each not in taken)
