"""Telling two sheets of one name apart, where a file finds a sheet by its name."""

from collections.abc import Container
from itertools import chain, count

from app.formats.documents import LONGEST_NAME

_ROOM_FOR_A_NUMBER = 10


def unused_name(name: str, taken: Container[str], pattern: str) -> str:
    """The name itself if it is free. `pattern` places a `{name}` and a `{number}`."""
    stem = name[: LONGEST_NAME - _ROOM_FOR_A_NUMBER]
    numbered = (pattern.format(name=stem, number=number) for number in count(2))
    return next(each for each in chain([name], numbered) if each not in taken)
