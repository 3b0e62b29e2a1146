"""A pack's pictures, which it holds in Base64, and the places where its JSON names them."""

from base64 import b64decode
from collections.abc import Iterator, Mapping
from typing import Any

from app.formats.documents import Document
from app.formats.pictures import check_stored_picture, read_picture
from app.formats.problems import Place, Problem, problems_within, quoted
from app.locales.language import Message

MOST_PICTURES = 200
_LONGEST_SIDE = 4096
_NAMING_A_PICTURE = ("picture", "portrait")


def decoded(texts: Mapping[str, str]) -> dict[str, bytes]:
    """Each as WebP. One that is WebP already is only checked, so that it loses no quality."""
    pictures = {}
    for key, text in texts.items():
        with problems_within("pictures", key):
            try:
                data = b64decode("".join(text.split()), validate=True)
            except ValueError:
                raise Problem(Message("this is not Base64")) from None
            if data[8:12] == b"WEBP":
                check_stored_picture(data)
            else:
                data = read_picture(data, _LONGEST_SIDE)
            pictures[key] = data
    return pictures


def texts_under(
    keys: tuple[str, ...], value: object, at: Place = ()
) -> Iterator[tuple[Place, str]]:
    """Every text that one of these keys holds, at any depth, with its place."""
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if key in keys and isinstance(item, str):
                yield (*at, key), item
            else:
                yield from texts_under(keys, item, (*at, key))


def named_pictures(document: Document) -> Iterator[tuple[Place, str]]:
    without_data = {key: value for key, value in document.items() if key != "pictures"}
    return texts_under(_NAMING_A_PICTURE, without_data)


def rename_pictures(document: Document, new_ids: Mapping[str, str | None]) -> None:
    """Changes the document itself. A picture that `new_ids` lacks is an error."""
    for place, old in list(named_pictures(document)):
        if old not in new_ids:
            raise Problem(Message("the file does not define %(key)s", key=quoted(old)), place)
        holder: Any = document
        for key in place[:-1]:
            holder = holder[key]
        holder[place[-1]] = new_ids[old]
