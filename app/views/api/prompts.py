"""The prompts of a view of the JSON API, with their legal options, as text."""

from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from pydantic_core import to_json

from app.formats.documents import Document
from app.rules.battle import Battle
from app.rules.options import actions, answers, delays, destinations, surroundings
from app.rules.reactions import Question
from app.rules.units import Mode
from app.table.prompts import Prompt
from app.views.api.options import can_be_listed
from app.views.api.units import written
from app.views.memo import Memo


def prompt_text(battle: Battle, prompt: Prompt, deciding: int, memo: Memo) -> str:
    """In a large acting group, most units' surroundings are as the last step left them."""
    unit = battle.units[prompt.unit]
    head = written({"unit": unit.id, "for": prompt.question, "token": prompt.token})
    if prompt.question is not Question.TURN:
        moves, options = "{}", [_options(answers(battle, unit))]
    elif not can_be_listed(battle, unit, deciding):
        return f'{{{head},"moves":{{}},"options":[],"unlisted":true}}'
    elif near := surroundings(battle, unit):
        moves, but_for_delays = memo.get(unit.id, _turn, near, unit.id)
        waits = [{"unit": unit.id, "after": other, "do": "delay"} for other in delays(battle, unit)]
        options = [but_for_delays, _items(waits)]
    else:
        moves, *options = _turn(battle, unit.id)
    return f'{{{head},"moves":{moves},"options":[{",".join(filter(None, options))}]}}'


def fields_of(value: Any) -> Document:  # noqa: ANN401
    return {field.name: getattr(value, field.name) for field in fields(value)}


def _turn(battle: Battle, unit_id: str) -> tuple[str, str]:
    unit = battle.units[unit_id]
    moves = {mode: sorted(cells) for mode in Mode if (cells := destinations(battle, unit, mode))}
    return to_json(moves).decode(), _options(actions(battle, unit))


def _options(commands: Iterable[object]) -> str:
    documents = map(fields_of, commands)
    return _items([{k: v for k, v in each.items() if v is not None} for each in documents])


def _items(documents: list[Document]) -> str:
    return to_json(documents).decode()[1:-1]
