"""Game states and events as stored bytes. Loading runs no rule, so no fix can break old data."""

import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import Annotated, Any

import msgspec
from pydantic import Field, TypeAdapter
from pydantic_core import from_json, to_json, to_jsonable_python
from sqlalchemy.exc import NoResultFound, OperationalError

from app.rules.battle import Battle
from app.rules.units import Unit
from app.store.upgrades import (
    ReadFalls,
    ReadOwners,
    upgraded_events,
    upgraded_setup,
    upgraded_snapshot,
)
from app.table.events import AnyEvent
from app.table.state import GameState
from app.table.table import Table

# Stored beside every blob. A new field with a default needs no new version; any other change
# raises it, and needs a step in `upgrades.py`.
VERSION = 3

_SHEETS = {"machine", "pilot", "feats"}
_SETUP: dict[str, Any] = {
    "battle": {
        "board": True,
        "rules": True,
        "units": {"__all__": _SHEETS},
        "hidden": {"__all__": _SHEETS},
    },
    "table": {"staging", "scenario"},
    "mission": True,
}
_sheets_of = attrgetter(*_SHEETS)


def _fields_except(kind: type, *left_out: str) -> list[str]:
    return [field.name for field in fields(kind) if field.name not in left_out]


# The fields of a snapshot.
_STATE_FIELDS = _fields_except(GameState, "mission", "confirmed_captures", "waits")
_BATTLE_FIELDS = _fields_except(Battle, *_SETUP["battle"])
_TABLE_FIELDS = _fields_except(Table, *_SETUP["table"])
_UNIT_FIELDS = _fields_except(Unit, *_SHEETS)

_StoredUnit = msgspec.defstruct("_StoredUnit", _UNIT_FIELDS)
_unit_values = attrgetter(*_UNIT_FIELDS)
# Every command writes a step, and msgspec does that faster than pydantic, which reads it.
_encode = msgspec.json.Encoder(enc_hook=to_jsonable_python).encode


# These adapters are slow to build, so that is put off until their first use.
@cache
def _states() -> TypeAdapter[GameState]:
    return TypeAdapter(GameState)


@cache
def _events() -> TypeAdapter[tuple[AnyEvent, ...]]:
    return TypeAdapter(tuple[Annotated[AnyEvent, Field(discriminator="kind")], ...])


class Unreadable(Exception):
    """The step is damaged, or was stored by a later version of Sortie."""


@contextmanager
def unreadable_on_error() -> Iterator[None]:
    """Turns the errors that missing or malformed data causes into `Unreadable`."""
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError, NoResultFound) as error:
        raise Unreadable(f"a step is missing or misshapen ({type(error).__name__})") from error
    except OperationalError as error:
        if "malformed JSON" in str(error.orig):
            raise Unreadable("a step's command is damaged") from error
        raise


def pack_setup(state: GameState) -> bytes:
    return zlib.compress(_states().dump_json(state, include=_SETUP))


def pack_snapshot(state: GameState) -> bytes:
    """All of the state except its setup."""
    battle = _picked(state.battle, _BATTLE_FIELDS)
    battle["units"] = _without_sheets(state.battle.units)
    battle["hidden"] = _without_sheets(state.battle.hidden)
    parts = {"battle": battle, "table": _picked(state.table, _TABLE_FIELDS)}
    return zlib.compress(_encode(_picked(state, _STATE_FIELDS) | parts), level=1)


def pack_events(events: tuple[AnyEvent, ...]) -> bytes:
    return zlib.compress(_encode(events), level=1)


def pack_command(command: object) -> str:
    return to_json(command).decode()


def same_setup(before: GameState, after: GameState) -> bool:
    return (
        (before.battle.board, before.mission) == (after.battle.board, after.mission)
        and _same_sheets(before.battle.units, after.battle.units)
        and _same_sheets(before.battle.hidden, after.battle.hidden)
    )


def unpack_state(
    setup: tuple[int, bytes], snapshot: tuple[int, bytes], falls: ReadFalls = tuple
) -> GameState:
    """`setup` and `snapshot` are each a version and a blob. Only a check can omit `falls`."""
    document = upgraded_snapshot(snapshot[0], unpack(*snapshot), falls)
    shared = upgraded_setup(setup[0], unpack(*setup))
    document["table"] |= shared.get("table", {})
    document["mission"] = shared["mission"]
    document["battle"] |= {part: shared["battle"][part] for part in ("board", "rules")}
    for group in ("units", "hidden"):
        for unit_id, unit in document["battle"][group].items():
            unit |= shared["battle"][group][unit_id]
    return _states().validate_python(document)


def unpack_events(version: int, blob: bytes, owners: ReadOwners = dict) -> tuple[AnyEvent, ...]:
    """Only a check, which ignores the values, can omit `owners`."""
    return _events().validate_python(upgraded_events(version, unpack(version, blob), owners))


def unpack(version: int, blob: bytes) -> Any:  # noqa: ANN401
    """The JSON as it was stored, not upgraded: an export writes it beside its version."""
    if version > VERSION:
        raise Unreadable(f"a step has version {version}, and this Sortie reads {VERSION}")
    try:
        return from_json(zlib.decompress(blob))
    except (zlib.error, TypeError) as error:  # zlib's checksum catches any damage.
        raise Unreadable(f"a step is damaged ({error})") from error


def _picked(value: object, names: list[str]) -> dict[str, object]:
    return {name: getattr(value, name) for name in names}


def _without_sheets(units: Mapping[str, Unit]) -> dict[str, msgspec.Struct]:
    return {key: _StoredUnit(*_unit_values(unit)) for key, unit in units.items()}


def _same_sheets(before: Mapping[str, Unit], after: Mapping[str, Unit]) -> bool:
    return before.keys() == after.keys() and all(
        _sheets_of(unit) == _sheets_of(before[key])
        for key, unit in after.items()
        if unit is not before[key]
    )
