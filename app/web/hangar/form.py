"""Fills the machine editor's form from a machine, and reads a machine from it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import count, product
from typing import TypeVar

from pydantic import ConfigDict, Field, TypeAdapter

from app.campaign.hangar import HangarMachine, Standing
from app.formats.amounts import whole_number
from app.formats.documents import Document, validate_all
from app.formats.problems import quoted
from app.formats.sheets import (
    LARGEST_FIGURE,
    AnyWeaponEntry,
    AreaWeaponEntry,
    MachineEntry,
    WeaponEntry,
)
from app.formats.writing import weapon_document
from app.locales.language import Language, Message
from app.rules.labels import label
from app.rules.machines import SPANS, Environment, Machine, Paint, Size
from app.rules.weapons import AreaWeapon, Shape, Weapon
from app.store.codes import id_for
from app.views.names import cell_name
from app.views.silhouettes import SILHOUETTES
from app.web.incoming.form_models import (
    REQUIRED,
    FormModel,
    Name,
    NameField,
    Number,
    Tick,
    read_form_partly,
)
from app.web.incoming.forms import TypedForm

AnyWeapon = Weapon | AreaWeapon
Item = TypeVar("Item")

BLANK_MACHINE = HangarMachine(
    Machine("", 0, 0, 0, 0, 0, 0, (Environment.SPACE, Environment.GROUND), ())
)
NEW_WEAPON: Document = {
    "method": "shooting",
    "effect": "physical",
    "shape": "line",
    "ab": 0,
    "crit": 20,
    "shots": 1,
    "locks": 1,
}

_WEAPON_ENTRY: TypeAdapter[WeaponEntry | AreaWeaponEntry] = TypeAdapter(
    AnyWeaponEntry, config=ConfigDict(defer_build=True)
)
_AIMED_FIGURES = ("en", "ab", "crit", "shots", "locks", "ammo", "min_mp")
_AREA_FIGURES = ("en", "reach", "damage", "ammo", "min_mp")
_RANGE_ENDS = ("nearest", "furthest")

_MACHINE_ENTRY = TypeAdapter(MachineEntry)
_MACHINE_FIGURES = ("hp", "en", "attack", "defense", "mobility", "move")
_SUITABILITIES = ("suited", "half_suited")
_FIELD_OF_KEY = {"weapons": "weapon", "abilities": "other_abilities"}  # a document's key: its field


class _MachineFields(FormModel):
    """The fields that `MachineEntry` does not check as they are typed."""

    language: Language
    name: Name
    size: Size
    standing: Standing
    damage: Number = Field(0, ge=0, le=LARGEST_FIGURE)
    shield: Tick
    life_support: Tick
    weak_points: tuple[str, ...]
    abilities: tuple[str, ...]
    other_abilities: str = ""
    silhouette: str | None = None
    paint: Paint | None = None


_FALLBACK = {"language": Language.EN, "name": "", "size": Size.NORMAL, "standing": Standing.OURS}


def row_of(weapon: AnyWeapon) -> str:
    """A row's id comes from the weapon's key, so it is the same whoever has saved meanwhile."""
    return f"w{id_for(weapon.name)}"


def weapon_fields(weapon: AnyWeapon, language: Language) -> dict[str, object]:
    values = NEW_WEAPON | weapon_document(weapon)
    values |= dict(zip(_RANGE_ENDS, values.pop("range", ()), strict=False))
    values["name"] = label(weapon.name, weapon.labels, language)
    del values["labels"]
    return {f"{row_of(weapon)}-{key}": value for key, value in values.items()}


def read_weapons(
    form: TypedForm, before: Iterable[AnyWeapon], language: Language
) -> list[AnyWeapon]:
    """Returns the valid weapons, and marks the errors of the others."""
    rows = [row for row in dict.fromkeys(form.all("weapon")) if f"{row}-removed" not in form]
    known = {row_of(weapon): weapon for weapon in before}
    keys = {known[row].name for row in rows if row in known}
    names, weapons = set[str](), []
    for row in rows:
        name = read_form_partly(form, NameField, {"name": ""}, prefix=f"{row}-").name
        if name in names:
            cause = Message("another weapon is also named %(name)s", name=quoted(name))
            form.refuse(f"{row}-name", cause)
        names.add(name)
        naming = _key_and_labels(name, known.get(row), keys, language)
        keys.add(naming["name"])
        entry, problems = validate_all(_WEAPON_ENTRY, naming | _weapon_document(form, row))
        for problem in problems:
            form.refuse(f"{row}-{_field_at(*problem.place)}", problem.cause)
        if entry:
            weapons.append(entry.weapon())
    return weapons


def _key_and_labels(
    name: str, before: AnyWeapon | None, taken: Collection[str], language: Language
) -> Document:
    """A weapon keeps its key, and its name in other languages until it is renamed."""
    if before and name == label(before.name, before.labels, language):
        return {"name": before.name, "labels": dict(before.labels)}
    if before:
        key = before.name
    else:
        spares = (f"weapon {number}" for number in count(1))
        key = name if name not in taken else next(key for key in spares if key not in taken)
    return {"name": key, "labels": {} if key == name else dict.fromkeys(Language, name)}


def _weapon_document(form: TypedForm, row: str) -> Document:
    """Only the fields that apply to this kind of weapon; the page hides the others."""
    is_area = form[f"{row}-method"] == "area"
    words = ("method", "shape") if is_area else ("method", "effect", "dice")
    figures = _AREA_FIGURES if is_area else _AIMED_FIGURES
    document: Document = {key: text for key in words if (text := form[f"{row}-{key}"].strip())}
    document |= _figures(form, figures, f"{row}-")
    if not is_area or document.get("shape") == Shape.BLAST:
        ends = _figures(form, _RANGE_ENDS, f"{row}-")
        if "nearest" not in ends:
            form.refuse(f"{row}-nearest", REQUIRED)
        nearest = ends.get("nearest", 0)
        document["range"] = [nearest, ends.get("furthest", nearest)]
    return document


def _figures(form: TypedForm, keys: Iterable[str], prefix: str = "") -> Document:
    """Leaves out a blank field, and passes on one that is no number for the entry to refuse."""
    texts = {key: text for key in keys if (text := form[prefix + key].strip())}
    numbers = {key: whole_number(text) for key, text in texts.items()}
    return {key: texts[key] if number is None else number for key, number in numbers.items()}


def _field_at(key: str | int, end: str | int = 0, *_: str | int) -> str | int:
    if key == "range":
        return _RANGE_ENDS[int(end)]
    return "name" if key == "labels" else key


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
        "paint": sheet.paint,
        "picture": sheet.picture,
        "weapon": [row_of(weapon) for weapon in sheet.weapons],
    }
    if machine is not BLANK_MACHINE:
        fields |= {figure: getattr(sheet, figure) for figure in _MACHINE_FIGURES}
    for place in Environment:
        fields[place.value] = next(
            (key for key in _SUITABILITIES if place in getattr(sheet, key)), ""
        )
    for weapon in sheet.weapons:
        fields |= weapon_fields(weapon, language)
    return fields


def read_machine(
    form: TypedForm, before: HangarMachine, picture: str | None
) -> HangarMachine | None:
    """Returns None if any field has an error."""
    fields = read_form_partly(form, _MachineFields, _FALLBACK)
    weapons = read_weapons(form, before.sheet.weapons, fields.language)
    document = _document(form, fields, before.sheet)
    document |= {"picture": picture, "weapons": [weapon_document(each) for each in weapons]}
    entry, problems = validate_all(_MACHINE_ENTRY, document)
    for problem in problems:
        key = str(problem.place[0])
        form.refuse(_FIELD_OF_KEY.get(key, key), problem.cause)
    bought = before.upgraded.hp - before.sheet.hp
    if "hp" not in form.errors and fields.damage >= document["hp"] + bought:
        form.refuse("damage", Message("must be less than its HP"))
    if entry is None or form.errors:
        return None
    return replace(before, sheet=entry.machine(), standing=fields.standing, damage=fields.damage)


def _document(form: TypedForm, fields: _MachineFields, before: Machine) -> Document:
    renamed = fields.name != label(before.name, before.labels, fields.language)
    hull = product(range(SPANS[fields.size]), repeat=2)
    weak_points = [(x, y) for x, y in hull if cell_name((x, y)) in fields.weak_points]
    written = (" ".join(line.split()) for line in fields.other_abilities.splitlines())
    document: Document = {
        "name": fields.name if renamed else before.name,
        "labels": {} if renamed else dict(before.labels),
        "size": fields.size,
        "shield": fields.shield,
        "life_support": fields.life_support,
        "weak_points": _ordered_as(before.weak_points, weak_points),
        "abilities": _ordered_as(before.abilities, filter(None, [*fields.abilities, *written])),
        "silhouette": fields.silhouette,
        "paint": fields.paint,
    }
    for key in _SUITABILITIES:
        places = [place for place in Environment if form[place.value] == key]
        document[key] = _ordered_as(getattr(before, key), places)
    return document | _figures(form, _MACHINE_FIGURES)


def _ordered_as(before: Sequence[Item], chosen: Iterable[Item]) -> list[Item]:
    """Keeps the saved order, so that saving an untouched form changes nothing."""
    once_each = dict.fromkeys(chosen)
    return list(dict.fromkeys([*(item for item in before if item in once_each), *once_each]))


def with_conflicts(form: TypedForm, saved: TypedForm) -> TypedForm:
    """Copies the form, adds the weapons that somebody else has saved, and marks what differs."""
    mine, theirs = form.all("weapon"), saved.all("weapon")
    added = [row for row in theirs if row not in mine]
    values = {field: saved.all(field) for field in saved.fields() if _row(field) in added}
    values |= {field: form.all(field) for field in form.fields()}
    merged = TypedForm.showing(values | {"weapon": mine + added})
    merged.mark_conflict(saved)
    # A weapon that they lack is marked once, on the list of weapons, and not on each field.
    for field in [field for field in merged.now_saved if _row(field) in set(mine) - set(theirs)]:
        del merged.now_saved[field], merged.errors[field]
    if mine != theirs:
        merged.now_saved["weapon"] = [saved[f"{row}-name"] for row in theirs]
    return merged


def _row(field: str) -> str:
    return field.rpartition("-")[0]
