"""Reads a weapon's items, such as `实体射击`, `2~4格` and `EN 8`, in any order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from app.formats.notation import words
from app.formats.problems import Problem, quoted
from app.formats.text import SEPARATORS, fold
from app.locales.language import Message

Items = dict[str, object]

_IS = " *+[:=]? *+"
_N = "([0-9]{1,9}+)(?![0-9]|[.][0-9])"
_SIGNED = "([+-]? *+[0-9]{1,9}+)(?![0-9]|[.][0-9])"
# In `EN8,100D10` the comma divides items, and in `伤害1,200` thousands.
_THOUSANDS = "(?:,[0-9]{3})++(?![0-9a-z格连发弹气~至到-]| *+(?:cell|shot|lock|ammo))"
_AMOUNT = f"([0-9]{{1,3}}{_THOUSANDS}|[0-9]{{1,9}}+)(?![0-9]|[.][0-9])"
_CELLS = "(?: *+(?:格|cells?))"
_SPAN = f"{_N}{_CELLS}? *+(?:[~-]++|至|到|to) *+{_N}{_CELLS}?"
_RANGE = f"(?:range|射程){_IS}"
_DAMAGE = f"(?:damage|dmg|伤害){_IS}"
_WEAPON = "(?:武器)?"
_AMMO = words.any_of(words.LIMITS["ammo"])
_FULL_LOAD = (
    r"(?P<full>[0-9]{1,9}+)/(?P=full)(?= *+(?:$|[,、;。]))"  # `4/4`, as video games show it
)
_LOAD = f"(?:{_FULL_LOAD}|[x×*]? *+{_N}(?: *+发)?|∞|无限制?|unlimited)"
_NEEDS = "(?:需要|需求|要求|所需|必要|最低|需|min(?:imum|[.])?|needs?|requires?) *+"
_MP = "(?:mp|气力|情绪值?|morale|will)"
_AT_LEAST = " *+(?:>=|≥|≧) *+"
_OR_MORE = r"(?: *+以上|\+(?! *+[0-9]))"
# A bare `MP120` could be a cost, so it is not read.
_MIN_MP = (
    f"(?:{_NEEDS}{_MP}|{words.any_of(words.LIMITS['min_mp'])})(?:{_AT_LEAST}|{_IS}){_N}{_OR_MORE}?"
    f"|{_MP}(?:{_AT_LEAST}{_N}|{_IS}{_N}{_OR_MORE})|{_NEEDS}{_N} *+{_MP}|{_N} *+气力"
)
EFFECT = words.any_of(*words.EFFECTS.values())
METHOD = words.any_of(*words.METHODS.values())
SHAPE = words.any_of(*words.SHAPES.values())

_WORDS = {
    **words.meanings(words.EFFECTS),
    **words.meanings(words.METHODS),
    **words.meanings(words.SHAPES),
}
# The first that fits is taken.
_PATTERNS = [
    (key, re.compile(f"(?:{pattern})(?!(?<=[a-z])[a-z])"))
    for key, pattern in [
        ("effect", f"({EFFECT}){_WEAPON}(?:-(?={METHOD}))?"),
        ("method", f"({METHOD}){_WEAPON}"),
        ("shape", f"map{_WEAPON}[ ,、;:]*+({SHAPE}){_IS}{_N}{_CELLS}?"),
        ("dice", f"(?:{_DAMAGE})?{_N} *+d *+{_N}"),
        ("damage", f"{_DAMAGE}{_AMOUNT}|{_AMOUNT} *+(?:damage|伤害)"),
        ("range", f"(?:{_RANGE})?{_SPAN}|{_RANGE}{_N}{_CELLS}?|{_N}{_CELLS}"),
        ("en", f"(?:消耗 *+en|en *+(?:消耗|cost)?){_IS}{_AMOUNT}|{_AMOUNT} *+en"),
        ("ab", f"ab{_IS}{_SIGNED}|{_SIGNED} *+ab"),
        ("crit", f"(?:ch|crit(?:ical)?|暴击){_IS}{_N}|{_N} *+(?:ch|crit)"),
        ("shots", f"(?:连发|shots?){_IS}{_N}|{_N} *+(?:连发|shots?)"),
        ("locks", f"(?:多重锁定|locks?){_IS}{_N}|{_N} *+(?:多重锁定|locks?)"),
        ("ammo", f"{_AMMO}{_IS}{_LOAD}|{_N} *+发?{_AMMO}"),
        ("min_mp", _MIN_MP),
    ]
]
_GAP = re.compile(f"(?:[{SEPARATORS}]|[.](?![0-9]))*+")
_WORD = re.compile(f"[^{SEPARATORS}]*+")
_PIECE = re.compile("[^,、;。]*+")
_BRACKETS_AS_SPACES = str.maketrans("()（）", "    ")
_LONGEST_ITEM = 20


@dataclass(frozen=True, slots=True)
class Item:
    key: str | None  # none for a word that cannot be read
    figures: tuple[str, ...]
    start: int
    end: int


def scan(text: str) -> Iterator[Item]:
    folded = fold(text)
    at = _past(_GAP, folded, 0)
    while at < len(folded):
        item = _item_at(folded, at)
        yield item
        at = _past(_GAP, folded, item.end)


def read_items(text: str) -> Items:
    """The result has the keys of a weapon in a battle file."""
    items: Items = {}
    for item in scan(text.translate(_BRACKETS_AS_SPACES)):
        if item.key is None:
            raise Problem(Message("%(found)s cannot be read", found=_quoted_in_context(text, item)))
        if item.key in items:
            found = quoted(text[item.start : item.end])
            raise Problem(Message("%(found)s repeats an item that is already given", found=found))
        items |= _meaning(item.key, item.figures)
    return items


def _item_at(folded: str, at: int) -> Item:
    for key, pattern in _PATTERNS:
        if match := pattern.match(folded, at):
            return Item(key, tuple(filter(None, match.groups())), at, match.end())
    return Item(None, (), at, _past(_WORD, folded, at))


def _meaning(key: str, figures: tuple[str, ...]) -> Items:
    numbers = [int(re.sub("[ ,]", "", each)) for each in figures if each not in _WORDS]
    match key:
        case "effect" | "method":
            return {key: _WORDS[figures[0]]}
        case "shape":
            return {key: _WORDS[figures[0]], "reach": numbers[0]}
        case "dice":
            return {key: "{}d{}".format(*numbers)}
        case "range":
            return {key: (1, *numbers)[-2:]}
        case _:
            return {key: numbers[0] if numbers else None}  # Unlimited ammo has no number.


def _quoted_in_context(text: str, item: Item) -> str:
    """Quotes the text between the commas around an item, which its writer meant as one."""
    folded = fold(text)
    start = item.start - _past(_PIECE, folded[: item.start][::-1], 0)
    end = _past(_PIECE, folded, item.start)
    divided_by_spaces = end - start > _LONGEST_ITEM
    return quoted(text[item.start : item.end] if divided_by_spaces else text[start:end].strip())


def _past(pattern: re.Pattern[str], folded: str, at: int) -> int:
    match = pattern.match(folded, at)
    return match.end() if match else at
