"""A campaign's battles, as its home lists them."""

from dataclasses import dataclass
from datetime import datetime

from app.views.scene import Scene


@dataclass(frozen=True, slots=True)
class BattleCard:
    id: str
    title: str
    round: int
    winner: str | None
    started: datetime


@dataclass(frozen=True, slots=True)
class Battles:
    current: BattleCard | None  # the newest that is not finished
    scene: Scene | None  # of the current one
    others: list[BattleCard]
