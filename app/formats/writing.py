"""Sheets and feats as the JSON that a battle file's reader takes back."""

from dataclasses import fields
from typing import Any

from pydantic_core import to_jsonable_python

from app.formats.documents import Document
from app.rules.feats import Feat
from app.rules.machines import Machine
from app.rules.pilots import Pilot
from app.rules.weapons import AreaWeapon, Shape, Weapon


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
    return _labelled(pilot)


def feat_document(feat: Feat) -> Document:
    """Without its name, which is its key."""
    requires = {"scores": dict(feat.requires.scores), "feats": feat.requires.feats}
    document = _labelled(feat, texts=dict(feat.texts), requires=requires)
    del document["name"]
    return document


def _labelled(sheet: Any, **spelled_otherwise: object) -> Document:  # noqa: ANN401
    plain = {field.name: getattr(sheet, field.name) for field in fields(sheet)}
    document: Document = to_jsonable_python(
        plain | {"labels": dict(sheet.labels)} | spelled_otherwise
    )
    return document
