"""The counted results of many battles."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

from app.rules.units import Status
from app.simulator.outcomes import Ending, Playout

_Z = 1.96  # for 95%


class Share(NamedTuple):
    times: int
    of: int

    @property
    def chance(self) -> float:
        return self.times / self.of if self.of else 0

    @property
    def interval(self) -> tuple[float, float]:
        """The Wilson score interval, which stays accurate near 0 and 1."""
        if not self.of:
            return 0, 1
        middle = (self.times + _Z**2 / 2) / (self.of + _Z**2)
        half = _Z * sqrt(self.times * (1 - self.chance) + _Z**2 / 4) / (self.of + _Z**2)
        return middle - half if self.times else 0, middle + half if self.times < self.of else 1


@dataclass(frozen=True, slots=True)
class Tally:
    """Only counts, so the order in which battles are added cannot matter."""

    endings: Counter[Ending] = field(default_factory=Counter)
    decided_in: Counter[int] = field(default_factory=Counter)  # by round
    disabled: Counter[str] = field(default_factory=Counter)
    destroyed: Counter[str] = field(default_factory=Counter)
    attacks: Counter[tuple[str, str]] = field(default_factory=Counter)  # by side and weapon
    rounds: int = 0
    mopping_up: int = 0  # rounds

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.endings + other.endings,
            self.decided_in + other.decided_in,
            self.disabled + other.disabled,
            self.destroyed + other.destroyed,
            self.attacks + other.attacks,
            self.rounds + other.rounds,
            self.mopping_up + other.mopping_up,
        )

    @property
    def battles(self) -> int:
        return self.endings.total()

    @property
    def fought(self) -> bool:
        return bool(self.attacks)

    @property
    def mean_rounds(self) -> float:
        return self.rounds / self.battles

    @property
    def mean_mopping_up(self) -> float:
        """The mean number of rounds that a won battle lasted once the losers were harmless."""
        return self.mopping_up / max(1, self.decided_in.total())

    @property
    def draws(self) -> Share:
        return self.wins(None)

    def wins(self, side: str | None) -> Share:
        return self.share(sum(n for ending, n in self.endings.items() if ending.winner == side))

    @property
    def usual_endings(self) -> list[tuple[Ending, Share]]:
        """The commonest first. Ties do not depend on the order in which battles were added."""
        ranked = sorted(self.endings.items(), key=lambda each: (-each[1], str(each[0])))
        return [(ending, self.share(times)) for ending, times in ranked]

    def weapon_shares(self, side: str) -> dict[str, float]:
        """Each weapon's share of the side's attacks, the largest first. Counters do not count."""
        used = {weapon: times for (whose, weapon), times in self.attacks.items() if whose == side}
        ranked = sorted(used, key=lambda weapon: (-used[weapon], weapon))
        return {weapon: used[weapon] / sum(used.values()) for weapon in ranked}

    def share(self, times: int) -> Share:
        return Share(times, self.battles)


def tally_of(playout: Playout) -> Tally:
    units = playout.battle.units.values()
    return Tally(
        endings=Counter([playout.ending]),
        decided_in=Counter([] if playout.winner is None else [playout.rounds]),
        disabled=Counter(unit.id for unit in units if unit.status is Status.DISABLED),
        destroyed=Counter(unit.id for unit in units if unit.status is Status.DESTROYED),
        attacks=playout.attacks,
        rounds=playout.rounds,
        mopping_up=playout.mopping_up,
    )
