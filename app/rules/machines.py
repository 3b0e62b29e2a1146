"""A machine's sheet (rules 2.1, 2.3, 9)."""

from dataclasses import dataclass
from enum import StrEnum

from app.rules.board import Cell
from app.rules.labels import Labels
from app.rules.weapons import AreaWeapon, Weapon


class Environment(StrEnum):
    SPACE = "space"
    AIR = "air"
    GROUND = "ground"
    SURFACE = "surface"
    UNDERWATER = "underwater"


class Size(StrEnum):
    NORMAL = "normal"
    LARGE = "large"
    SHIP = "ship"


class Paint(StrEnum):
    """A machine's colours. No rule reads them."""

    WHITE = "white"
    IVORY = "ivory"
    GREY = "grey"
    BLACK = "black"
    RED = "red"
    PINK = "pink"
    ORANGE = "orange"
    GOLD = "gold"
    SAND = "sand"
    OLIVE = "olive"
    GREEN = "green"
    TEAL = "teal"
    BLUE = "blue"
    VIOLET = "violet"


SPANS = {Size.NORMAL: 1, Size.LARGE: 2, Size.SHIP: 4}


@dataclass(frozen=True, slots=True)
class Machine:
    name: str
    hp: int
    en: int
    attack: int
    defense: int
    mobility: int
    move: int
    suited: tuple[Environment, ...]
    weapons: tuple[Weapon | AreaWeapon, ...]
    half_suited: tuple[Environment, ...] = ()
    size: Size = Size.NORMAL
    shield: bool = False
    weak_points: tuple[Cell, ...] = ()
    life_support: bool = True
    labels: Labels = ()
    abilities: tuple[str, ...] = ()  # each names a feat, or is a text for the GM to apply
    silhouette: str | None = None
    picture: str | None = None
    paint: Paint | None = None

    @property
    def span(self) -> int:
        return SPANS[self.size]

    @property
    def aimed_weapons(self) -> list[Weapon]:
        return [weapon for weapon in self.weapons if isinstance(weapon, Weapon)]

    @property
    def area_weapons(self) -> list[AreaWeapon]:
        return [weapon for weapon in self.weapons if isinstance(weapon, AreaWeapon)]
