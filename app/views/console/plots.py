"""The spread of damage, as bars."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from app.odds.volleys import TargetOdds
from app.rules.units import DESTROYED_AT

BARS = 28
_SHOWN_MASS = 0.998


@dataclass(frozen=True, slots=True)
class Bar:
    """Chances, stacked by what that much damage would do."""

    survives: float
    disables: float
    destroys: float

    @property
    def height(self) -> float:
        return self.survives + self.disables + self.destroys


@dataclass(frozen=True, slots=True)
class Plot:
    bars: list[Bar]
    top: int  # the damage at the right-hand edge
    disables_at: int
    destroys_at: int

    @property
    def tallest(self) -> float:
        return max(bar.height for bar in self.bars) or 1.0


def shared_top(spreads: Sequence[TargetOdds]) -> int:
    """One scale for plots that are compared, leaving off the thinnest tail."""

    def end(odds: TargetOdds) -> int:
        masses = enumerate(accumulate(odds.spread))
        return next((n for n, mass in masses if mass >= _SHOWN_MASS), 0) * odds.step

    per_bar = max(map(end, spreads), default=0) // BARS + 1
    return per_bar * BARS


def plot_of(odds: TargetOdds, hp: int, top: int) -> Plot:
    stacks = [[0.0, 0.0, 0.0] for _ in range(BARS)]
    for n, chance in enumerate(odds.spread):
        lost = n * odds.step
        if chance and lost < top:
            stacks[lost * BARS // top][(lost >= hp) + (hp - lost <= DESTROYED_AT)] += chance
    return Plot([Bar(*stack) for stack in stacks], top, hp, hp - DESTROYED_AT)
