"""A pilot's life in the campaign, around the sheet that goes into battle."""

from dataclasses import dataclass
from enum import StrEnum, auto

from app.rules.pilots import Pilot


class Fate(StrEnum):
    FIT = auto()
    WOUNDED = auto()
    MISSING = auto()
    PRISONER = auto()
    DEAD = auto()


@dataclass(frozen=True, slots=True)
class Record:
    sorties: int = 0
    kills: int = 0
    captures: int = 0


NO_RECORD = Record()


@dataclass(frozen=True, slots=True)
class CampaignPilot:
    sheet: Pilot
    owner: str | None = None  # a member; none for the GM's enemies, allies and grunts
    machine: str | None = None  # in the hangar
    secret: bool = False  # the GM's alone, until it has been met
    awarded_points: int = 0
    awarded_feats: int = 0  # further feats that the player may choose
    record: Record = NO_RECORD
    fate: Fate = Fate.FIT
    notes: str = ""
    gm_notes: str = ""
    gifts: tuple[str, ...] = ()  # those of its feats that the GM gave, which use no pick
    awards: tuple[str, ...] = ()  # the ids of those it has had, so that none counts twice

    @property
    def picks(self) -> tuple[str, ...]:
        return tuple(feat for feat in self.sheet.feats if feat not in self.gifts)
