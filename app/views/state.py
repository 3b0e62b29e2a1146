"""The `State` that `sortie play` prints and the API's view extends. See docs/battle-files.md."""

from collections.abc import Mapping
from typing import Literal, TypedDict

from app.rules.battle import Battle
from app.rules.board import Cell
from app.rules.reactions import Question, waiting
from app.rules.turns import acting
from app.rules.units import Unit


class UnitState(TypedDict):
    hp: int | None  # None for a masked unit, like `en` and `mp`
    en: int | None
    mp: int | None
    at: Cell | None
    # Plain strings, because pydantic takes several times as long to write an enum.
    mode: str
    status: str
    hidden: bool


class Progress(TypedDict):
    round: int
    order: tuple[str, ...]
    acting: list[str]
    waiting: list[dict[Literal["unit", "for"], str]]
    captured: tuple[str, ...]
    winner: str | None
    over: bool


class State(Progress):
    units: dict[str, UnitState]


def state_of(battle: Battle) -> State:
    units = {key: unit_state(unit, key in battle.hidden) for key, unit in battle.everyone.items()}
    return {**progress_of(battle, acting(battle), waiting(battle)), "units": units}


def progress_of(battle: Battle, acting: list[str], waiting: Mapping[str, Question]) -> Progress:
    return Progress(
        round=battle.round,
        order=battle.order,
        acting=acting,
        waiting=[{"unit": unit, "for": question} for unit, question in waiting.items()],
        captured=battle.captured,
        winner=battle.winner,
        over=battle.over,
    )


def unit_state(unit: Unit, hidden: bool) -> UnitState:
    return {
        "hp": unit.hp,
        "en": unit.en,
        "mp": unit.mp,
        "at": unit.at,
        "mode": unit.mode.value,
        "status": unit.status.value,
        "hidden": hidden,
    }
