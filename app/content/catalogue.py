"""The shipped machines, feats, parts and terrains. Only the Zaku II's figures are the game's."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter

from app.formats.documents import parse, validate
from app.formats.feats import FeatEntry, read_feats
from app.formats.house_rules import TerrainEntry
from app.formats.sheets import MachineEntry
from app.rules.board import CustomTerrain
from app.rules.feats import Feat, FeatKind
from app.rules.machines import Machine

# The game's own text gives the figures of these. Those of every other machine are Sortie's.
OFFICIAL_MACHINES = frozenset({"zaku"})

_MACHINES = Path(__file__).with_name("machines.json")

DEFAULT_MACHINE = "zaku"  # the default machine of a new unit
DEFAULT_SEAT_MACHINE = "gm"  # the default machine of a new seat


@cache
def shipped_machines() -> dict[str, Machine]:
    entries = validate(TypeAdapter(dict[str, MachineEntry]), parse(_MACHINES.read_bytes()))
    return {key: entry.machine() for key, entry in entries.items()}


@cache
def shipped_feats() -> Mapping[str, Feat]:
    return read_feats(Path(__file__).with_name("feats.json").read_bytes())


class _PartEntry(FeatEntry):
    kind: FeatKind = FeatKind.ABILITY
    price: int


@cache
def shipped_parts() -> Mapping[Feat, int]:
    """Each with its price."""
    document = parse(Path(__file__).with_name("parts.json").read_bytes())
    entries = validate(TypeAdapter(dict[str, _PartEntry]), document)
    return {entry.feat(name): entry.price for name, entry in entries.items()}


@cache
def shipped_terrains() -> Mapping[str, CustomTerrain]:
    document = parse(Path(__file__).with_name("terrains.json").read_bytes())
    entries = validate(TypeAdapter(dict[str, TerrainEntry]), document)
    return {key: entry.terrain() for key, entry in entries.items()}
