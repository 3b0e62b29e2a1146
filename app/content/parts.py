"""The parts that go on sale when a campaign first switches the intermission on."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter

from app.formats.documents import parse, validate
from app.formats.feats import FeatEntry
from app.rules.feats import Feat, FeatKind


class _PartEntry(FeatEntry):
    kind: FeatKind = FeatKind.ABILITY
    price: int


@cache
def shipped_parts() -> Mapping[Feat, int]:
    """Each with its price."""
    document = parse(Path(__file__).with_name("parts.json").read_bytes())
    entries = validate(TypeAdapter(dict[str, _PartEntry]), document)
    return {entry.feat(name): entry.price for name, entry in entries.items()}
