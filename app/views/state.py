"""The State of the public contract: the part of a battle that changes from step to step."""

from typing import Literal, TypedDict

from app.rules.battle import Battle
from app.rules.board import Cell
from app.rules.reactions import waiting
from app.rules.turns import acting
from app.rules.units import Mode, Status, Unit


class UnitState(TypedDict):
    hp: int
    en: int
    mp: int | None
    at: Cell | None
    mode: Mode
    status: Status
    hidden: bool


class Progress(TypedDict):
    round: int
    order: tuple[str, ...]
    acting: list[str]
    waiting: list[dict[Literal["unit", "for"], str]]
    captured: tuple[str, ...]
    winner: str | None


class State(Progress):
    units: dict[str, UnitState]


def state_of(battle: Battle, *, with_hidden: bool) -> State:
    units = battle.everyone if with_hidden else battle.units
    states = {key: unit_state(unit, key in battle.hidden) for key, unit in units.items()}
    return {**progress_of(battle), "units": states}


def progress_of(battle: Battle) -> Progress:
    return Progress(
        round=battle.round,
        order=battle.order,
        acting=acting(battle),
        waiting=[{"unit": unit, "for": question} for unit, question in waiting(battle).items()],
        captured=battle.captured,
        winner=battle.winner,
    )


def unit_state(unit: Unit, hidden: bool) -> UnitState:
    return UnitState(
        hp=unit.hp,
        en=unit.en,
        mp=unit.mp,
        at=unit.at,
        mode=unit.mode,
        status=unit.status,
        hidden=hidden,
    )
