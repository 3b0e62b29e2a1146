"""The steps that a machine has bought, and what they add to its sheet."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from app.formats.sheets import LARGEST_FIGURE
from app.rules.machines import Machine


class Upgradable(StrEnum):
    """Each value is the name of a field of `Machine`."""

    HP = auto()
    EN = auto()
    ATTACK = auto()
    DEFENSE = auto()
    MOBILITY = auto()


@dataclass(frozen=True, slots=True)
class Upgrade:
    """One step. It holds its own gain, so that new prices never change what was bought."""

    stat: Upgradable
    gain: int


def steps_of(upgrades: Iterable[Upgrade], stat: Upgradable) -> int:
    return sum(each.stat is stat for each in upgrades)


def without_last(upgrades: Sequence[Upgrade], stat: Upgradable) -> tuple[Upgrade, ...]:
    last = max(index for index, each in enumerate(upgrades) if each.stat is stat)
    return (*upgrades[:last], *upgrades[last + 1 :])


def upgraded_sheet(sheet: Machine, upgrades: Sequence[Upgrade], parts: Sequence[str]) -> Machine:
    if not (upgrades or parts):
        return sheet

    def raised(figure: int, stat: Upgradable) -> int:
        gains = (each.gain for each in upgrades if each.stat is stat)
        return min(figure + sum(gains), LARGEST_FIGURE)

    return replace(
        sheet,
        hp=raised(sheet.hp, Upgradable.HP),
        en=raised(sheet.en, Upgradable.EN),
        attack=raised(sheet.attack, Upgradable.ATTACK),
        defense=raised(sheet.defense, Upgradable.DEFENSE),
        mobility=raised(sheet.mobility, Upgradable.MOBILITY),
        abilities=tuple(dict.fromkeys((*sheet.abilities, *parts))),
    )
