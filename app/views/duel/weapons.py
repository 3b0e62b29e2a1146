"""How a weapon looks in the battle scene. A sheet cannot tell an axe from a sword; its name can."""

import re
from functools import lru_cache
from typing import NamedTuple, TypedDict

from app.locales.language import Language
from app.rules.labels import Labels, label
from app.rules.weapons import AreaWeapon, Effect, Method, Shape, Weapon
from app.views.units import UnitView


class WeaponLook(TypedDict):
    name: str
    motion: str  # a key of MELEE or RANGED in static/js/duel
    held: str | None  # a `holds-` class of machine-art.css, or None for the machine's own
    beam: bool


class _Kind(NamedTuple):
    method: Method
    motion: str
    held: str | None
    words: str = ""  # a regular expression


_SWORD = _Kind(Method.MELEE, "slash", "heat-sword", "剑|劍|刀|刃|sab(er|re)|sword|blade|knife")
_GUN = _Kind(
    Method.SHOOTING, "burst", "machine-gun", "机枪|機槍|机关|火神|防空|machine|vulcan|flak"
)
_BITS = _Kind(Method.AWAKENING, "bits", None, r"浮游|感应|\bbits?\b|funnel")
_CANNON = _Kind(Method.SHOOTING, "shell", None, "炮|砲|cannon")
_KINDS = (
    _Kind(Method.MELEE, "chop", "axe", "斧|锤|axe|hawk|hammer|mace"),
    _Kind(Method.MELEE, "thrust", "lance", "矛|戟|长枪|薙刀|lance|spear|naginata|javelin"),
    _Kind(Method.MELEE, "slash", "whip", r"鞭|whip|\brod\b"),
    _Kind(Method.MELEE, "claw", "nothing", "爪|claw|nail"),
    _Kind(Method.MELEE, "punch", "nothing", "拳|踢|臂|fist|punch|kick|manipulator"),
    _SWORD,
    _BITS,
    _Kind(Method.SHOOTING, "missiles", None, "导弹|導彈|飞弹|鱼雷|missile|torpedo"),
    _Kind(Method.SHOOTING, "lob", "nothing", "手雷|榴弹|炸弹|grenade|bomb"),
    _Kind(Method.SHOOTING, "shell", "bazooka", "火箭|bazooka|rocket"),
    _GUN,
    _CANNON,
)
_BEAM_WORDS = "光束|光线|粒子|激光|beam|particle|laser"


def weapon_look(unit: UnitView, name: str, language: Language, *, area: bool) -> WeaponLook:
    """Only the name is read of a masked unit's weapon, or of one that has left the sheet."""
    weapon = next((each for each in unit.machine.weapons if each.name == name), None)
    labels = weapon.labels if weapon else ()
    motion, held, beam = _look(name, labels, None if unit.repair else weapon, area)
    return WeaponLook(name=label(name, labels, language), motion=motion, held=held, beam=beam)


@lru_cache(maxsize=1024)
def _look(
    name: str, labels: Labels, sheet: Weapon | AreaWeapon | None, area: bool
) -> tuple[str, str | None, bool]:
    names = " ".join((name, *dict(labels).values())).casefold()
    beam = bool(re.search(_BEAM_WORDS, names))
    if area:
        return sheet.shape if isinstance(sheet, AreaWeapon) else Shape.BLAST, None, beam
    named = [kind for kind in _KINDS if re.search(kind.words, names)]
    if isinstance(sheet, Weapon):
        beam = sheet.effect is Effect.BEAM
        kind = next((each for each in named if each.method is sheet.method), _usual_kind(sheet))
    else:
        kind = named[0] if named else _CANNON
    if beam and kind.method is Method.SHOOTING:
        return "burst" if kind is _GUN else "beam", None, beam
    return kind.motion, "saber" if beam and kind is _SWORD else kind.held, beam


def _usual_kind(weapon: Weapon) -> _Kind:
    if weapon.method is Method.SHOOTING:
        return _GUN if weapon.shots > 1 else _CANNON
    return _SWORD if weapon.method is Method.MELEE else _BITS
