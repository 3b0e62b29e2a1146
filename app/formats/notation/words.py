"""The notation's vocabulary: English, then Chinese, then other spellings that are accepted."""

from collections.abc import Mapping
from typing import TypeVar

from app.formats.text import SEPARATORS, fold, lookup_key
from app.locales.language import Language
from app.rules.machines import Environment
from app.rules.weapons import Effect, Method, Shape

Meaning = TypeVar("Meaning")
Spellings = tuple[str, ...]

NAME = ("Machine", "机体", "name", "machine name", "名称", "名字", "机体名", "机体名称")
FIGURES = {
    "hp": ("HP", "HP"),
    "en": ("EN", "EN"),
    "attack": ("Attack", "攻击力", "atk", "攻击"),
    "defense": ("Defense", "防御力", "defence", "def", "防御"),
    "mobility": ("Mobility", "机动力", "mob", "机动", "机动性"),
    "move": ("Move", "移动力", "movement", "移动"),
}
LISTS = {
    "suited": ("Suited", "适应", "适应性", "适应环境", "环境适应", "地形适应", "适应地形"),
    "half_suited": ("Half suited", "半适应", "半适应性", "半适应环境", "半适应地形"),
    "abilities": ("Abilities", "特殊能力", "ability", "special abilities"),
    "weak_points": ("Weak points", "弱点", "weak point", "弱点部位"),
}
FIELDS: dict[str, Spellings] = {**FIGURES, **LISTS}
# Any weapon may have these. They are ours, and not the author's.
LIMITS = {
    "ammo": ("Ammo", "弹数", "ammunition", "弹药", "弹药数", "弹量", "载弹量", "装弹数", "残弹"),
    "min_mp": (
        *("Min MP", "需要MP", "minimum MP", "required MP", "MP required", "morale", "will"),
        *("需求MP", "所需MP", "必要MP", "最低MP", "MP需求", "MP要求"),
        *("气力", "需要气力", "必要气力", "所需气力", "气力需求", "气力要求"),
    ),
}
WEAPON_COLUMNS: dict[str, Spellings] = {
    "weapon": ("Weapon", "武器", "weapons", "weapon name", "武器名", "武器名称", "武装"),
    "kind": ("Kind", "种类", "weapon kind", "武器种类", "武器类型"),
    "range": ("Range", "射程"),
    "damage": ("Damage", "伤害", "dice", "伤害骰"),
    "cost": ("EN cost", "消耗EN", "EN消耗"),
    "ab": ("AB", "AB", "AB修正", "命中修正", "命中加值"),
    "crit": ("Crit", "CH", "critical", "暴击"),
    "shots": ("Shots", "连发", "burst"),
    "locks": ("Locks", "多重锁定", "multi-lock"),
    **LIMITS,
}
COLUMNS: dict[str, Spellings] = {"name": NAME, **FIELDS, **WEAPON_COLUMNS}

DEFAULTS = {"ab": 0, "crit": 20, "shots": 1, "locks": 1}  # Defaults, which are not written out.
NONE = ("none", "无", "-")
ENVIRONMENTS = {
    Environment.SPACE: ("space", "宇宙"),
    Environment.AIR: ("air", "空中"),
    Environment.GROUND: ("ground", "地上", "地面"),
    Environment.SURFACE: ("surface", "水上", "水面"),
    Environment.UNDERWATER: ("underwater", "水中", "水下"),
}
ABILITIES = {
    "shield": ("shield", "盾牌"),
    "large": ("large", "大型机体", "大型"),
    "ship": ("ship", "母舰"),
    "no_life_support": ("no life support", "无维生设备"),
}
EFFECTS = {Effect.BEAM: ("beam", "光束"), Effect.PHYSICAL: ("physical", "实体")}
METHODS = {
    Method.MELEE: ("melee", "格斗"),
    Method.SHOOTING: ("shooting", "射击"),
    Method.AWAKENING: ("awakening", "觉醒"),
}
SHAPES = {
    Shape.LINE: ("line", "直线"),
    Shape.RING: ("ring", "周围"),
    Shape.BLAST: ("blast", "范围"),
}


def written(spellings: Spellings, language: Language) -> str:
    return spellings[language is Language.ZH]


def is_none(text: str) -> bool:
    return fold(text).strip(SEPARATORS + ".-") in ("", *NONE)


def meanings(words: Mapping[Meaning, Spellings]) -> dict[str, Meaning]:
    """Maps each spelling's `lookup_key` to its meaning."""
    return {lookup_key(word): meaning for meaning, spellings in words.items() for word in spellings}


def any_of(*words: Spellings) -> str:
    """A pattern for folded text. The longest come first, so that none is cut short."""
    spellings = sorted({word.lower() for each in words for word in each}, key=len, reverse=True)
    return "(?:" + "|".join(word.replace(" ", "[ _-]*+") for word in spellings) + ")"
