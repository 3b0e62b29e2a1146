"""Pilots and what their attributes cost (rules 1.1, 1.4 to 1.6)."""

from dataclasses import dataclass
from enum import StrEnum, auto

from app.rules.labels import Labels

TRAINED = 5
HIGHEST = 20
STARTING_POINTS = 20
STARTING_FEATS = 2
MOST_LINES = 5  # of one pilot, for each occasion
LONGEST_LINE = 60
AWAKENING_FEATS = frozenset({"newtype", "cyber_newtype"})


class Attribute(StrEnum):
    MELEE = "melee"
    SHOOTING = "shooting"
    EVASION = "evasion"
    AWAKENING = "awakening"


class Face(StrEnum):
    """A drawn portrait, in static/art/faces.svg."""

    ROOKIE = auto()
    ACE = auto()
    VETERAN = auto()
    SCOUT = auto()
    RIVAL = auto()
    HOTHEAD = auto()
    DUELIST = auto()
    DREAMER = auto()
    RACER = auto()
    CADET = auto()
    RAIDER = auto()
    PHANTOM = auto()
    MECHANIC = auto()
    ANALYST = auto()
    COMMANDER = auto()
    CAPTAIN = auto()
    SOLDIER = auto()


class Occasion(StrEnum):
    """When a pilot says a line."""

    ATTACK = auto()
    HIT = auto()  # being hit
    EVADE = auto()
    FALL = auto()
    COUNTER = auto()
    COVER = auto()
    SUPER_STRIKE = auto()


@dataclass(frozen=True, slots=True)
class Line:
    when: Occasion
    text: str
    labels: Labels = ()


@dataclass(frozen=True, slots=True)
class Pilot:
    name: str
    melee: int = TRAINED
    shooting: int = TRAINED
    evasion: int = TRAINED
    awakening: int = TRAINED
    named: bool = True
    feats: tuple[str, ...] = ()
    labels: Labels = ()
    portrait: str | None = None  # an uploaded picture, which is shown in place of the face
    face: Face | None = None
    lines: tuple[Line, ...] = ()

    def score(self, attribute: Attribute) -> int:
        score: int = getattr(self, attribute)
        return score

    @property
    def awakened(self) -> bool:
        return not AWAKENING_FEATS.isdisjoint(self.feats)


def cost_to_raise(score: int) -> int:
    """The points that take an attribute from `score` to the next value."""
    return max(1, score // 2 - 3)


def points_spent(pilot: Pilot) -> int:
    return sum(
        cost_to_raise(score)
        for attribute in Attribute
        for score in range(TRAINED, pilot.score(attribute))
    )
