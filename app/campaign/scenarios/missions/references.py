"""Where a mission names a unit, a zone or a trigger, and keeping that true when they change."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from app.formats.documents import Document
from app.formats.drafts import UNCHOSEN
from app.formats.mission import MATCHING, Mission, Objective, Trigger
from app.formats.mission_checks import NAMING_FIELDS
from app.formats.scenario import Scenario, UnitEntry
from app.formats.sheets import labels_of
from app.formats.stances import STANCE_FIELDS
from app.rules.labels import Labels

Kind = Literal["unit", "zone", "trigger"]
Renaming = Callable[[list[str]], list[str]]  # a field that holds one name takes the first
Sentence = TypeVar("Sentence", Objective, Trigger)

_FIELDS = {**NAMING_FIELDS, "near": "unit", "in": "zone", "fired": "trigger"}


@dataclass(frozen=True, slots=True)
class Heading:
    """An objective, a trigger or a zone, as a list of them shows it."""

    address: str  # such as `triggers.2`
    name: str
    labels: Labels = ()


@dataclass(frozen=True, slots=True)
class Mentions:
    """The parts of a scenario that refer to some units, a zone or a trigger."""

    headings: tuple[Heading, ...] = ()
    units: tuple[str, ...] = ()  # the units whose stance refers to it

    def __bool__(self) -> bool:
        return bool(self.headings or self.units)


def sentences_of(mission: Mission) -> dict[str, Sequence[Objective | Trigger]]:
    return {"objectives": mission.objectives, "triggers": mission.triggers}


def heading_of(mission: Mission, part: str, index: int) -> Heading:
    address = f"{part}.{index}"
    if part == "triggers":
        trigger = mission.triggers[index]
        return Heading(address, trigger.name, labels_of(trigger.labels))
    if part == "objectives":
        objective = mission.objectives[index]
        return Heading(address, objective.text, labels_of(objective.texts))
    key = list(mission.zones)[index]
    return Heading(address, key, labels_of(mission.zones[key].labels))


def document_of(sentence: Objective | Trigger) -> Document:
    """A copy that may be changed."""
    return deepcopy(sentence.model_dump(mode="json", exclude_defaults=True))


def names_by(sentence: Objective | Trigger, kind: Kind) -> set[str]:
    fields = _naming_fields(document_of(sentence), kind)
    return {name for _, _, names in fields for name in names}


def mentions_of(scenario: Scenario, kind: Kind, keys: Collection[str]) -> Mentions:
    mission = scenario.mission
    parts = sentences_of(mission) if keys else {}
    headings = (
        heading_of(mission, part, index)
        for part, sentences in parts.items()
        for index, sentence in enumerate(sentences)
        if not names_by(sentence, kind).isdisjoint(keys)
    )
    units = (piece.id for piece in scenario.pieces if _stance_name(piece, kind) in keys)
    return Mentions(tuple(headings), tuple(units))


def renamed(mission: Mission, kind: Kind, rename: Renaming) -> Mission:
    """A field that loses its only name is marked as not yet chosen."""
    return replace(
        mission,
        objectives=tuple(_renamed(each, kind, rename) for each in mission.objectives),
        triggers=tuple(_renamed(each, kind, rename) for each in mission.triggers),
    )


def with_effects(mission: Mission, change: Callable[[Document], Document]) -> Mission:
    triggers = (
        each.model_copy(update={"then": tuple(map(change, each.then))}) for each in mission.triggers
    )
    return replace(mission, triggers=tuple(triggers))


def dropping(gone: Collection[str]) -> Renaming:
    return lambda names: [name for name in names if name not in gone]


def renamed_in_scenario(scenario: Scenario, kind: Kind, rename: Renaming) -> Scenario:
    """Renames in the mission and in the units' stances. A stance that loses its name is cleared."""

    def updated(piece: UnitEntry) -> UnitEntry:
        if (old := _stance_name(piece, kind)) is None or piece.stance is None:
            return piece
        new = next(iter(rename([old])), None)
        fields: Document = {STANCE_FIELDS[piece.stance]: new}
        return replace(piece, stance=piece.stance if new else None, **fields)

    mission = renamed(scenario.mission, kind, rename)
    return replace(scenario, mission=mission, pieces=tuple(map(updated, scenario.pieces)))


def with_seats_named(scenario: Scenario, seats: Mapping[str, str], filled: list[str]) -> Scenario:
    """Fits the mission to a line-up. `seats` has the side of each seat that was drawn.

    A list of units gains the extra seats if it names every seat. Where only empty seats are named,
    a filled one of that side takes their part. `scaled` then takes out the empty ones that remain.
    """
    empty, extra = seats.keys() - set(filled), [key for key in filled if key not in seats]
    if not (empty or extra):
        return scenario
    parts = _substitutes(scenario, seats, filled)

    def rename(names: list[str]) -> list[str]:
        if extra and len(seats) > 1 and seats.keys() <= set(names):
            return [*names, *extra]
        if names and names[0] in parts and empty.issuperset(names):
            return [parts[names[0]]]
        return names

    return renamed_in_scenario(scenario, "unit", rename)


def _substitutes(scenario: Scenario, seats: Mapping[str, str], filled: list[str]) -> dict[str, str]:
    """A filled seat to replace each empty one, preferring those the mission does not name."""
    parts_of_mission = sentences_of(scenario.mission).values()
    documents = (document_of(each) for sentences in parts_of_mission for each in sentences)
    lists = (names for each in documents for _, _, names in _naming_fields(each, "unit"))
    alone = {names[0] for names in lists if len(names) == 1}
    parts = {}
    for seat in sorted(seats.keys() - set(filled), key=lambda key: (key not in alone, key)):
        if mates := [key for key in filled if seats.get(key, seats[seat]) == seats[seat]]:
            parts[seat] = min(mates, key=alone.__contains__)
            alone.add(parts[seat])
    return parts


def _stance_name(piece: UnitEntry, kind: Kind) -> str | None:
    field = STANCE_FIELDS.get(piece.stance) if piece.stance else None
    return getattr(piece, field) if field and _FIELDS[field] == kind else None


def _renamed(sentence: Sentence, kind: Kind, rename: Renaming) -> Sentence:
    document, changed = document_of(sentence), False
    for node, key, old in _naming_fields(document, kind):
        if (new := rename(old)) != old:
            node[key] = new if isinstance(node[key], list) else next(iter(new), UNCHOSEN)
            if key == "units" and 0 < len(new) < node.get("at_least", 0):
                node["at_least"] = len(new)
            changed = True
    return type(sentence).model_validate(document) if changed else sentence


def _naming_fields(document: Document, kind: Kind) -> Iterator[tuple[Document, str, list[str]]]:
    for node in (*_conditions(document["when"]), *document.get("then", ())):
        for key, value in node.items():
            if _FIELDS.get(key) == kind and (key, value) != ("units", MATCHING):
                given = value if isinstance(value, list) else [value]
                yield node, key, [name for name in given if isinstance(name, str)]


def _conditions(node: Document) -> Iterator[Document]:
    yield node
    for part in [node["not"]] if "not" in node else node.get("all") or node.get("any") or ():
        yield from _conditions(part)
