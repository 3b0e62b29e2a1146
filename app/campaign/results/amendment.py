"""Replaces one result with another. Only the difference is applied, so later changes stay."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import TypeVar

from app.campaign.hangar import HangarMachine, Standing
from app.campaign.pilots.pilot import NO_RECORD, CampaignPilot, Fate, ServiceRecord, budget_left
from app.campaign.pilots.roster import Roster
from app.campaign.results.effects import ResultEffects
from app.rules.machines import Machine
from app.rules.pilots import Pilot

Figure = TypeVar("Figure", int, bool, Fate, Standing)


class ConflictKind(StrEnum):
    SPENT = auto()
    FATE_CHANGED = auto()
    DAMAGE_CHANGED = auto()
    PILOT_FLEW = auto()
    MACHINE_FLEW = auto()
    BOARDED = auto()


@dataclass(frozen=True, slots=True)
class Conflict:
    kind: ConflictKind
    key: str  # of the pilot or the machine
    sheet: Pilot | Machine


class AmendmentConflict(Exception):
    """The amendment would undo something that has been done since."""

    def __init__(self, obstacles: Sequence[Conflict]) -> None:
        super().__init__()
        self.obstacles = obstacles


@dataclass(frozen=True, slots=True)
class Amendment:
    """Each method returns a pilot or a machine as amended, and records any conflicts."""

    old: ResultEffects
    new: ResultEffects
    roster: Roster
    flew_since: Callable[[str], bool]  # of a pilot's or a machine's id
    obstacles: list[Conflict] = field(default_factory=list)

    def pilot(self, key: str, now: CampaignPilot) -> CampaignPilot:
        fate = self.old.result.before.fates.get(key, Fate.FIT)
        secret = now.secret or (now.owner is None and self._was_secret(key))
        blank = replace(
            now, awarded_points=0, awarded_feats=0, record=NO_RECORD, fate=fate, secret=secret
        )
        old, new = self.old.pilot_after(key, blank), self.new.pilot_after(key, blank)
        after = replace(
            now,
            awarded_points=_shifted(now.awarded_points, old.awarded_points, new.awarded_points),
            awarded_feats=_shifted(now.awarded_feats, old.awarded_feats, new.awarded_feats),
            record=ServiceRecord(
                _shifted(now.record.sorties, old.record.sorties, new.record.sorties),
                _shifted(now.record.kills, old.record.kills, new.record.kills),
                _shifted(now.record.captures, old.record.captures, new.record.captures),
            ),
            fate=_replaced(now.fate, old.fate, new.fate),
            secret=_replaced(now.secret, old.secret, new.secret),
        )
        if after.secret and not now.secret and self.flew_since(key):
            after = replace(after, secret=False)
        had, has = (budget_left(each, self.roster.starting) for each in (now, after))
        if now.owner and (has.points < min(0, had.points) or has.feats < min(0, had.feats)):
            self._add_conflict(ConflictKind.SPENT, key, now.sheet)
        if after.fate is not now.fate:
            if self.flew_since(key):
                self._add_conflict(ConflictKind.PILOT_FLEW, key, now.sheet)
            elif now.fate is not old.fate:
                self._add_conflict(ConflictKind.FATE_CHANGED, key, now.sheet)
        return after

    def machine(self, key: str, now: HangarMachine) -> HangarMachine:
        blank = replace(now, damage=self.old.result.before.damage.get(key, 0))
        if now.standing is Standing.MET and self._was_secret(key):
            blank = replace(blank, standing=Standing.SECRET)
        old, new = self.old.machine_after(key, blank), self.new.machine_after(key, blank)
        if self.new.writes_off(key) and not self.old.writes_off(key) and self.flew_since(key):
            self._add_conflict(ConflictKind.MACHINE_FLEW, key, now.sheet)
        standing = _replaced(now.standing, old.standing, new.standing)
        if (now.standing, standing) == (Standing.MET, Standing.SECRET) and self.flew_since(key):
            standing = Standing.MET
        return replace(self.damaged(key, now, old.damage, new.damage), standing=standing)

    def damaged(self, key: str, now: HangarMachine, old: int, new: int) -> HangarMachine:
        damage = min(_replaced(now.damage, old, new), now.upgraded.hp - 1)
        if damage != now.damage:
            if self.flew_since(key):
                self._add_conflict(ConflictKind.MACHINE_FLEW, key, now.sheet)
            elif now.damage != old:
                self._add_conflict(ConflictKind.DAMAGE_CHANGED, key, now.sheet)
        return replace(now, damage=damage)

    def check_giving_back(self, key: str, prize: HangarMachine) -> None:
        if self.flew_since(key):
            self._add_conflict(ConflictKind.MACHINE_FLEW, key, prize.sheet)
        elif any(pilot.machine == key for pilot in self.roster.pilots.values()):
            self._add_conflict(ConflictKind.BOARDED, key, prize.sheet)

    def _was_secret(self, key: str) -> bool:
        return key in self.old.result.before.secret

    def _add_conflict(self, kind: ConflictKind, key: str, sheet: Pilot | Machine) -> None:
        """A deleted pilot or machine causes no conflict."""
        conflict = Conflict(kind, key, sheet)
        present = key in self.roster.pilots or key in self.roster.machines
        if present and conflict not in self.obstacles:
            self.obstacles.append(conflict)


def _shifted(now: int, old: int, new: int) -> int:
    return now if old == new else max(0, now + new - old)


def _replaced(now: Figure, old: Figure, new: Figure) -> Figure:
    return now if old == new else new
