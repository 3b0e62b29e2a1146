"""A unit's feats and influences as the JSON API gives them. docs/feats.md describes them."""

from app.formats.documents import Document
from app.formats.writing import feat_document
from app.rules.units import Unit


def feats_view(unit: Unit) -> Document:
    return {
        "feats": {feat.name: feat_document(feat) for feat in unit.feats},
        "influences": [
            {
                "name": each.name,
                "labels": dict(each.labels),
                "modifiers": each.modifiers,
                "last_round": each.last_round,
            }
            for each in unit.influences
        ],
        "used": unit.turn.used,
    }
