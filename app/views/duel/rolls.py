"""A blow's d20 against AC, as the battle scene shows it."""

from enum import StrEnum, auto
from typing import TypedDict

from app.locales.language import Language, Message
from app.rules.accuracy import Verdict
from app.rules.battle import Reaction
from app.rules.events import RolledBlow
from app.rules.terms import Terms
from app.table.visibility.masked_events import MaskedRolledBlow
from app.views.names import number

MOST_DICE = 4  # of a burst


class Outcome(StrEnum):
    MISS = auto()
    EVADE = auto()
    HIT = auto()
    CRITICAL = auto()


class Die(TypedDict):
    face: int
    verdict: Verdict


class Roll(TypedDict):
    dice: list[Die]
    sum: str  # what follows the dice, such as "+ 11 ≥ 15"
    verdict: str


def outcome_of(rolled: RolledBlow | MaskedRolledBlow) -> Outcome:
    if not rolled.hits:
        return Outcome.EVADE if rolled.blow.reaction is Reaction.EVADE else Outcome.MISS
    critical = any(shot.verdict is Verdict.CRITICAL for shot in rolled.shots)
    return Outcome.CRITICAL if critical else Outcome.HIT


def roll_of(rolled: RolledBlow | MaskedRolledBlow, language: Language) -> Roll:
    """A masked unit's AB or AC is a question mark."""
    shots, ab, ac = rolled.shots, _total(rolled.blow.ab), _total(rolled.blow.ac)
    face = shots[0].d20.total
    verdict = Message("hit") if rolled.hits else Message("miss")
    if len(shots) > 1:
        verdict = Message("%(hits)s/%(shots)s hit", hits=rolled.hits, shots=len(shots))
    elif face == 1 and not rolled.hits:
        verdict = Message("natural 1")
    elif shots[0].verdict is Verdict.CRITICAL:
        verdict = Message("critical")
    bonus = "+ ?" if ab is None else f"{'−' if ab < 0 else '+'} {abs(ab)}"
    sign = "vs" if ab is None or ac is None or len(shots) > 1 else "≥" if face + ab >= ac else "<"
    return Roll(
        dice=[Die(face=shot.d20.total, verdict=shot.verdict) for shot in shots[:MOST_DICE]],
        sum=f"{bonus} {sign} {'?' if ac is None else number(ac)}",
        verdict=verdict.say(language),
    )


def _total(terms: Terms | None) -> int | None:
    return None if terms is None else sum(term.value for term in terms)
