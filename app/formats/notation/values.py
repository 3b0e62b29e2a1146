"""Reading what stands after a machine's label, or in one of its cells."""

import re

from app.formats.notation import words
from app.formats.notation.spelling import HAN, SEPARATORS, fold, outside_brackets, squeezed
from app.formats.problems import Problem, quoted
from app.locales.language import Message
from app.rules.machines import Environment

_ENVIRONMENTS = words.meanings(words.ENVIRONMENTS)
_ABILITIES = words.meanings(words.ABILITIES)
_ENVIRONMENT = re.compile(words.any_of(*words.ENVIRONMENTS.values()))
_ABILITY = re.compile(words.any_of(*words.ABILITIES.values()))
_POINT = re.compile(r"\( *+(-?[0-9]{1,4})[ ,、;]++(-?[0-9]{1,4}) *+\)")
# `1.000` is left out: it is one to some, and a thousand to others.
_NUMBER = re.compile(
    r"([+-]?) *+([0-9]{1,12}|[0-9]{1,3}(?:[,'’ ][0-9]{3}){1,3})(?:[.,]00?)? *+(?:格|点|cells?)?"
)
_SCIENTIFIC = re.compile(r"-?[0-9](?:\.[0-9]{1,15})?e\+0[0-9]")
_CHINESE_ABILITY = words.any_of(*(each[1:2] for each in words.ABILITIES.values()))
# A space divides Chinese items, but not `learning computer` or `EXAM 系统`.
_DIVIDING_SPACE = rf"(?<={HAN}) ++{HAN}| ++{_CHINESE_ABILITY}(?!{HAN})"
_ABILITY_PIECE = re.compile(rf"{_CHINESE_ABILITY}(?= )|[^ ,、;](?:(?!{_DIVIDING_SPACE})[^,、;])*+")


def read_value(field: str, text: str) -> object:
    if field in words.FIGURES:
        return _figure(text)
    if is_none(text):
        return ()
    if field == "abilities":
        return read_abilities(text)
    return _weak_points(text) if field == "weak_points" else _environments(text)


def is_none(text: str) -> bool:
    return fold(text).strip(SEPARATORS + ".-") in ("", *words.NONE)


def number_in(text: str) -> int | None:
    folded = fold(text).strip(SEPARATORS).removesuffix(".")
    if _SCIENTIFIC.fullmatch(folded) and float(folded).is_integer():
        return int(float(folded))
    match = _NUMBER.fullmatch(folded)
    return int(match[1] + re.sub("[^0-9]", "", match[2])) if match else None


def read_abilities(text: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Those that the rules know, and the others in their own spelling."""
    known: list[str] = []
    described: list[str] = []
    for piece in _ABILITY_PIECE.finditer(outside_brackets(fold(text))):
        item = text[piece.start() : piece.end()].strip()
        if not _left_over(_ABILITY, item):
            known += [_ABILITIES[squeezed(word)] for word in _ABILITY.findall(fold(item))]
        elif re.fullmatch("“(?:[^”]|””)+”", item):
            described.append(item[1:-1].replace("””", "”"))
        elif not is_none(item):
            described.append(item)
    return tuple(sorted(set(known))), tuple(described)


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
