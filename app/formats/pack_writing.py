"""Writes an adventure pack."""

import json
from base64 import b64encode
from collections.abc import Callable

from pydantic import TypeAdapter

from app.formats.battle_writing import write_scenario
from app.formats.documents import Document
from app.formats.pack import FORMAT, VERSION, Pack
from app.formats.pack_pictures import named_pictures, rename_pictures
from app.formats.writing import feat_document, machine_document, pilot_document


def write_pack(pack: Pack, picture: Callable[[str], bytes | None]) -> bytes:
    """`picture` gives the picture that has an id. They are numbered afresh in the file."""
    document = _document(pack)
    used = dict.fromkeys(key for _, key in named_pictures(document))
    found = {key: data for key in used if (data := picture(key))}
    numbered = {key: f"p{number}" for number, key in enumerate(found, 1)}
    rename_pictures(document, used | numbered)
    document["pictures"] = {numbered[key]: b64encode(data).decode() for key, data in found.items()}
    filled = {key: value for key, value in document.items() if value}
    return json.dumps(filled, ensure_ascii=False, indent=1).encode()


def _document(pack: Pack) -> Document:
    return {
        "format": FORMAT,
        "version": VERSION,
        "title": pack.title,
        "labels": dict(pack.labels),
        "summary": pack.summary,
        "summaries": dict(pack.summaries),
        "intermission": pack.intermission,
        "machines": {key: machine_document(sheet) for key, sheet in pack.machines.items()},
        "pilots": {key: pilot_document(sheet) for key, sheet in pack.pilots.items()},
        "feats": {feat.name: feat_document(feat) for feat in pack.feats},
        "ready_made": list(map(_without_defaults, pack.ready_made)),
        "speakers": {key: _without_defaults(speaker) for key, speaker in pack.speakers.items()},
        "episodes": [
            _without_defaults(each) | {"battle": json.loads(write_scenario(pack.battles[each.id]))}
            for each in pack.episodes
        ],
    }


def _without_defaults(value: object) -> Document:
    adapter = TypeAdapter(type(value))
    document: Document = adapter.dump_python(value, mode="json", exclude_defaults=True)
    return document
