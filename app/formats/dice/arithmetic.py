"""Working out an expression's bounds, so that one which could fail is refused before it rolls."""

from collections.abc import Iterable
from operator import add, floordiv, mul, sub
from typing import NamedTuple

from app.formats.dice.terms import Sign
from app.formats.problems import Problem
from app.locales.language import Message

LARGEST = 10**12
TOO_LARGE = Message("A number in this roll is too large.")

_NEGATION = "negation"
_OPERATIONS = {"+": add, "-": sub, "*": mul, "/": floordiv, _NEGATION: sub}
_BINDING = {"(": 0, "+": 1, "-": 1, "*": 2, "/": 2, _NEGATION: 3}


class Bounds(NamedTuple):
    least: int
    most: int


def work_out(expression: Iterable[Sign | Bounds]) -> Bounds:
    """The shunting-yard algorithm. The expression must be well formed."""
    values: list[Bounds] = []
    signs: list[str] = []

    def apply_down_to(binding: int) -> None:
        while signs and _BINDING[signs[-1]] >= binding:
            right, left = values.pop(), values.pop()
            values.append(_combined(left, signs.pop(), right))

    after_a_value = False
    for item in expression:
        if isinstance(item, Bounds):
            values.append(item)
        elif item == "(":
            signs.append(item)
        elif item == ")":
            apply_down_to(1)
            signs.pop()
        elif after_a_value:
            apply_down_to(_BINDING[item])
            signs.append(item)
        elif item == "-":
            values.append(Bounds(0, 0))
            signs.append(_NEGATION)
        after_a_value = isinstance(item, Bounds) or item == ")"
    apply_down_to(1)
    return values[0]


def _combined(left: Bounds, sign: str, right: Bounds) -> Bounds:
    if sign == "/" and right == (0, 0):
        raise Problem(Message("This roll divides by zero."))
    if sign == "/" and right.least <= 0 <= right.most:
        raise Problem(Message("This roll could divide by zero."))
    corners = [_OPERATIONS[sign](one, other) for one in left for other in right]
    if max(map(abs, corners)) > LARGEST:
        raise Problem(TOO_LARGE)
    return Bounds(min(corners), max(corners))
