"""What one line of a post is: a machine's fields, a weapon, or prose."""

import re
from dataclasses import dataclass
from itertools import islice, pairwise

from app.formats.notation import words
from app.formats.notation.items import EFFECT, METHOD, SHAPE, scan
from app.formats.notation.spelling import HAN, fold, outside_brackets, squeezed
from app.formats.notation.values import number_in, read_abilities, read_value
from app.formats.problems import Problem

_FIELDS = words.meanings(words.FIELDS)
_LABEL = re.compile(
    f"(?<![a-z])({words.any_of(*words.FIELDS.values())}) *+[:=]"
    f"|(?<![a-z])({words.any_of(*words.FIGURES.values())}) *+(?=[0-9])"
)
_WEAPON_SIGN = re.compile(
    f"{EFFECT}[ ,、;-]*+{METHOD}|(?<![a-z0-9/-])[0-9]*+d[0-9]++(?![a-z/])|(?<![a-z])map *+{SHAPE}"
)
_MAP = re.compile("(?<![A-Za-z])(MAP|ＭＡＰ)(?![A-Za-z])")
_HEADING = re.compile("(?:武器|武装|weapons?) *+: *+")
_NAME_LABEL = re.compile(words.any_of(words.NAME))
_KINDS = {"effect", "method"}
_LONGEST_NAME = 200
_MOST_ITEMS = 40


@dataclass(frozen=True, slots=True)
class Field:
    key: str
    label: str
    text: str


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str
    fields: tuple[Field, ...] = ()
    weapon: tuple[str, str] | None = None  # its name, which may be missing, and its items
    certain: bool = False  # otherwise it counts only among lines that are

    @property
    def is_prose(self) -> bool:
        return not self.fields and self.weapon is None


def classify(number: int, text: str) -> Line:
    fields = _fields(text)
    name, items = _name_and_items(text)
    if _NAME_LABEL.fullmatch(fold(name)) and not (_is_all_items(items) and _count(items) > 3):
        return Line(number, text)
    # A weapon may be called `Attack`, but an ability may also speak of dice.
    if fields and not (_is_all_items(items) and _count(items) > 3):
        return Line(number, text, fields, certain=all(map(_is_certain, fields)))
    # Items under no name: the end of a line that was broken in two.
    if _is_all_items(text) and (_count(text) > 1 or not _KINDS & set(_keys(text))):
        return Line(number, text, weapon=("", text), certain=_count(text) > 2)
    if name and _is_mostly_items(items):
        return Line(number, text, weapon=(name, items), certain=True)
    is_aside = not outside_brackets(fold(text)).strip("_")
    if name and not is_aside and (_WEAPON_SIGN.search(fold(items)) or _MAP.search(items)):
        return Line(number, text, weapon=(name, items))
    if _is_mostly_items(text) and _count(text) > 2:
        return Line(number, text, weapon=("", text), certain=True)
    return Line(number, text)


def is_sentence(text: str) -> bool:
    folded = fold(text)
    length = len(folded.split()) + len(re.findall(HAN, folded)) // 3  # roughly, in words
    stops = folded.endswith((".", "!", "?", "…"))
    return "。" in folded or (stops and length > 3) or ("," in folded and length > 6)


def _fields(text: str) -> tuple[Field, ...]:
    labels = list(_LABEL.finditer(outside_brackets(fold(text))))
    if not labels or labels[0].start() > 0:
        return ()
    # Without a colon, `EN 8` is a label only among figures: not in `Abilities: regains EN 8`.
    fields = _cut(text, labels)
    if all(each.key in words.FIGURES and number_in(each.text) is not None for each in fields):
        return fields
    if not labels[0][1]:
        return ()
    fields = _cut(text, [label for label in labels if label[1]])
    first = fields[0]
    explains = first.key in words.FIGURES and not first.text[:1].isdigit()
    return () if explains and is_sentence(first.text) else fields


def _cut(text: str, labels: list[re.Match[str]]) -> tuple[Field, ...]:
    ends = [after.start() for _, after in pairwise(labels)] + [len(text)]
    fields = []
    for label, end in zip(labels, ends, strict=True):
        word, value = label[1] or label[2], text[label.end() : end].strip()
        value = value[: len(fold(value).rstrip(" ,、;|/"))]
        spelled = text[label.start() : label.start() + len(word)]
        fields.append(Field(_FIELDS[squeezed(word)], spelled, value))
    return tuple(fields)


def _is_certain(field: Field) -> bool:
    if field.key == "abilities":
        return "。" not in fold(field.text) or bool(read_abilities(field.text)[0])
    try:
        read_value(field.key, field.text)
    except Problem:
        return False
    return True


def _name_and_items(text: str) -> tuple[str, str]:
    """A name may hold colons, and so may an item: `Mk 2: Long: beam shooting, EN: 8`."""
    if (heading := _HEADING.match(fold(text))) and not _starts_with_item(text[heading.end() :]):
        name, items = _name_and_items(text[heading.end() :]) if heading.end() < 20 else ("", "")
        if _starts_with_item(items):
            return name, items
    folded = fold(text[:_LONGEST_NAME])
    colons = [match.start() for match in re.finditer(":", folded)]
    if not colons:
        return "", ""
    # What could be another weapon's items is never swallowed by a name.
    later = (at for at in colons if _count(text[colons[0] + 1 : at]) < 2)
    whole = (at for at in later if _is_all_items(text[at + 1 :]))
    begun = (at for at in colons if _starts_with_item(text[at + 1 :]))
    colon = next(whole, None) or next(begun, colons[0])
    return text[:colon].strip(), text[colon + 1 :].strip()


def _keys(text: str) -> list[str | None]:
    return [item.key for item in islice(scan(text), _MOST_ITEMS)]


def _count(text: str) -> int:
    return sum(key is not None for key in _keys(text))


def _is_all_items(text: str) -> bool:
    keys = _keys(text)
    return bool(keys) and all(keys)


def _starts_with_item(text: str) -> bool:
    return any(_keys(text)[:1])


def _is_mostly_items(text: str) -> bool:
    keys = _keys(text)
    known = [key for key in keys if key]
    kind_only = set(known) <= _KINDS
    return len(known) >= max(2, len(keys) / 2) and not (kind_only and len(known) < len(keys))
