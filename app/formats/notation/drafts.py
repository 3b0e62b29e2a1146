"""A machine that is being read. Each part keeps its location, for error messages."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import TypeAdapter

from app.formats.documents import Document, validate
from app.formats.notation import words
from app.formats.notation.items import Items
from app.formats.notation.locations import Location, PassedOver
from app.formats.notation.values import Abilities
from app.formats.problems import Problem
from app.formats.sheets import MachineEntry
from app.locales.language import Message
from app.rules.machines import Machine, Size

MACHINE = TypeAdapter(MachineEntry)

_FIGURES = {
    "hp": Message("the HP figure"),
    "en": Message("the EN figure"),
    "attack": Message("the Attack figure"),
    "defense": Message("the Defense figure"),
    "mobility": Message("the Mobility figure"),
    "move": Message("the Move figure"),
}
_ITEMS = {
    "effect": Message("the kind (beam or physical)"),
    "method": Message("the kind (melee, shooting or awakening)"),
    "range": Message("the range"),
    "dice": Message("the damage roll (such as 35d10)"),
    "damage": Message("fixed damage (such as damage 400)"),
    "reach": Message("the area"),
    "en": Message("the EN cost"),
    "ab": Message("the AB modifier"),
    "crit": Message("the critical range"),
    "shots": Message("the number of shots"),
    "locks": Message("the number of locks"),
    "ammo": Message("the ammo"),
    "min_mp": Message("the MP needed"),
}
_ONLY_AIMED = ["effect", "method", "dice", *words.DEFAULTS]
_MISSING = Message("%(what)s is missing")


@dataclass(frozen=True, slots=True)
class FieldValue:
    value: Any
    location: Location
    label: str


@dataclass(frozen=True, slots=True)
class WeaponDraft:
    name: str
    location: Location
    items: Items
    locations: dict[str, Location] = field(default_factory=dict)  # of items in their own cells

    def document(self) -> Document:
        items = {key: item for key, item in self.items.items() if words.DEFAULTS.get(key) != item}
        if items.get("ammo") is not None:
            items.setdefault("en", 0)  # Many write a weapon's ammo in place of its cost.
        if "shape" in items:
            needed, forbidden, method = ["damage", "en"], _ONLY_AIMED, {"method": "area"}
            misplaced = Message("%(what)s does not belong to a MAP weapon")
        else:
            needed, forbidden, method = ["effect", "method", "range", "dice", "en"], ["damage"], {}
            misplaced = Message("%(what)s belongs only to a MAP weapon")
        for key in forbidden:
            if key in items:
                raise self.refusal(key, misplaced.fill(what=_ITEMS[key]))
        for key in needed:
            if key not in items:
                raise self.refusal(key, _MISSING.fill(what=_ITEMS[key]))
        return {"name": self.name, **items, **method}

    def refusal(self, key: str, cause: Message) -> Problem:
        return self.locations.get(key, self.location).refusal(cause, self.name)


@dataclass(frozen=True, slots=True)
class MachineDraft:
    name: str
    location: Location
    fields: dict[str, FieldValue] = field(default_factory=dict)
    weapons: list[WeaponDraft] = field(default_factory=list)
    locations: dict[str, Location] = field(default_factory=dict)  # of its figures' cells

    def machine(self) -> Machine:
        document = self._document()
        try:
            return validate(MACHINE, document).machine()
        except Problem as problem:
            raise self._located(problem) from None

    def _document(self) -> Document:
        for figure in words.FIGURES:
            if figure not in self.fields:
                location = self.locations.get(figure, self.location)
                raise location.refusal(_MISSING.fill(what=_FIGURES[figure]), self.name)
        values = {key: given.value for key, given in self.fields.items()}
        known, described, _ = values.pop("abilities", Abilities())
        return {
            "name": self.name,
            "suited": (),
            **values,
            "weapons": [weapon.document() for weapon in self.weapons],
            "size": next((size for size in (Size.SHIP, Size.LARGE) if size in known), Size.NORMAL),
            "shield": "shield" in known,
            "life_support": "no_life_support" not in known,
            "abilities": described,
        }

    def _located(self, problem: Problem) -> Problem:
        match problem.place:
            case ("weapons", int(index), str(key), *_):
                cause = problem.cause
                if key in _ITEMS:
                    cause = Message("%(place)s: %(cause)s", place=_ITEMS[key], cause=cause)
                return self.weapons[index].refusal(key, cause)
            case ("weapons",):
                return self.weapons[-1].location.refusal(problem.cause, self.name)
            case (str(key), *_) if key in self.fields:
                return self.fields[key].location.refusal(problem.cause, self.fields[key].label)
            case _:
                return self.location.refusal(problem.cause, self.name)


@dataclass(frozen=True, slots=True)
class Reading:
    machines: list[Machine]
    passed_over: list[PassedOver] = field(default_factory=list)

    def add(self, draft: MachineDraft) -> None:
        self.machines.append(draft.machine())
        if given := draft.fields.get("abilities"):
            self.passed_over.extend(
                PassedOver(given.location, text) for text in given.value.remarks
            )
