"""Lets an undo take back what triggers did to the table, which it otherwise leaves alone.

The mission's progress counts how often triggers have changed each setting. Where the counts of two
states differ, an undo or a redo takes that setting from the state that it returns to.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from app.table.state import GameState
from app.table.table import Table

_FOR_EACH_UNIT = ("masked", "flown", "tactics", "origins")
_FOR_ALL = ("halt", "paused")


def counted(before: Table, after: GameState) -> GameState:
    """Counts the changes that a trigger has just made to the table."""
    counts = after.progress.settings
    changed = {key: counts.get(key, 0) + 1 for key in _differences(before, after.table)}
    return replace(after, progress=replace(after.progress, settings={**counts, **changed}))


def with_settings_of(then: GameState, now: GameState) -> Table:
    """The current table, with the earlier value of each setting that triggers have changed."""
    table = now.table
    for key in sorted(
        {key for key, _ in then.progress.settings.items() ^ now.progress.settings.items()}
    ):
        setting, _, unit = key.partition(" ")
        value = getattr(then.table, setting)
        if unit:
            kept = {k: v for k, v in _by_unit(table, setting).items() if k != unit}
            kept |= {k: v for k, v in _by_unit(then.table, setting).items() if k == unit}
            value = kept if isinstance(value, Mapping) else tuple(kept)
        table = replace(table, **{setting: value})
    return table


def _differences(before: Table, after: Table) -> Iterator[str]:
    yield from (each for each in _FOR_ALL if getattr(before, each) != getattr(after, each))
    for setting in _FOR_EACH_UNIT:
        changed = _by_unit(before, setting).items() ^ _by_unit(after, setting).items()
        yield from sorted({f"{setting} {unit}" for unit, _ in changed})


def _by_unit(table: Table, setting: str) -> Mapping[str, Any]:
    value = getattr(table, setting)
    return value if isinstance(value, Mapping) else dict.fromkeys(value)
