"""The prompts of the API's view, with their legal moves and options."""

from collections.abc import Iterable
from dataclasses import fields
from typing import Any, NamedTuple, NotRequired, TypedDict

from app.formats.documents import Document
from app.rules.battle import Battle
from app.rules.board import Cell
from app.rules.modifiers import modified_weapon, move_of
from app.rules.options import actions, answers, delays, destinations, local_battle
from app.rules.reactions import Question
from app.rules.units import Mode, Unit
from app.rules.weapons import Shape
from app.table.state import Prompt

MOST_OF_ONE_UNIT = 20_000
MOST_IN_A_VIEW = 500_000


PromptEntry = TypedDict(
    "PromptEntry",
    {
        "unit": str,
        "for": Question,
        "token": str,
        "moves": dict[Mode, list[Cell]],
        "options": list[Document],
        "unlisted": NotRequired[bool],
    },
)


def can_be_listed(battle: Battle, unit: Unit, acting: int) -> bool:
    """`acting` is the number of units that share the view's limit equally."""

    def cells_within(distance: int) -> int:
        side = 2 * distance + unit.machine.span
        return min(side, battle.board.width) * min(side, battle.board.height)

    aimed = (modified_weapon(battle.board, unit, weapon) for weapon in unit.machine.aimed_weapons)
    blasts = (weapon for weapon in unit.machine.area_weapons if weapon.shape is Shape.BLAST)
    most = (
        len(Mode) * cells_within(move_of(battle.board, unit))
        + sum(2 * min(len(battle.units), cells_within(weapon.range[1])) for weapon in aimed)
        + sum(cells_within(weapon.range[1]) for weapon in blasts)
    )
    return most <= min(MOST_OF_ONE_UNIT, MOST_IN_A_VIEW // acting)


class _Turn(NamedTuple):
    moves: dict[Mode, list[Cell]]
    options: list[Document]


# Each unit's last listed turn, with the surroundings that it was listed from.
TurnCache = dict[str, tuple[Battle, _Turn]]


def prompt_entry(battle: Battle, deciding: int, turns: TurnCache, prompt: Prompt) -> PromptEntry:
    """`deciding` is the number of units that have a prompt open."""
    unit = battle.units[prompt.unit]
    entry: PromptEntry = {
        "unit": unit.id,
        "for": prompt.question,
        "token": prompt.token,
        "moves": {},
        "options": [],
    }
    if prompt.question is not Question.TURN:
        entry["options"] = _options(answers(battle, unit))
    elif not can_be_listed(battle, unit, deciding):
        entry["unlisted"] = True
    else:
        turn = _reused_turn(battle, unit, turns) if deciding > 1 else _turn(battle, unit.id)
        # Delays depend on the whole turn order, so they are never reused.
        waits = [{"unit": unit.id, "after": other, "do": "delay"} for other in delays(battle, unit)]
        entry["moves"], entry["options"] = turn.moves, turn.options + waits
    return entry


def fields_of(value: Any) -> Document:  # noqa: ANN401
    return {field.name: getattr(value, field.name) for field in fields(value)}


def _options(commands: Iterable[object]) -> list[Document]:
    documents = map(fields_of, commands)
    return [{key: value for key, value in each.items() if value is not None} for each in documents]


def _reused_turn(battle: Battle, unit: Unit, turns: TurnCache) -> _Turn:
    """In a large acting group, a step leaves most units' surroundings unchanged."""
    near = local_battle(battle, unit)
    if near is None:
        return _turn(battle, unit.id)
    if unit.id not in turns or turns[unit.id][0] != near:
        turns[unit.id] = near, _turn(near, unit.id)
    return turns[unit.id][1]


def _turn(battle: Battle, unit_id: str) -> _Turn:
    unit = battle.units[unit_id]
    moves = {mode: sorted(cells) for mode in Mode if (cells := destinations(battle, unit, mode))}
    return _Turn(moves, _options(actions(battle, unit)))
