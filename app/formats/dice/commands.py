"""Telling a dice command from talk, and its expression from its reason."""

import re
from dataclasses import dataclass

from app.formats.dice.expressions import (
    ATTRIBUTE,
    BARE_D,
    D20,
    EDGE,
    number,
    past_spaces,
    read_expression,
    with_edge,
)
from app.formats.dice.terms import Handful, TypedTerm
from app.formats.notation.spelling import fold, visible
from app.formats.problems import Problem, quoted
from app.locales.language import Message

MOST_DICE = 1000
MOST_REPEATS = 20

_VERB = re.compile(rf"[.。!/](gmroll|roll|rh|r)(?=$|[ ,:0-9(+-]|[^\x00-\u024f]|[×÷]|{BARE_D})")
_REPEATS = re.compile("([0-9]+) *#")
# `3号机` and `2 guards` are reasons, though they start with a number.
_NUMBERED_REASON = re.compile(rf"[0-9]++ *+(?!{BARE_D}|x *[0-9(])[^\W\d]")
_EXPRESSION = re.compile(
    rf"[( ]*+(?:[0-9]|{BARE_D}|(?:{ATTRIBUTE}) *[-+*/×÷])|\([( ]*+(?:[-+*/)]|$)"
)
_AFTER_A_D20 = re.compile("[-+*/×÷]")
_EDGE = re.compile(rf" *({EDGE})(?!\w)")
# Another roller's notation, such as `4d6dl1` or `1.5`. As a reason it would hide a wrong roll.
_UNKNOWN_NOTATION = re.compile(r"[a-z]{1,2}(?![a-z])|[.^%#(] *[0-9d]|[优優劣][势勢]")


@dataclass(frozen=True, slots=True)
class DiceCommand:
    terms: tuple[TypedTerm, ...]
    repeats: int
    hidden: bool
    reason: str


def read_dice_command(text: str) -> DiceCommand | None:
    """None for ordinary talk."""
    typed = visible(" ".join(text.split()))
    folded = fold(typed)
    verb = _VERB.match(folded)
    if verb is None:
        return None
    repeats, at = 1, past_spaces(folded, verb.end())
    if found := _REPEATS.match(folded, at):
        repeats, at = number(found[1]), past_spaces(folded, found.end())
    terms, at = _terms(folded, at)
    if not 1 <= repeats <= MOST_REPEATS:
        raise Problem(Message("A roll can be made 1 to %(most)s times.", most=MOST_REPEATS))
    if repeats * sum(term.count for term in terms if isinstance(term, Handful)) > MOST_DICE:
        raise Problem(Message("One line can roll at most %(most)s dice.", most=MOST_DICE))
    reason = typed[at:].lstrip(" ,，、:：")
    return DiceCommand(tuple(terms), repeats, verb[1] in ("rh", "gmroll"), reason)


def _terms(text: str, at: int) -> tuple[list[TypedTerm], int]:
    if _EXPRESSION.match(text, at) and not _NUMBERED_REASON.match(text, at):
        terms, at = read_expression(text, at)
    elif _AFTER_A_D20.match(text, at) or _EDGE.match(text, at):
        terms, end = read_expression(f"d20{text[at:]}", 0)
        at += end - len("d20")
    else:
        return [D20], at
    if (edge := _EDGE.match(text, at)) and terms.count(D20) == 1:  # as in `d20+5 优势`
        terms[terms.index(D20)], at = with_edge(D20, edge[1]), edge.end()
    if _UNKNOWN_NOTATION.match(text, at):
        cause = Message("%(found)s cannot be read. If it is the reason, put a space before it.")
        raise Problem(cause.fill(found=quoted(text[at:])))
    return terms, at
