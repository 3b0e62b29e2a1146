"""A figure is a list of named terms, so that the log can explain it without knowing any rule."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Term:
    name: str
    value: int
    made_of: tuple[int, ...] = ()  # the figures behind it, where it is not a plain one


Terms = tuple[Term, ...]


def total(terms: Iterable[Term]) -> int:
    return sum(term.value for term in terms)


def that_count(terms: Iterable[Term]) -> Terms:
    return tuple(term for term in terms if term.value)
