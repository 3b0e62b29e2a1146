"""Feats, abilities and the GM's temporary effects: one kind of modifier (rules 1.6, 1.7)."""

from dataclasses import dataclass
from enum import StrEnum, auto

from app.rules.labels import Labels, label
from app.rules.morale import Morale
from app.rules.pilots import Attribute
from app.rules.weapons import Effect, Method


class Stat(StrEnum):
    """What a modifier can change."""

    AB = auto()
    AC = auto()
    CRIT = auto()  # faces added to the critical range
    DIE = auto()  # steps up the ladder
    DAMAGE_DEALT = auto()
    DAMAGE_TAKEN = auto()
    EN_COST = auto()
    MOVE = auto()
    RANGE = auto()
    MP_HIT = auto()
    MP_MISSED = auto()
    MP_SHOT_DOWN = auto()
    MP_WAS_HIT = auto()
    MP_DODGED = auto()
    HP_PER_ROUND = auto()
    EN_PER_ROUND = auto()

    @property
    def defensive(self) -> bool:
        """Whether it applies when its unit is attacked. `When` then tests the attacker's weapon."""
        return self in (Stat.AC, Stat.DAMAGE_TAKEN, Stat.MP_WAS_HIT, Stat.MP_DODGED)


class Posture(StrEnum):
    """What the modifier's bearer is doing about an attack."""

    COUNTER = auto()
    SHIELD = auto()
    EVADE = auto()
    COVER = auto()


@dataclass(frozen=True, slots=True)
class When:
    """A modifier's conditions. Every one that is given must hold."""

    method: Method | None = None
    effect: Effect | None = None
    reaction: Posture | None = None
    mercy: bool | None = None
    joint: bool | None = None
    morale: tuple[Morale, ...] = ()
    hp_up_to: int | None = None  # percent of full HP


ALWAYS = When()


@dataclass(frozen=True, slots=True)
class Modifier:
    changes: Stat
    by: int
    percent: bool = False
    when: When = ALWAYS


@dataclass(frozen=True, slots=True)
class Prerequisites:
    scores: tuple[tuple[Attribute, int], ...] = ()
    feats: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.scores or self.feats)


NONE_NEEDED = Prerequisites()


@dataclass(frozen=True, slots=True)
class Action:
    """Makes a feat a special action, whose modifiers count only once it has been used."""

    en: int = 0
    rounds: int = 0  # how many more rounds they last, after the one in which it is used
    uses: int | None = None  # in a battle


class FeatKind(StrEnum):
    FEAT = auto()  # a pilot's
    ABILITY = auto()  # a machine's


@dataclass(frozen=True, slots=True)
class Feat:
    name: str
    text: str = ""
    kind: FeatKind = FeatKind.FEAT
    modifiers: tuple[Modifier, ...] = ()
    action: Action | None = None
    requires: Prerequisites = NONE_NEEDED
    labels: Labels = ()
    texts: Labels = ()  # `text` in each language

    def text_in(self, language: str) -> str:
        return label(self.text, self.texts, language)


@dataclass(frozen=True, slots=True)
class Influence:
    """Temporary named modifiers on a unit, from a special action or from the GM."""

    name: str
    modifiers: tuple[Modifier, ...]
    last_round: int | None = None  # none if it lasts until the GM lifts it
    labels: Labels = ()
    side_wide: bool = False  # it is the side's, so a unit that leaves the side loses it
