"""The sheets of a view of the JSON API: each once, however many units share it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import lru_cache

from app.formats.documents import Document
from app.formats.writing import machine_document, pilot_document
from app.rules.units import Unit
from app.table.masks import VeiledUnit

_SHOWN_THROUGH_A_MASK = ("name", "labels", "size", "silhouette", "picture", "named", "portrait")

_machine_document = lru_cache(maxsize=1024)(machine_document)
_pilot_document = lru_cache(maxsize=1024)(pilot_document)


@dataclass(frozen=True, slots=True)
class Listed:
    documents: list[Document]
    places: dict[str, int]  # by unit


def listed_sheets(units: Collection[Unit]) -> tuple[Listed, Listed]:
    """The machines and the pilots."""
    return (
        _listed(units, lambda unit: _machine_document(unit.machine)),
        _listed(units, lambda unit: _pilot_document(unit.pilot)),
    )


def _listed(units: Collection[Unit], document_of: Callable[[Unit], Document]) -> Listed:
    listed = Listed([], {})
    for unit in units:
        document = document_of(unit)
        if isinstance(unit, VeiledUnit):
            shown = {key: document[key] for key in _SHOWN_THROUGH_A_MASK if key in document}
            document = shown | {"masked": True}
        if document not in listed.documents:
            listed.documents.append(document)
        listed.places[unit.id] = listed.documents.index(document)
    return listed
