"""Reads the value of a machine's field: a figure, environments, weak points or abilities."""

import re
from typing import NamedTuple

from app.formats.notation import words
from app.formats.problems import Problem, quoted
from app.formats.text import HAN, SEPARATORS, fold, lookup_key, outside_brackets
from app.locales.language import Message
from app.rules.machines import Environment

_MEANINGS = words.meanings(words.ABILITIES)
_WORD = words.any_of(*words.ABILITIES.values())
_CHINESE_WORD = words.any_of(*(each[1:2] for each in words.ABILITIES.values()))
# A space divides Chinese items, but not `learning computer` or `EXAM 系统`.
_DIVIDING_SPACE = rf"(?<={HAN}) ++{HAN}| ++{_CHINESE_WORD}(?!{HAN})"
_ITEM = re.compile(rf"{_CHINESE_WORD}(?= )|[^ ,、;](?:(?!{_DIVIDING_SPACE})[^,、;])*+")
_QUOTED = re.compile("“(?:[^”]|””)+”")

_NUMBERING = r"(?:[0-9]{1,2}[.)]? *+)?"
_HAS = "(?:持有?|带有?|有|装备|(?:has ++)?(?:an? ++)?)"
_REMARK = r"[(【\[「:=].*|-(?![a-z]).*|[x×*+]? *+[0-9][0-9x×* ]*+(?:格|cells)?(?:\(.*)?"
# `盾牌（伤害减半）` and `Large 2x2`, unlike `盾牌猛击` and `large-bore gun`.
_KNOWN = re.compile(
    rf"{_NUMBERING}{_HAS}[【\[「]?(?P<words>(?:{_WORD}[ .]*+)++)[】\]」]? *+(?P<remark>{_REMARK})?"
)
_DENIAL = re.compile(r"\W*+(?:无|否|没有|不是|no|none|false|0)?\W*+")

_CLOSING_BRACKETS = ")】」"
_SIGN_BETWEEN = rf"[/|。&]|\+(?![0-9])|(?<=[{_CLOSING_BRACKETS}])| (?=[0-9]{{1,2}}[.)][^0-9])"
_BETWEEN_ANY = re.compile(_SIGN_BETWEEN)
# Only after a known ability, since `可修理友军和母舰` does not make a ship.
_BETWEEN_KNOWN = re.compile(f"{_SIGN_BETWEEN}|[和与及]| and ")

_ENVIRONMENTS = words.meanings(words.ENVIRONMENTS)
_ENVIRONMENT = re.compile(words.any_of(*words.ENVIRONMENTS.values()))
_POINT = re.compile(r"\( *+(-?[0-9]{1,4})[ ,、;]++(-?[0-9]{1,4}) *+\)")
# `1.000` is refused, since it means one in some countries and a thousand in others.
_NUMBER = re.compile(
    r"([+-]?) *+([0-9]{1,12}|[0-9]{1,3}(?:[,'’ ][0-9]{3}){1,3})(?:[.,]00?)? *+(?:格|点|cells?)?"
)
_SCIENTIFIC = re.compile(r"-?[0-9](?:\.[0-9]{1,15})?e\+0[0-9]")


class Abilities(NamedTuple):
    known: tuple[str, ...] = ()
    described: tuple[str, ...] = ()  # unknown to the rules, and kept as typed
    remarks: tuple[str, ...] = ()  # on the known ones; a machine does not store these


def read_abilities(text: str) -> Abilities:
    known: set[str] = set()
    described: list[str] = []
    remarks: list[str] = []
    for match in _ITEM.finditer(outside_brackets(fold(text))):
        item = text[match.start() : match.end()].strip()
        if _QUOTED.fullmatch(item):
            described.append(item[1:-1].replace("””", "”"))
            continue
        for part in _parts(item):
            if ability := _known(part):
                known |= {
                    _MEANINGS[lookup_key(word)] for word in re.findall(_WORD, ability["words"])
                }
                remarks += [part[ability.start("remark") :]] if ability["remark"] else []
            elif not words.is_none(part):
                described.append(part)
    return Abilities(tuple(sorted(known)), tuple(described), tuple(remarks))


def _known(text: str) -> re.Match[str] | None:
    """None also for `盾牌：无`, which says that the machine lacks it."""
    match = _KNOWN.fullmatch(fold(text))
    return None if match and match["remark"] and _DENIAL.fullmatch(match["remark"]) else match


def _parts(item: str) -> list[str]:
    """Divides `盾牌/修理`, so that the known ability counts. Other items stay whole."""
    parts = _split(item, _BETWEEN_KNOWN)
    if parts and _known(parts[0]):
        return parts
    parts = _split(item, _BETWEEN_ANY)
    return parts if any(map(_known, parts)) else [item]


def _split(item: str, divider: re.Pattern[str]) -> list[str]:
    """Never within brackets, or in the explanation after a colon."""
    folded = fold(item)
    signs = zip(folded, outside_brackets(folded), strict=True)
    outline = "".join(sign if sign in _CLOSING_BRACKETS else blanked for sign, blanked in signs)
    parts, start = [], 0
    for match in divider.finditer(outline.partition(":")[0]):
        if not outline.startswith(":", match.end()):
            parts.append(item[start : match.start()].strip())
            start = match.end()
    return [part for part in (*parts, item[start:].strip()) if fold(part).strip(SEPARATORS)]


def read_value(field: str, text: str) -> object:
    if field in words.FIGURES:
        return _figure(text)
    if field == "abilities":
        return read_abilities(text)
    if words.is_none(text):
        return ()
    return _weak_points(text) if field == "weak_points" else _environments(text)


def number_in(text: str) -> int | None:
    folded = fold(text).strip(SEPARATORS).removesuffix(".")
    if _SCIENTIFIC.fullmatch(folded) and float(folded).is_integer():
        return int(float(folded))
    match = _NUMBER.fullmatch(folded)
    return int(match[1] + re.sub("[^0-9]", "", match[2])) if match else None


def _figure(text: str) -> int:
    number = number_in(text)
    if number is None:
        raise Problem(Message("must be a whole number, not %(found)s", found=quoted(text)))
    return number


def _environments(text: str) -> tuple[Environment, ...]:
    if unknown := _left_over(_ENVIRONMENT, text):
        cause = Message("%(found)s is not one of space, air, ground, surface and underwater")
        raise Problem(cause.fill(found=quoted(unknown)))
    return tuple(dict.fromkeys(_ENVIRONMENTS[word] for word in _ENVIRONMENT.findall(fold(text))))


def _weak_points(text: str) -> tuple[tuple[int, int], ...]:
    if _left_over(_POINT, text):
        cause = Message("must be points such as (0,1)(3,1), not %(found)s", found=quoted(text))
        raise Problem(cause)
    return tuple((int(x), int(y)) for x, y in _POINT.findall(fold(text)))


def _left_over(item: re.Pattern[str], text: str) -> str:
    """The first word of `text` that is not made of such items."""
    folded = fold(text)
    rest = item.sub(lambda match: " " * len(match[0]), folded)
    for word in re.finditer(f"[^{SEPARATORS}.]+", folded):
        if rest[word.start() : word.end()].strip():
            return text[word.start() : word.end()]
    return ""
