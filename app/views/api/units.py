"""The units of the API's view, with their machines and pilots."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, TypedDict

from msgspec import Raw
from msgspec.json import encode

from app.formats.documents import Document
from app.formats.writing import feat_document, machine_document, pilot_document
from app.rules.board import Direction
from app.rules.feats import Modifier
from app.rules.machines import Machine
from app.rules.pilots import Pilot
from app.rules.units import Unit
from app.table.visibility.masks import DamageLevel, MaskedUnit
from app.table.visibility.state import VisibleState
from app.views.state import UnitState, unit_state

# The other fields of a blank sheet are placeholders.
_MASKED_SHEET_FIELDS = (
    "name",
    "labels",
    "size",
    "silhouette",
    "paint",
    "picture",
    "named",
    "portrait",
)

_machine_document = lru_cache(maxsize=1024)(machine_document)
_pilot_document = lru_cache(maxsize=1024)(pilot_document)


class InfluenceEntry(TypedDict):
    name: str
    labels: dict[str, str]
    modifiers: tuple[Modifier, ...]
    last_round: int | None


class ApiUnit(UnitState):
    side: str
    machine: int  # an index into the view's list, like `pilot`
    pilot: int
    owner: str | None
    aboard: str | None
    facing: Direction
    finished: bool
    feats: dict[str, Document]
    influences: list[InfluenceEntry]
    used: tuple[str, ...]
    ammo_left: dict[str, int]
    uses_left: dict[str, int]
    counters_made: int
    masked: bool
    wave: str | None


class MaskedUnitEntry(ApiUnit):
    repair: DamageLevel


@dataclass(frozen=True, slots=True)
class LineUp:
    """Each unit's machine and pilot, and whether they are blanks."""

    # A sheet is slow to hash, but quick to compare with the same object from the last step.
    sheets: list[tuple[Machine, Pilot, bool]] = field(hash=False)


class Sheets(NamedTuple):
    machines: list[Document]
    pilots: list[Document]
    indexes: list[tuple[int, int]]  # of each unit's machine and pilot


def line_up_of(state: VisibleState) -> LineUp:
    units = state.battle.everyone.values()
    return LineUp([(unit.machine, unit.pilot, unit.id in state.masked) for unit in units])


def sheets_of(line_up: LineUp) -> Sheets:
    """Lists each sheet once, however many units share it."""
    sheets = Sheets([], [], [])
    for machine, pilot, masked in line_up.sheets:
        machine_index = _index_in(sheets.machines, _machine_document(machine), masked=masked)
        pilot_index = _index_in(sheets.pilots, _pilot_document(pilot), masked=masked)
        sheets.indexes.append((machine_index, pilot_index))
    return sheets


def unit_entries(
    state: VisibleState, sheets: Sheets, reusable: Mapping[str, Raw]
) -> dict[str, Raw]:
    """Each unit's `ApiUnit`, as JSON."""
    pairs = zip(state.battle.everyone.items(), sheets.indexes, strict=True)
    return {
        key: reusable.get(key) or Raw(encode(_entry(state, unit, *at))) for (key, unit), at in pairs
    }


def _index_in(documents: list[Document], sheet: Document, *, masked: bool) -> int:
    """Appends the sheet if it is not there yet."""
    if masked:
        sheet = {key: sheet[key] for key in _MASKED_SHEET_FIELDS if key in sheet} | {"masked": True}
    if sheet not in documents:
        documents.append(sheet)
    return documents.index(sheet)


def _entry(state: VisibleState, unit: Unit, machine: int, pilot: int) -> ApiUnit:
    table, hidden = state.table, unit.id in state.battle.hidden
    entry: ApiUnit = {
        **unit_state(unit, hidden),
        "side": unit.side,
        "machine": machine,
        "pilot": pilot,
        "owner": table.owners.get(unit.id),
        "aboard": unit.aboard,
        "facing": unit.facing,
        "finished": unit.turn.finished,
        "feats": {feat.name: feat_document(feat) for feat in unit.feats},
        "influences": [
            InfluenceEntry(
                name=each.name,
                labels=dict(each.labels),
                modifiers=each.modifiers,
                last_round=each.last_round,
            )
            for each in unit.influences
        ],
        "used": unit.turn.used,
        "ammo_left": unit.ammo_by_weapon,
        "uses_left": unit.uses_by_action,
        "counters_made": unit.counters_made,
        "masked": unit.id in table.masked,
        "wave": table.waves.get(unit.id) if hidden else None,
    }
    if isinstance(unit, MaskedUnit):
        masked: MaskedUnitEntry = {**entry, "hp": None, "en": None, "repair": unit.repair}
        return masked
    return entry
