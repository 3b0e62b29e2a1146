"""Names and numbers as a page writes them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import count
from unicodedata import east_asian_width

from app.formats.columns import column_name
from app.formats.scenario import USUAL_SIDES
from app.locales.language import Language, Message
from app.rules.board import Cell
from app.rules.dice import Pool
from app.rules.labels import Labels, label
from app.rules.machines import Size
from app.rules.units import Status, Unit

FALLEN_NAMES = {Status.DISABLED: Message("Disabled"), Status.DESTROYED: Message("Destroyed")}
_SHIPPED_WAVES = {"Patrol": Message("Patrol"), "Ambush": Message("Ambush")}


def cell_name(cell: Cell) -> str:
    return f"{column_name(cell[0])}{cell[1] + 1}"


def cell_named(typed: str) -> Cell | None:
    plain = unicodedata.normalize("NFKC", typed).strip().upper()
    if not (match := re.fullmatch(r"([A-Z]{1,2}) ?([0-9]{1,3})", plain)):
        return None
    column = next(x for x in count() if column_name(x) == match[1])
    return column, int(match[2]) - 1


def side_name(side: str, language: Language) -> str:
    return USUAL_SIDES[side].say(language) if side in USUAL_SIDES else side


def side_named(typed: str) -> str:
    """Reads “Blue” or “蓝方” as `blue`, and likewise red. Any other name is its own id."""
    usual = {side_name(side, each).lower(): side for side in USUAL_SIDES for each in Language}
    return usual.get(typed.lower(), typed)


def wave_name(wave: str, language: Language) -> str:
    return _SHIPPED_WAVES[wave].say(language) if wave in _SHIPPED_WAVES else wave


def battle_title(title: str, labels: Labels, language: Language) -> str:
    return label(title, labels, language).strip() or Message("Untitled battle").say(language)


def unit_name(unit: Unit, language: Language) -> str:
    """A named pilot goes by that name; a grunt or a ship, by the machine's."""
    sheet = unit.pilot if goes_by_pilot(unit) else unit.machine
    return label(sheet.name, sheet.labels, language)


def goes_by_pilot(unit: Unit) -> bool:
    return unit.pilot.named and unit.machine.size is not Size.SHIP


def numbers_for(names: Mapping[str, str]) -> dict[str, int]:
    """1, 2, 3 for the keys that share a name, and nothing for the others."""
    totals, so_far = Counter(names.values()), Counter[str]()
    numbers = {}
    for key, name in names.items():
        if totals[name] > 1:
            so_far[name] += 1
            numbers[key] = so_far[name]
    return numbers


def listed(names: Iterable[str], language: Language) -> str:
    return ("、" if language is Language.ZH else ", ").join(names)


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def span(limits: tuple[int, int]) -> str:
    low, high = limits
    return str(low) if low == high else f"{low}–{high}"


def average(pool: Pool) -> str:
    return f"{(pool.count + pool.maximum) / 2:g}"


def text_width(text: str) -> int:
    """The text's width in Latin letters. A Chinese character counts as two."""
    return sum(2 if east_asian_width(sign) in "WF" else 1 for sign in text)


def percent(chance: float) -> str:
    """Never rounds to 0% or 100%, which are kept for the impossible and the certain."""
    rounded = round(chance * 100)
    if rounded == 0 and chance > 0:
        return "<1%"
    if rounded == 100 and chance < 1 - 1e-12:
        return ">99%"
    return f"{rounded}%"


def percents(chances: tuple[float, float]) -> str:
    low, high = map(percent, chances)
    if low == high:
        return low
    return f"≥{low}" if high.startswith(">") else f"{low.removesuffix('%')}–{high}"
