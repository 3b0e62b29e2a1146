"""A mission: a scenario's zones, objectives and triggers.

Like a scenario it may be unfinished. `mission_checks.py` lists what is wrong with one.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from app.formats.commands import CommandReader
from app.formats.conditions import WholeCondition, parts_of
from app.formats.documents import Document, Entry, Name, Remark
from app.formats.overrides import LONGEST_SIDE, Mask, Override
from app.formats.problems import Problem, quoted
from app.formats.stances import AutopilotCommand
from app.formats.writing import feat_document, machine_document, pilot_document, unused_name
from app.locales.language import Language, Message
from app.rules.board import Cell
from app.rules.commands import Finish, Reveal
from app.rules.feats import Feat
from app.rules.machines import Machine
from app.rules.pilots import Pilot

MOST_ZONES = 100
MOST_OBJECTIVES = 50
MOST_TRIGGERS = 200

MATCHING = "matching"  # in place of an effect's `units`: those that passed the condition's test

Effect = Override | Mask | AutopilotCommand | Reveal | Finish
_EFFECTS = CommandReader[Effect](Effect)


@dataclass(frozen=True)
class Zone:
    cells: Annotated[tuple[Cell, ...], Field(max_length=LONGEST_SIDE**2)]
    labels: dict[Language, Name] = field(default_factory=dict)
    secret: bool = False

    @cached_property
    def area(self) -> frozenset[Cell]:
        return frozenset(self.cells)


class Objective(Entry):
    winner: Name | None  # none for a draw
    text: Remark
    when: WholeCondition
    texts: dict[Language, Remark] = Field(default_factory=dict)  # `text` in each language
    secret: bool = False
    off: bool = False


class Trigger(Entry):
    name: Name = ""  # one that is left out is filled in
    labels: dict[Language, Name] = Field(default_factory=dict)  # `name` in each language
    every: Literal["round", "unit"] | None = None
    when: WholeCondition
    then: tuple[Document, ...]  # effects as JSON, since some are complete only when it fires
    off: bool = False

    def name_in(self, language: Language) -> str:
        return self.labels.get(language, self.name)

    @property
    def size(self) -> int:
        return sum(1 for _ in parts_of(self.when))


def _all_named(triggers: tuple[Trigger, ...]) -> tuple[Trigger, ...]:
    taken = {trigger.name for trigger in triggers}
    names = (unused_name(f"#{n}", taken, "{name}.{number}") for n in range(1, len(triggers) + 1))
    return tuple(
        trigger if trigger.name else trigger.model_copy(update={"name": name})
        for trigger, name in zip(triggers, names, strict=True)
    )


Zones = Annotated[dict[Name, Zone], Field(max_length=MOST_ZONES)]
Objectives = Annotated[tuple[Objective, ...], Field(max_length=MOST_OBJECTIVES)]
Triggers = Annotated[
    tuple[Trigger, ...], Field(max_length=MOST_TRIGGERS), AfterValidator(_all_named)
]


@dataclass(frozen=True, slots=True)
class NamedSheets:
    """The sheets that an `add` or a `refit` may name by their keys."""

    machines: Mapping[str, Machine] = field(default_factory=dict)
    pilots: Mapping[str, Pilot] = field(default_factory=dict)
    feats: tuple[Feat, ...] = ()


NO_SHEETS = NamedSheets()


@dataclass(frozen=True, slots=True)
class Mission:
    zones: Zones = field(default_factory=dict)
    objectives: Objectives = ()
    triggers: Triggers = ()
    sheets: NamedSheets = NO_SHEETS  # only in a battle: a scenario keeps its sheets itself

    @property
    def effects(self) -> list[Document]:
        return [effect for trigger in self.triggers for effect in trigger.then]

    @property
    def brought_in(self) -> set[str]:
        """The ids of the units that some effect brings in."""
        effects = (each for each in self.effects if each.get("do") in ("bring_in", "reveal"))
        named = (each.get("units", [each.get("unit")]) for each in effects)
        return {str(key) for keys in named if isinstance(keys, list) for key in keys}

    @property
    def active_objectives(self) -> list[Objective]:
        return [objective for objective in self.objectives if not objective.off]


NO_MISSION = Mission()


def sheet_keys(effects: Iterable[Document], kind: Literal["machine", "pilot"]) -> list[str]:
    """The keys of the machines or pilots that the effects name, each once."""
    return list(dict.fromkeys(key for each in effects if isinstance(key := each.get(kind), str)))


def read_effect(written: Document, matching: Sequence[str], sheets: NamedSheets) -> Effect:
    """The command that an effect stands for, with its matching units and named sheets filled in."""
    document = dict(written)
    if written.get("units") == MATCHING:
        document["units"] = list(matching)
    if written.get("do") in ("add", "refit"):
        document |= named_sheets(written, sheets)
    return _EFFECTS.read(document)


def named_sheets(written: Document, sheets: NamedSheets) -> Document:
    """The fields that give an `add` or a `refit` the sheets that it names, in full."""
    for kind, defined in ("machine", sheets.machines), ("pilot", sheets.pilots):
        if isinstance(key := written.get(kind), str) and key not in defined:
            raise Problem(Message("the file does not define %(key)s", key=quoted(key)), [kind])
    found: Document = {}
    needed: set[str] = set()
    for key in sheet_keys([written], "machine"):
        found["machine"] = machine_document(sheets.machines[key])
        needed.update(sheets.machines[key].abilities)
    for key in sheet_keys([written], "pilot"):
        found["pilot"] = pilot_document(sheets.pilots[key])
        needed.update(sheets.pilots[key].feats)
    if isinstance(own := written.get("feats", {}), dict):
        feats = {feat.name: feat_document(feat) for feat in sheets.feats if feat.name in needed}
        found["feats"] = feats | own
    return found
