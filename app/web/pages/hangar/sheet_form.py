"""A machine as the editor's fields, and back."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import product
from typing import TypeVar

from pydantic import TypeAdapter

from app.campaign.hangar.machine import HangarMachine, Standing
from app.formats.documents import Document, examine
from app.formats.sheets import LARGEST_FIGURE, MachineEntry
from app.formats.writing import weapon_document
from app.locales.language import Language, Message
from app.rules.labels import label
from app.rules.machines import SPANS, Environment, Machine, Size
from app.views.drawing.silhouettes import SILHOUETTES
from app.views.names import cell_name
from app.web.incoming.forms import TypedForm
from app.web.pages.hangar.weapon_form import read_weapons, row_of, weapon_fields

Item = TypeVar("Item")

UNBUILT = HangarMachine(Machine("", 0, 0, 0, 0, 0, 0, (Environment.SPACE, Environment.GROUND), ()))

_ENTRY = TypeAdapter(MachineEntry)
_FIGURES = ("hp", "en", "attack", "defense", "mobility", "move")
_FOOTINGS = ("suited", "half_suited")
_FIELDS = {"weapons": "weapon", "abilities": "other_abilities"}  # where they are not the keys


def machine_fields(
    machine: HangarMachine, language: Language, abilities: Collection[str]
) -> dict[str, object]:
    sheet = machine.sheet
    fields: dict[str, object] = {
        "language": language,
        "name": label(sheet.name, sheet.labels, language),
        "standing": machine.standing,
        "damage": machine.damage,
        "size": sheet.size,
        "shield": sheet.shield,
        "life_support": sheet.life_support,
        "weak_points": [cell_name(point) for point in sheet.weak_points],
        "abilities": [name for name in sheet.abilities if name in abilities],
        "other_abilities": "\n".join(name for name in sheet.abilities if name not in abilities),
        "silhouette": sheet.silhouette if sheet.silhouette in SILHOUETTES else "",
        "picture": sheet.picture,
        "weapon": [row_of(weapon) for weapon in sheet.weapons],
    }
    if machine is not UNBUILT:
        fields |= {figure: getattr(sheet, figure) for figure in _FIGURES}
    for place in Environment:
        fields[place.value] = next((key for key in _FOOTINGS if place in getattr(sheet, key)), "")
    for weapon in sheet.weapons:
        fields |= weapon_fields(weapon, language)
    return fields


def read_machine(
    form: TypedForm, before: HangarMachine, picture: str | None
) -> HangarMachine | None:
    """None if any field is marked."""
    language = form.choice("language", Language)
    weapons = read_weapons(form, before.sheet.weapons, language)
    document = _document(form, before.sheet, language)
    document |= {"picture": picture, "weapons": [weapon_document(each) for each in weapons]}
    entry, problems = examine(_ENTRY, document)
    for problem in problems:
        key = str(problem.place[0])
        form.refuse(_FIELDS.get(key, key), problem.cause)
    standing = form.choice("standing", Standing)
    damage = form.number("damage", 0, LARGEST_FIGURE, default=0)
    if "hp" not in form.errors and damage >= document["hp"]:
        form.refuse("damage", Message("must be less than its HP"))
    if entry is None or form.errors:
        return None
    return replace(before, sheet=entry.machine(), standing=standing, damage=damage)


def _document(form: TypedForm, before: Machine, language: Language) -> Document:
    name, size = form.name("name"), form.choice("size", Size)
    renamed = name != label(before.name, before.labels, language)
    hull = product(range(SPANS[size]), repeat=2)
    weak_points = [(x, y) for x, y in hull if cell_name((x, y)) in form.all("weak_points")]
    written = (" ".join(line.split()) for line in form["other_abilities"].splitlines())
    document: Document = {
        "name": name if renamed else before.name,
        "labels": {} if renamed else dict(before.labels),
        "size": size,
        "shield": "shield" in form,
        "life_support": "life_support" in form,
        "weak_points": _ordered_as(before.weak_points, weak_points),
        "abilities": _ordered_as(
            before.abilities, filter(None, [*form.all("abilities"), *written])
        ),
        "silhouette": form["silhouette"] or None,
    }
    for key in _FOOTINGS:
        places = [place for place in Environment if form[place.value] == key]
        document[key] = _ordered_as(getattr(before, key), places)
    return document | form.figures({figure: figure for figure in _FIGURES})


def _ordered_as(before: Sequence[Item], chosen: Iterable[Item]) -> list[Item]:
    """Ticks have no order of their own, and saving an untouched form must change nothing."""
    once_each = dict.fromkeys(chosen)
    return list(dict.fromkeys([*(item for item in before if item in once_each), *once_each]))


def overtaken(form: TypedForm, saved: TypedForm) -> TypedForm:
    """What was typed, with what somebody else has saved marked and their new weapons added."""
    mine, theirs = form.all("weapon"), saved.all("weapon")
    added = [row for row in theirs if row not in mine]
    values = {field: saved.all(field) for field in saved.fields() if _row(field) in added}
    values |= {field: form.all(field) for field in form.fields()}
    merged = TypedForm.showing(values | {"weapon": mine + added})
    merged.overtaken_by(saved)
    # Of a weapon that they do not have, the list of weapons says all that there is to say.
    for field in [field for field in merged.now_saved if _row(field) in set(mine) - set(theirs)]:
        del merged.now_saved[field], merged.errors[field]
    if mine != theirs:
        merged.now_saved["weapon"] = [saved[f"{row}-name"] for row in theirs]
    return merged


def _row(field: str) -> str:
    return field.rpartition("-")[0]
