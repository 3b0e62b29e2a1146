"""The models that validate a battle file's machines, weapons and pilots."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Discriminator, Field, StringConstraints, Tag, model_validator

from app.formats.documents import Entry, Name, PictureId, Remark, one_line
from app.formats.problems import Problem, quoted, union_tag
from app.locales.language import Language, Message
from app.rules.dice import LADDER, Pool
from app.rules.labels import Labels
from app.rules.machines import SPANS, Environment, Machine, Paint, Size
from app.rules.morale import MOST_MP
from app.rules.pilots import HIGHEST, LONGEST_LINE, MOST_LINES, Face, Line, Occasion, Pilot
from app.rules.weapons import AreaWeapon, Effect, Method, Shape, Weapon

MOST_DICE = 1000
MOST_USES = 999
MOST_ABILITIES = 50
LARGEST_FIGURE = 1_000_000

Figure = Annotated[int, Field(ge=0, le=LARGEST_FIGURE)]
PositiveFigure = Annotated[int, Field(ge=1, le=LARGEST_FIGURE)]
Distance = Annotated[int, Field(ge=0, le=1000)]
Count = Annotated[int, Field(ge=1, le=100)]
Uses = Annotated[int, Field(ge=1, le=MOST_USES)]
Mp = Annotated[int, Field(ge=0, le=MOST_MP)]
Score = Annotated[int, Field(ge=0, le=HIGHEST)]
LineText = Annotated[str, StringConstraints(max_length=LONGEST_LINE), AfterValidator(one_line)]


def _pool(text: str) -> Pool:
    # The game's own text writes dice in full-width signs.
    half_width = unicodedata.normalize("NFKC", text)
    match = re.fullmatch(r"\s*(\d{1,9})\s*[dD]\s*(\d{1,9})\s*", half_width)
    if not match:
        raise Problem(Message("must be dice such as 35d10, not %(found)s", found=quoted(text)))
    pool = Pool(int(match[1]), int(match[2]))
    if pool.sides not in LADDER:
        ladder = ", ".join(f"d{sides}" for sides in LADDER)
        raise Problem(
            Message("d%(sides)s is off the ladder %(ladder)s", sides=pool.sides, ladder=ladder)
        )
    if not 1 <= pool.count <= MOST_DICE:
        raise Problem(Message("must be from 1 to %(most)s dice", most=MOST_DICE))
    return pool


def _nearest_first(limits: tuple[int, int]) -> tuple[int, int]:
    if limits[0] > limits[1]:
        raise Problem(Message("the shorter distance comes first"))
    return limits


Range = Annotated[tuple[Distance, Distance], AfterValidator(_nearest_first)]
DiceText = Annotated[str, AfterValidator(lambda text: str(_pool(text)))]


def labels_of(texts: Mapping[Language, str]) -> Labels:
    return tuple((language.value, text) for language, text in texts.items())


class Labelled(Entry):
    labels: dict[Language, Name] = Field(default_factory=dict)

    @property
    def label_pairs(self) -> Labels:
        return labels_of(self.labels)


class WeaponEntry(Labelled):
    name: Name
    effect: Effect
    method: Method
    range: Range
    dice: DiceText
    en: Figure
    ab: Annotated[int, Field(ge=-1000, le=1000)] = 0
    crit: Annotated[int, Field(ge=1, le=20)] = 20
    shots: Count = 1
    locks: Count = 1
    ammo: Uses | None = None
    min_mp: Mp | None = None

    def weapon(self) -> Weapon:
        return Weapon(**{**dict(self), "dice": _pool(self.dice), "labels": self.label_pairs})


class AreaWeaponEntry(Labelled):
    name: Name
    method: Literal["area"]
    shape: Shape
    reach: Distance
    damage: Figure
    en: Figure
    range: Range | None = None
    ammo: Uses | None = None
    min_mp: Mp | None = None

    @model_validator(mode="after")
    def _only_a_blast_has_a_range(self) -> Self:
        if self.shape is Shape.BLAST and self.range is None:
            raise Problem(Message("a blast needs a range"), ["range"])
        if self.shape is not Shape.BLAST and self.range is not None:
            raise Problem(Message("only a blast has a range"), ["range"])
        return self

    def weapon(self) -> AreaWeapon:
        fields = {**dict(self), "range": self.range or (0, 0), "labels": self.label_pairs}
        return AreaWeapon(**fields)


def _kind_of_weapon(entry: object) -> str:
    is_area = isinstance(entry, dict) and entry.get("method") == "area"
    return union_tag("area" if is_area else "aimed")


AnyWeaponEntry = Annotated[
    Annotated[WeaponEntry, Tag(union_tag("aimed"))]
    | Annotated[AreaWeaponEntry, Tag(union_tag("area"))],
    Discriminator(_kind_of_weapon),
]


class MachineEntry(Labelled):
    name: Name
    hp: PositiveFigure
    en: Figure
    attack: Figure
    defense: PositiveFigure
    mobility: Figure
    move: Distance
    suited: tuple[Environment, ...]
    weapons: Annotated[list[AnyWeaponEntry], Field(max_length=50)]
    half_suited: tuple[Environment, ...] = ()
    size: Size = Size.NORMAL
    shield: bool = False
    weak_points: tuple[tuple[int, int], ...] = ()
    life_support: bool = True
    abilities: Annotated[tuple[Remark, ...], Field(max_length=MOST_ABILITIES)] = ()
    silhouette: Name | None = None
    paint: Paint | None = None
    picture: PictureId | None = None

    @model_validator(mode="after")
    def _check_weapon_names_and_weak_points(self) -> Self:
        names = [weapon.name for weapon in self.weapons]
        for index, name in enumerate(names):
            if name in names[:index]:
                cause = Message("another weapon is also named %(name)s", name=quoted(name))
                raise Problem(cause, ["weapons", index, "name"])
        span = SPANS[self.size]
        for index, point in enumerate(self.weak_points):
            if not all(0 <= offset < span for offset in point):
                cause = Message("this is outside the %(span)s×%(span)s hull", span=span)
                raise Problem(cause, ["weak_points", index])
        return self

    def machine(self) -> Machine:
        weapons = tuple(entry.weapon() for entry in self.weapons)
        return Machine(**{**dict(self), "weapons": weapons, "labels": self.label_pairs})


class LineEntry(Entry):
    when: Occasion
    text: LineText
    labels: dict[Language, LineText] = Field(default_factory=dict)

    def line(self) -> Line:
        return Line(self.when, self.text, labels_of(self.labels))


class PilotEntry(Labelled):
    name: Name
    melee: Score
    shooting: Score
    evasion: Score
    awakening: Score
    named: bool = True
    feats: Annotated[tuple[Name, ...], Field(max_length=100)] = ()
    portrait: PictureId | None = None
    face: Face | None = None
    lines: Annotated[tuple[LineEntry, ...], Field(max_length=MOST_LINES * len(Occasion))] = ()

    @model_validator(mode="after")
    def _check_lines_for_each_occasion(self) -> Self:
        occasions = [line.when for line in self.lines]
        for index, when in enumerate(occasions):
            if occasions[:index].count(when) == MOST_LINES:
                cause = Message("at most %(most)s lines for one occasion", most=MOST_LINES)
                raise Problem(cause, ["lines", index])
        return self

    def pilot(self) -> Pilot:
        lines = tuple(entry.line() for entry in self.lines)
        return Pilot(**{**dict(self), "labels": self.label_pairs, "lines": lines})
