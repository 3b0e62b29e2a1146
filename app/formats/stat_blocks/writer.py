"""Writes a machine as a stat block. Chinese uses full-width signs, like the game's own text."""

from collections.abc import Iterable, Sequence

from app.formats.notation import words
from app.formats.notation.phrases import in_language, kind_of, lists_of, non_default_figures
from app.formats.notation.words import written
from app.formats.stat_blocks.blocks import is_detail, name_in
from app.formats.stat_blocks.lines import classify
from app.formats.stat_blocks.posts import read_post
from app.formats.text import full_width
from app.locales.language import Language
from app.rules.feats import Feat
from app.rules.machines import Machine
from app.rules.weapons import AreaWeapon, Shape, Weapon

_COLON = (": ", "：")
_COMMA = (", ", "，")
_ONE_CELL = ("1 cell", "1格")
_RANGE = ("range {}-{}", "{}~{}格")
_DAMAGE = ("damage {}", "伤害{}")
_EN = ("EN {}", "EN{}")
_EXTRAS = {
    "ab": ("AB {:+}", "AB{:+}"),
    "crit": ("crit {}", "{}CH"),
    "shots": ("{} shots", "{}连发"),
    "locks": ("{} locks", "多重锁定{}"),
    "ammo": ("ammo {}", "弹数{}"),
    "min_mp": ("min MP {}", "需要MP{}"),
}


def write_stat_block(machine: Machine, language: Language, feats: Iterable[Feat] = ()) -> str:
    """An ability that is the key of one of `feats` is written by that feat's label."""
    machine = in_language(machine, language, feats)
    colon, comma = written(_COLON, language), written(_COMMA, language)
    values = {field: _signs(str(getattr(machine, field)), language) for field in words.FIGURES}
    for field, items in lists_of(machine, language).items():
        if field != "weak_points":
            values[field] = comma.join(items) or written(words.NONE, language)
        elif items:
            values[field] = _signs(items[0], language)
    fields = [
        _signs(written(words.FIELDS[field], language), language) + colon + value
        for field, value in values.items()
    ]
    weapons = [
        weapon.name + colon + _signs(comma.join(_items(weapon, language)), language)
        for weapon in machine.weapons
    ]
    gap = [""] if language is Language.ZH else []
    return "\n".join([_title(machine.name, language), *gap, *fields, "", *weapons]).rstrip("\n")


def write_stat_blocks(
    machines: Iterable[Machine], language: Language, feats: Sequence[Feat] = ()
) -> str:
    return "\n".join(f"{write_stat_block(machine, language, feats)}\n" for machine in machines)


def _title(name: str, language: Language) -> str:
    """Adds a `Machine:` label if the bare name would not be read back as a name."""
    alone = read_post(name).lines == [(1, name)] and classify(1, name).is_prose
    if alone and name_in(name) == name and not is_detail(name) and not name.startswith(("{", "[")):
        return name
    return written(words.NAME, language) + written(_COLON, language) + name


def _items(weapon: Weapon | AreaWeapon, language: Language) -> list[str]:
    def item(pattern: words.Spellings, *figures: int) -> str:
        return written(pattern, language).format(*figures)

    kind, cost = kind_of(weapon, language), item(_EN, weapon.en)
    reach = item(_ONE_CELL if weapon.range == (1, 1) else _RANGE, *weapon.range)
    extras = [item(_EXTRAS[key], figure) for key, figure in non_default_figures(weapon).items()]
    if isinstance(weapon, AreaWeapon):
        aim = [reach] if weapon.shape is Shape.BLAST else []
        return [kind, *aim, item(_DAMAGE, weapon.damage), cost, *extras]
    return [kind, reach, str(weapon.dice), cost, *extras]


def _signs(text: str, language: Language) -> str:
    return full_width(text.upper()) if language is Language.ZH else text
