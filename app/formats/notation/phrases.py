"""Writes a machine's lists and a weapon's kind, in words that the readers accept."""

from collections.abc import Iterable
from dataclasses import replace

from app.formats.notation import words
from app.formats.notation.values import Abilities, read_abilities
from app.formats.notation.words import written
from app.formats.text import fold, outside_brackets
from app.locales.language import Language
from app.rules.feats import Feat
from app.rules.labels import label
from app.rules.machines import Machine, Size
from app.rules.weapons import AreaWeapon, Weapon


def in_language(machine: Machine, language: Language, feats: Iterable[Feat] = ()) -> Machine:
    """Replaces each name in the machine with its label in this language."""
    captions = {feat.name: label(feat.name, feat.labels, language) for feat in feats}
    names = [label(weapon.name, weapon.labels, language) for weapon in machine.weapons]
    weapons = tuple(
        replace(weapon, name=name if names.count(name) == 1 else weapon.name, labels=())
        for weapon, name in zip(machine.weapons, names, strict=True)
    )
    return replace(
        machine,
        name=label(machine.name, machine.labels, language),
        labels=(),
        weapons=weapons,
        abilities=tuple(captions.get(ability, ability) for ability in machine.abilities),
    )


def lists_of(machine: Machine, language: Language) -> dict[str, list[str]]:
    has = {
        "shield": machine.shield,
        "large": machine.size is Size.LARGE,
        "ship": machine.size is Size.SHIP,
        "no_life_support": not machine.life_support,
    }
    known = [written(words.ABILITIES[ability], language) for ability in has if has[ability]]
    points = "".join(f"({x},{y})" for x, y in machine.weak_points)
    return {
        "suited": [written(words.ENVIRONMENTS[each], language) for each in machine.suited],
        "half_suited": [written(words.ENVIRONMENTS[e], language) for e in machine.half_suited],
        "abilities": known + [_as_one_item(text) for text in machine.abilities],
        "weak_points": [points] if points else [],
    }


def kind_of(weapon: Weapon | AreaWeapon, language: Language) -> str:
    chinese = language is Language.ZH
    if isinstance(weapon, AreaWeapon):
        shape = written(words.SHAPES[weapon.shape], language)
        return f"MAP{shape}{weapon.reach}格" if chinese else f"MAP {shape} {weapon.reach}"
    halves = (words.EFFECTS[weapon.effect], words.METHODS[weapon.method])
    return ("" if chinese else " ").join(written(half, language) for half in halves)


def non_default_figures(weapon: Weapon | AreaWeapon) -> dict[str, int]:
    keys = [*(words.DEFAULTS if isinstance(weapon, Weapon) else ()), *words.LIMITS]
    figures = {key: getattr(weapon, key) for key in keys}
    return {key: figure for key, figure in figures.items() if figure != words.DEFAULTS.get(key)}


def _as_one_item(text: str) -> str:
    """Quotes an ability that would otherwise be read as several, or joined to the next."""
    twice = read_abilities(f"{text}, {text}") == Abilities(described=(text, text))
    loose_signs = set(outside_brackets(fold(text))) & set(":=()【】「」")
    plain = twice and not loose_signs and not set(text) & set("“”")
    return text if plain else "“" + text.replace("”", "””") + "”"
