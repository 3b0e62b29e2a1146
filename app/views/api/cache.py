"""Writes the API's views, reusing what members have in common and what a step leaves unchanged.

msgspec writes them, being several times as fast as pydantic. A view may hold dicts, sequences,
dataclasses and enums, but no pydantic model.
"""

from collections.abc import Hashable
from dataclasses import replace
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache
from msgspec import Raw
from msgspec.json import encode

from app.rules.reminders import Reminder, reminders
from app.table.state import Prompt
from app.table.visibility.state import VisibleState
from app.views.api.prompts import PromptEntry, TurnCache, prompt_entry
from app.views.api.units import Sheets, line_up_of, sheets_of, unit_entries
from app.views.api.view import own_view, prompts_for, shared_view

_CACHE_SIZE = 8  # groups of members who see different units


class _Shared(NamedTuple):
    """What the members who see the same units have in common at one step."""

    state: VisibleState
    inputs: object  # everything but the unit itself that its entry and reminders depend on
    entries: dict[str, Raw]
    json: bytes  # without its closing brace
    reminders: list[Reminder]
    turns: TurnCache
    prompts: dict[Prompt, PromptEntry]  # filled in as members need them


class ViewCache:
    """There is one for each live battle."""

    def __init__(self) -> None:
        self._sheets = lru_cache(_CACHE_SIZE)(sheets_of)
        self._last: LRUCache[Hashable, _Shared] = LRUCache(_CACHE_SIZE)
        self._lock = Lock()

    def json(self, state: VisibleState) -> bytes:
        shared = self._shared(state)
        prompts = [_prompt_entry(shared, prompt) for prompt in prompts_for(state)]
        own = encode(own_view(state, shared.reminders, prompts))
        # Merges the two JSON objects, so that the large one is serialised only once.
        return b",".join((shared.json, own[1:]))

    def _shared(self, state: VisibleState) -> _Shared:
        group = bool(state.battle.hidden), state.masked
        with self._lock:
            last = self._last.get(group)
            if last and (last.state.step, last.state.captured) == (state.step, state.captured):
                return last
            shared = self._last[group] = _build(state, self._sheets(line_up_of(state)), last)
            return shared


def _prompt_entry(shared: _Shared, prompt: Prompt) -> PromptEntry:
    if prompt not in shared.prompts:
        battle, deciding = shared.state.battle, len(shared.state.open_prompts)
        shared.prompts[prompt] = prompt_entry(battle, deciding, shared.turns, prompt)
    return shared.prompts[prompt]


def _build(state: VisibleState, sheets: Sheets, last: _Shared | None) -> _Shared:
    battle, table = state.battle, state.table
    inputs = sheets, battle.board, list(battle.units), table.owners, table.masked, table.waves
    unchanged: dict[str, Raw] = {}
    if last and last.inputs == inputs:
        before, troubled = last.state.battle.units, {each.unit for each in last.reminders}
        same = (key for key, unit in battle.units.items() if unit is before[key])
        unchanged = {key: last.entries[key] for key in same if key not in troubled}
    changed = {key: unit for key, unit in battle.units.items() if key not in unchanged}
    entries = unit_entries(state, sheets, unchanged)
    prompted = {prompt.unit for prompt in state.prompts}
    turns = {key: last.turns[key] for key in prompted if key in last.turns} if last else {}
    return _Shared(
        state=state,
        inputs=inputs,
        entries=entries,
        json=encode(shared_view(state, sheets, entries))[:-1],
        reminders=reminders(replace(battle, units=changed)),
        turns=turns,
        prompts={},
    )
