"""The terrains that ship with Sortie. Their figures are ours, not the author's."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter

from app.formats.documents import parse, validate
from app.formats.house_rules import TerrainEntry
from app.rules.board import CustomTerrain


@cache
def shipped_terrains() -> Mapping[str, CustomTerrain]:
    document = parse(Path(__file__).with_name("terrains.json").read_bytes())
    entries = validate(TypeAdapter(dict[str, TerrainEntry]), document)
    return {key: entry.terrain() for key, entry in entries.items()}
