"""The feats and abilities that every campaign starts with. They are ours, not the author's."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from app.formats.feats import read_feats
from app.rules.feats import Feat


@cache
def shipped_feats() -> Mapping[str, Feat]:
    return read_feats(Path(__file__).with_name("feats.json").read_bytes())
