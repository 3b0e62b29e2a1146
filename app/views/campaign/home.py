"""A campaign's battles, as its home lists them."""

from dataclasses import dataclass
from datetime import datetime

from app.campaign.results.result import BattleVerdict, Prize, Result
from app.views.scene import Scene


@dataclass(frozen=True, slots=True)
class Summary:
    """Of a confirmed result."""

    verdict: BattleVerdict
    line: str
    prizes: tuple[Prize, ...]
    points: tuple[int, int] | None  # the least and the most that a pilot was awarded


@dataclass(frozen=True, slots=True)
class BattleCard:
    id: str
    title: str
    round: int
    winner: str | None
    started: datetime
    summary: Summary | None = None

    @property
    def awaits_result(self) -> bool:
        return self.winner is not None and self.summary is None


@dataclass(frozen=True, slots=True)
class Battles:
    current: BattleCard | None
    scene: Scene | None  # of the current one
    others: list[BattleCard]


def summary_of(result: Result) -> Summary:
    points = [award.points for award in result.awards if award.points]
    spread = (min(points), max(points)) if points else None
    return Summary(result.verdict, result.line, result.prizes, spread)


def current_among(newest_first: list[BattleCard]) -> BattleCard | None:
    """The one that has just ended, until its result is confirmed; or else one to resume."""
    if newest_first and newest_first[0].awaits_result:
        return newest_first[0]
    return next((card for card in newest_first if card.winner is None), None)
