"""Weapons as a machine's sheet lists them (rules 5)."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from app.rules.dice import Pool
from app.rules.labels import Labels


class Effect(StrEnum):
    BEAM = "beam"
    PHYSICAL = "physical"


class Method(StrEnum):
    MELEE = "melee"
    SHOOTING = "shooting"
    AWAKENING = "awakening"


class Shape(StrEnum):
    LINE = "line"
    BLAST = "blast"
    RING = "ring"


@dataclass(frozen=True, slots=True)
class Weapon:
    name: str
    effect: Effect
    method: Method
    range: tuple[int, int]
    dice: Pool
    en: int
    ab: int = 0
    crit: int = 20
    shots: int = 1
    locks: int = 1
    labels: Labels = ()
    ammo: int | None = None
    min_mp: int | None = None

    def reaches(self, distance: int) -> bool:
        return self.range[0] <= distance <= self.range[1]


@dataclass(frozen=True, slots=True)
class AreaWeapon:
    name: str
    shape: Shape
    reach: int
    damage: int
    en: int
    range: tuple[int, int] = (0, 0)  # Only a blast is aimed at a distance.
    labels: Labels = ()
    method: Literal["area"] = "area"
    ammo: int | None = None
    min_mp: int | None = None
