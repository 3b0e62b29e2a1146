"""Moments and events as stored bytes. Loading never runs a rule, so no fix can break old data."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from pydantic import Field, TypeAdapter
from pydantic_core import from_json, to_json
from sqlalchemy.exc import NoResultFound, OperationalError

from app.rules.battle import Battle
from app.table.events import AnyEvent
from app.table.moment import Moment

# Stored beside every blob. A new field with a default needs no new version; any other change
# raises it, and is upgraded in `unpack`.
VERSION = 1

_SHEETS = {"__all__": {"machine", "pilot", "feats"}}
_SETUP: dict[str, Any] = {
    "battle": {"board": True, "units": _SHEETS, "hidden": _SHEETS},
    "table": {"staging"},
}
_MOMENT = TypeAdapter(Moment)
_EVENTS = TypeAdapter(tuple[Annotated[AnyEvent, Field(discriminator="kind")], ...])


class Unreadable(Exception):
    """The step is damaged, or was stored by a later version of Sortie."""


@contextmanager
def as_stored() -> Iterator[None]:
    """Whatever is missing or misshapen in a stored battle makes that one battle unreadable."""
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError, NoResultFound) as error:
        raise Unreadable(f"a step is missing or misshapen ({type(error).__name__})") from error
    except OperationalError as error:
        if "malformed JSON" in str(error.orig):
            raise Unreadable("a step's command is damaged") from error
        raise


def pack_setup(moment: Moment) -> bytes:
    return zlib.compress(_MOMENT.dump_json(moment, include=_SETUP))


def pack_snapshot(moment: Moment) -> bytes:
    return zlib.compress(_MOMENT.dump_json(moment, exclude=_SETUP), level=1)  # for every step


def pack_events(events: tuple[AnyEvent, ...]) -> bytes:
    return zlib.compress(_EVENTS.dump_json(events))


def pack_command(command: object) -> str:
    return to_json(command).decode()


def same_setup(before: Battle, after: Battle) -> bool:
    return _setup_of(before) == _setup_of(after)


def unpack_moment(setup: tuple[int, bytes], snapshot: tuple[int, bytes]) -> Moment:
    """Each argument is a version and a blob."""
    document, fixed = unpack(*snapshot), unpack(*setup)
    document["table"] |= fixed.get("table", {})
    document["battle"]["board"] = fixed["battle"]["board"]
    for group in ("units", "hidden"):
        for unit_id, unit in document["battle"][group].items():
            unit |= fixed["battle"][group][unit_id]
    return _MOMENT.validate_python(document)


def unpack_events(version: int, blob: bytes) -> tuple[AnyEvent, ...]:
    return _EVENTS.validate_python(unpack(version, blob))


def unpack(version: int, blob: bytes) -> Any:  # noqa: ANN401
    if version > VERSION:
        raise Unreadable(f"a step has version {version}, and this Sortie reads {VERSION}")
    try:
        return from_json(zlib.decompress(blob))
    except (zlib.error, TypeError) as error:  # Its checksum vouches for whatever does unpack.
        raise Unreadable(f"a step is damaged ({error})") from error


def _setup_of(battle: Battle) -> object:
    return battle.board, [
        {unit.id: (unit.machine, unit.pilot, unit.feats) for unit in group.values()}
        for group in (battle.units, battle.hidden)
    ]
