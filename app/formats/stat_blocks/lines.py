"""Classifies each line of a forum post as a machine's fields, a weapon, or prose."""

import re
from dataclasses import dataclass
from itertools import islice

from app.formats.notation import words
from app.formats.notation.items import EFFECT, METHOD, SHAPE, scan
from app.formats.notation.values import number_in, read_abilities, read_value
from app.formats.problems import Problem
from app.formats.text import HAN, fold, lookup_key, outside_brackets

_FIELDS = words.meanings(words.FIELDS)
_LABEL = re.compile(
    f"(?<![a-z])({words.any_of(*words.FIELDS.values())}) *+[:=]"
    f"|(?<![a-z])({words.any_of(*words.FIGURES.values())}) *+(?=[0-9])"
)
_BARE_LIST = re.compile(f"({words.any_of(*words.LISTS.values())}) ++(?=[^ :=])")
_NAME = words.any_of(words.NAME)
# Only the longer labels do without a colon, since `Machine Gunner` is a name.
NAME_LABEL = re.compile(
    rf"(?:{_NAME} *+[:=]|[【\[]{_NAME}[】\]] *+:?|(?:机体名称?|名称|machine name) ) *+(?=.)"
)
_SECTION = "(?:武器|武装|装备|属性|数据|性能|weapons?|armaments?|equipment|stats)"
_HEADING = re.compile(
    rf"\W*+(?P<sort>基本|基础|机体|选装|固定|追加|格斗|射击|map|optional|extra)? *+{_SECTION}\W*+"
    "(?:无|none)?"
)
_NO_WORDS = re.compile(r"[-=_~*+.#—━═]{2,}+")

LINE_END = re.compile("\r\r?\n|[\n\r\v\f\x85\u2028\u2029]")

_KIND = f"{EFFECT}[ ,、;-]*+{METHOD}"
_DICE = "(?<![a-z0-9/-])[0-9]*+d[0-9]++(?![a-z/])"  # unlike `MS-06D2`, or part of an address
_HALF_A_KIND = f"(?:^|[,、;]) *+(?:{EFFECT}|{METHOD}) *+(?:$|[,、;])"
_MENTION = re.compile(f"{_KIND}|{_HALF_A_KIND}|{_DICE}|^map(?![a-z])|(?<![a-z])map *+{SHAPE}")
_CAPITAL_MAP = re.compile("(?<![A-Za-z])(MAP|ＭＡＰ)(?![A-Za-z])")  # unlike `see the map`
_KIND_AS_AN_ITEM = re.compile(f"(?:^|[,、;]) *+(?:{_KIND} *+(?:$|[,、;0-9])|map *+{SHAPE} *+[0-9])")
_POWER = re.compile("(?:^|[ ,、;])(?:威力|power) *+[:=]? *+[0-9]")
_WEAPON_LABEL = re.compile("(?:武器|武装|weapons?) *+: *+")
_KINDS = {"effect", "method"}
_MOST_COLONS = 8
_MOST_ITEMS = 40
_MOST_CHARACTERS_SCANNED = 600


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
    certain: bool = False  # An uncertain line counts only in a run with a certain one.

    @property
    def is_prose(self) -> bool:
        return not self.fields and self.weapon is None


def classify(number: int, text: str) -> Line:
    name, items = name_and_items(text)
    # Before the labels, since a weapon may be called `Attack`.
    if name and is_complete_weapon(items):
        return Line(number, text, weapon=(name, items), certain=True)
    if NAME_LABEL.match(fold(text)):
        return Line(number, text)
    if fields := _fields(text):
        return Line(number, text, fields, certain=all(map(_is_certain, fields)))
    if bare := _bare_list(text):
        return Line(number, text, (bare,), certain=True)
    if is_nameless_weapon(text):
        return Line(number, text, weapon=("", text), certain=is_surely_a_weapon(text, fewest=3))
    if name and is_surely_a_weapon(items, fewest=2):
        return Line(number, text, weapon=(name, items), certain=True)
    is_aside = not outside_brackets(fold(text)).strip("_")
    if name and not is_aside and (mentions_a_weapon(items) or has_power(items)):
        return Line(number, text, weapon=(name, items))
    if is_surely_a_weapon(text, fewest=3):
        return Line(number, text, weapon=("", text), certain=True)
    return Line(number, text)


def name_and_figures(line: Line) -> tuple[Line, Line] | None:
    """The two halves of a line such as `Heron HP: 1250 EN: 90`."""
    label = _LABEL.search(outside_brackets(fold(line.text)))
    if not line.is_prose or label is None:
        return None
    name = line.text[: len(fold(line.text[: label.start()]).rstrip(" ,、;|/"))]
    rest = classify(line.number, line.text[label.start() :])
    return (Line(line.number, name), rest) if name and rest.fields and rest.certain else None


def is_heading(text: str) -> bool:
    return bool(_HEADING.fullmatch(fold(text)))


def is_divider(text: str) -> bool:
    return bool(_NO_WORDS.fullmatch(fold(text).replace(" ", "")))


def is_layout(text: str) -> bool:
    """A divider or a bare `Weapons:`. Unlike `Optional weapons:`, it says nothing of a machine."""
    heading = _HEADING.fullmatch(fold(text))
    return is_divider(text) or (heading is not None and not heading["sort"])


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
    fields = _fields_at(text, labels)
    if all(each.key in words.FIGURES and number_in(each.text) is not None for each in fields):
        return fields
    if not labels[0][1]:
        return ()
    fields = _fields_at(text, [label for label in labels if label[1]])
    first = fields[0]
    explains = first.key in words.FIGURES and not first.text[:1].isdigit()
    return () if explains and is_sentence(first.text) else fields


def _bare_list(text: str) -> Field | None:
    """`Suited space ground`, as a table's row gives it. With no colon, it must be valid."""
    label = _BARE_LIST.match(fold(text))
    if label is None:
        return None
    field = Field(_FIELDS[lookup_key(label[1])], text[: label.end(1)], text[label.end() :])
    if field.key == "abilities":
        return field if read_abilities(field.text).known else None
    return field if _is_certain(field) else None


def _fields_at(text: str, labels: list[re.Match[str]]) -> tuple[Field, ...]:
    ends = [label.start() for label in labels[1:]] + [len(text)]
    fields = []
    for label, end in zip(labels, ends, strict=True):
        word, value = label[1] or label[2], text[label.end() : end].strip()
        value = value[: len(fold(value).rstrip(" ,、;|/"))]
        spelled = text[label.start() : label.start() + len(word)]
        fields.append(Field(_FIELDS[lookup_key(word)], spelled, value))
    return tuple(fields)


def _is_certain(field: Field) -> bool:
    if field.key == "abilities":
        return "。" not in fold(field.text) or bool(read_abilities(field.text).known)
    try:
        read_value(field.key, field.text)
    except Problem:
        return False
    return True


def name_and_items(text: str) -> tuple[str, str]:
    heading = _WEAPON_LABEL.match(fold(text))
    if heading and not starts_with_item(rest := text[heading.end() :]):
        name, items = _split_at_colon(rest)
        if starts_with_item(items):
            return name, items
    return _split_at_colon(text)


def is_complete_weapon(items: str) -> bool:
    keys = _item_keys(items)
    return all(keys) and len(keys) > 2 and bool({"dice", "shape"} & set(keys))


def is_nameless_weapon(text: str) -> bool:
    """Items under no name, as when a weapon's line was broken in two."""
    keys = _weapon_only_keys(text)
    return bool(keys) and all(keys) and (len(keys) > 1 or keys[0] not in _KINDS)


def is_surely_a_weapon(items: str, fewest: int) -> bool:
    """Whether enough items are recognised to call it a weapon, even misspelt or among prose."""
    keys = _weapon_only_keys(items)
    known = [key for key in keys if key]
    mostly = len(known) >= max(fewest, len(keys) / 2) and not set(known) <= _KINDS
    return mostly or (len(known) >= fewest and bool(_KIND_AS_AN_ITEM.search(fold(items))))


def mentions_a_weapon(text: str) -> bool:
    return bool(_MENTION.search(fold(text)) or _CAPITAL_MAP.search(text))


def has_power(text: str) -> bool:
    """`威力1400`, as other games write a weapon. `威力+10` only changes one."""
    return bool(_POWER.search(fold(text)))


def starts_with_item(text: str) -> bool:
    return any(_item_keys(text)[:1])


def _split_at_colon(text: str) -> tuple[str, str]:
    """A name may hold colons, and so may an item: `Mk 2: Long: beam shooting, EN: 8`."""
    colons = [match.start() for match in islice(re.finditer(":", fold(text)), _MOST_COLONS)]
    if not colons:
        return "", ""
    # A name never includes text that could be another weapon's items.
    possible = (at for at in colons if sum(map(bool, _item_keys(text[colons[0] + 1 : at]))) < 2)
    whole = (at for at in possible if is_complete_weapon(text[at + 1 :]))
    begun = (at for at in colons if starts_with_item(text[at + 1 :]))
    colon = next(whole, None) or next(begun, colons[0])
    return text[:colon].strip(), text[colon + 1 :].strip()


def _weapon_only_keys(text: str) -> list[str | None]:
    """Leaves out ammo and MP, since a pilot's or an ability's line may give those too."""
    return [key for key in _item_keys(text) if key not in words.LIMITS]


def _item_keys(text: str) -> list[str | None]:
    return [item.key for item in islice(scan(text[:_MOST_CHARACTERS_SCANNED]), _MOST_ITEMS)]
