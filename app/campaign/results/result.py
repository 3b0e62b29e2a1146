"""What a battle leaves behind: first as the server proposes it, then as the GM confirms it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

from app.campaign.pilots.pilot import Fate
from app.rules.labels import Labels


class BattleVerdict(StrEnum):
    """For the players."""

    WON = auto()
    DRAWN = auto()
    LOST = auto()


@dataclass(frozen=True, slots=True)
class UnitResult:
    unit: str
    fell: bool = False
    shot_down_by: tuple[str, ...] = ()
    captured: bool = False  # an enemy by the players, or one of theirs by the enemy
    captured_by: tuple[str, ...] = ()
    fate: Fate = Fate.FIT
    damage: int = 0  # HP that its machine will still lack; none if it is repaired
    written_off: bool = False  # its machine leaves the hangar


@dataclass(frozen=True, slots=True)
class Earnings:
    pilot: str  # the campaign's, who need not have flown
    points: int = 0
    feats: int = 0


@dataclass(frozen=True, slots=True)
class Prize:
    """A captured machine, by the name that it had then."""

    machine: str  # in the hangar
    name: str
    labels: Labels = ()


@dataclass(frozen=True, slots=True)
class Before:
    """What a result overwrites, by id, so that it can be amended. Any other was fit, or whole."""

    fates: Mapping[str, Fate] = field(default_factory=dict)
    damage: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Result:
    side: str  # the players'
    verdict: BattleVerdict
    units: tuple[UnitResult, ...]
    awards: tuple[Earnings, ...] = ()
    line: str = ""  # for the history
    prizes: tuple[Prize, ...] = ()  # filled in as it is confirmed
    before: Before = field(default_factory=Before)  # likewise

    def as_typed(self) -> "Result":
        return replace(self, prizes=(), before=Before())

    def kills_of(self, unit: str) -> int:
        return sum(unit in each.shot_down_by for each in self.units)

    def captures_of(self, unit: str) -> int:
        return sum(unit in each.captured_by for each in self.units)
