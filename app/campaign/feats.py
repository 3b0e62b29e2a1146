"""Who may take a feat (rule 1.6), and what a campaign's feats may be called."""

import unicodedata
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from itertools import count

from app.rules.feats import Feat, Prerequisites
from app.rules.pilots import Pilot

LONGEST_STEM = 95  # leaves room for a number within a name's 100 characters


def unmet(prerequisites: Prerequisites, pilot: Pilot) -> Prerequisites:
    """The prerequisites that the pilot lacks. The result is falsy if there are none."""
    return Prerequisites(
        scores=tuple(each for each in prerequisites.scores if pilot.score(each[0]) < each[1]),
        feats=tuple(name for name in prerequisites.feats if name not in pilot.feats),
    )


def depends_on(name: str, goal: str, defined: Mapping[str, Feat]) -> bool:
    """Whether a feat is the goal, or needs it through any chain of prerequisites."""
    reached, waiting = set(), [name]
    while waiting:
        if (each := waiting.pop()) not in reached:
            reached.add(each)
            waiting += defined[each].requires.feats if each in defined else ()
    return goal in reached


def name_in_use(feat: Feat, others: Iterable[Feat]) -> str | None:
    """One of its names, in any language, that a reader would take for another feat's."""
    taken = {_normalized(name) for other in others for name in _names(other)}
    return next((name for name in _names(feat) if _normalized(name) in taken), None)


def with_unused_names(feats: Iterable[Feat], others: Iterable[Feat]) -> list[Feat]:
    """The feats that a reader would not take for one of the others."""
    taken = {_normalized(name) for other in others for name in _names(other)}
    return [feat for feat in feats if taken.isdisjoint(map(_normalized, _names(feat)))]


def copy_of(feat: Feat, others: Collection[Feat]) -> Feat:
    """Copies a feat, adding the lowest number that makes its name unique."""
    stem = dict(feat.labels).get("en", feat.name)

    def numbered(number: int) -> Feat:
        labels = tuple((code, f"{text[:LONGEST_STEM]} {number}") for code, text in feat.labels)
        return replace(feat, name=f"{stem[:LONGEST_STEM]} {number}", labels=labels)

    return next(copy for copy in map(numbered, count(2)) if not name_in_use(copy, others))


def _names(feat: Feat) -> list[str]:
    return [*(text for _, text in feat.labels), feat.name]


def _normalized(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
