"""Reads the shipped battles' files, and supplies what they only name."""

from collections.abc import Iterable
from pathlib import Path

from app.content.catalogue import shipped_feats, shipped_machines, shipped_terrains
from app.formats.documents import Document, parse
from app.formats.writing import feat_document, machine_document, terrain_document


def read_content(name: str) -> Document:
    return parse((Path(__file__).parent / f"{name}.json").read_bytes())


def with_terrains(battle: Document) -> Document:
    """Its `terrains` give each sign the key of a shipped terrain, in place of a definition."""
    terrains = {sign: shipped_terrains()[key] for sign, key in battle["terrains"].items()}
    return battle | {"terrains": {sign: terrain_document(each) for sign, each in terrains.items()}}


def catalogue_machines(keys: Iterable[str]) -> Document:
    """The sheets for those of the keys that the catalogue has."""
    known = shipped_machines()
    return {key: machine_document(known[key]) for key in keys if key in known}


def catalogue_feats(machines: Document, pilots: Document, others: Iterable[str] = ()) -> Document:
    """The definitions of the sheets' abilities and feats, and of the `others`."""
    names = [name for pilot in pilots.values() for name in pilot.get("feats", ())]
    names += [name for machine in machines.values() for name in machine.get("abilities", ())]
    return {name: feat_document(shipped_feats()[name]) for name in (*names, *others)}
