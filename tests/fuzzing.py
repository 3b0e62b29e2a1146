"""Random tests are short and always the same, unless SORTIE_FUZZ asks for that many times more."""

import os
from functools import reduce
from operator import getitem
from random import Random

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

LONGER = int(os.environ.get("SORTIE_FUZZ", "0"))

BAD_TEXTS = [
    *("", " ", "0", "-1", "1.5", "1e9", "NaN", "9" * 19, "-" + "9" * 19, "9" * 5000, "x" * 30_000),
    *("１２", "－５", "²", "٣", "\0", "a\0b", "\ud800", "😀", "a\r\nb", "\u202e", "%s %(x)s {0}"),
    *("<i>\"'", "a/b", "[]", "{}", "null", "new", "a" * 16),
]
ANY_TEXT = st.sampled_from(BAD_TEXTS) | st.text(st.characters(exclude_categories=()), max_size=6)
EDGES = st.sampled_from([-1, 0, 1, 2, 20, 100, 199, 200, 1000, 10**6, 2**63, -(2**63) - 1, 10**400])
ANY_JSON = st.recursive(
    EDGES | ANY_TEXT | st.none() | st.booleans() | st.floats(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(ANY_TEXT, inner, max_size=3),
    max_leaves=4,
)


def examples(count):
    return settings(
        max_examples=count * (LONGER or 1),
        derandomize=not LONGER,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def seeds(count):
    return range(count * (LONGER or 1))


def some(cases, count, seed):
    """All of them in a long run."""
    return cases if LONGER else Random(seed).sample(cases, min(count, len(cases)))


def places(value, place=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*place, key)
            yield from places(value[key], (*place, key))


@st.composite
def spoilt(draw, document, values=ANY_JSON):
    """A copy with one place left out, or given another value, or the value of another place."""
    copy = _copied(document)
    anywhere = st.sampled_from(list(places(copy)))
    *path, key = draw(anywhere)
    holder = reduce(getitem, path, copy)
    misplaced = anywhere.map(lambda place: _copied(reduce(getitem, place, document)))
    if draw(st.integers(0, 7)) == 7:
        del holder[key]
    else:
        holder[key] = draw(
            EDGES if type(holder[key]) is int and draw(st.booleans()) else values | misplaced
        )
    return copy


def _copied(value):
    """Unlike `deepcopy`, it leaves no two places sharing one object."""
    if isinstance(value, dict):
        return {key: _copied(each) for key, each in value.items()}
    return [_copied(each) for each in value] if isinstance(value, list) else value
