"""The weapons of the editor. `weapon` lists its rows in order; a row's fields are `<row>-<key>`."""

from collections.abc import Collection, Iterable
from itertools import count

from pydantic import TypeAdapter

from app.formats.documents import Document, examine
from app.formats.problems import quoted
from app.formats.sheets import AnyWeaponEntry, AreaWeaponEntry, WeaponEntry
from app.formats.writing import weapon_document
from app.locales.language import Language, Message
from app.rules.labels import label
from app.rules.weapons import AreaWeapon, Shape, Weapon
from app.store.codes import id_for
from app.web.incoming.forms import TypedForm

AnyWeapon = Weapon | AreaWeapon

NEW_WEAPON: Document = {
    "method": "shooting",
    "effect": "physical",
    "shape": "line",
    "ab": 0,
    "crit": 20,
    "shots": 1,
    "locks": 1,
}

_ENTRY: TypeAdapter[WeaponEntry | AreaWeaponEntry] = TypeAdapter(AnyWeaponEntry)
_AIMED_FIGURES = ("en", "ab", "crit", "shots", "locks")
_AREA_FIGURES = ("en", "reach", "damage")
_ENDS = ("nearest", "furthest")


def row_of(weapon: AnyWeapon) -> str:
    """Made from its key, so that a row is the same weapon whoever has saved meanwhile."""
    return f"w{id_for(weapon.name)}"


def weapon_fields(weapon: AnyWeapon, language: Language) -> dict[str, object]:
    values = NEW_WEAPON | weapon_document(weapon)
    values |= dict(zip(_ENDS, values.pop("range", ()), strict=False))
    values["name"] = label(weapon.name, weapon.labels, language)
    del values["labels"]
    return {f"{row_of(weapon)}-{key}": value for key, value in values.items()}


def read_weapons(
    form: TypedForm, before: Iterable[AnyWeapon], language: Language
) -> list[AnyWeapon]:
    """Those without fault. The others are marked."""
    rows = [row for row in dict.fromkeys(form.all("weapon")) if f"{row}-removed" not in form]
    known = {row_of(weapon): weapon for weapon in before}
    keys = {known[row].name for row in rows if row in known}
    names, weapons = set[str](), []
    for row in rows:
        name = form.name(f"{row}-name")
        if name in names:
            cause = Message("another weapon is also named %(name)s", name=quoted(name))
            form.refuse(f"{row}-name", cause)
        names.add(name)
        naming = _naming(name, known.get(row), keys, language)
        keys.add(naming["name"])
        entry, problems = examine(_ENTRY, naming | _document(form, row))
        for problem in problems:
            form.refuse(f"{row}-{_field_at(*problem.place)}", problem.cause)
        if entry:
            weapons.append(entry.weapon())
    return weapons


def _naming(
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


def _document(form: TypedForm, row: str) -> Document:
    """Only the fields that apply to this kind of weapon; the page hides the others."""
    is_area = form[f"{row}-method"] == "area"
    words = ("method", "shape") if is_area else ("method", "effect", "dice")
    figures = _AREA_FIGURES if is_area else _AIMED_FIGURES
    document: Document = {key: text for key in words if (text := form[f"{row}-{key}"].strip())}
    document |= form.figures({key: f"{row}-{key}" for key in figures})
    if not is_area or document.get("shape") == Shape.BLAST:
        ends = form.figures({end: f"{row}-{end}" for end in _ENDS})
        if "nearest" not in ends:
            form.refuse(f"{row}-nearest", Message("this is required"))
        nearest = ends.get("nearest", 0)
        document["range"] = [nearest, ends.get("furthest", nearest)]
    return document


def _field_at(key: str | int, end: str | int = 0, *_: str | int) -> str | int:
    if key == "range":
        return _ENDS[int(end)]
    return "name" if key == "labels" else key
