"""The dice of a campaign, as far as one member may see them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from datetime import datetime

from app.odds.fairness import FaceCounts, Luck
from app.rules.dice import D20, Roll
from app.table.events import Assigned
from app.table.moment import LoggedStep, Moment
from app.table.viewer import Viewer
from app.views.log import log_for
from app.views.people import People, Person
from app.views.units import cast_of

Face = tuple[str | None, int]  # whose d20 it was, or none for the GM's units, and what it showed

UNDONE_ON_A_PAGE = 100


@dataclass(frozen=True, slots=True)
class UndoneRoll:
    time: datetime
    unit: str  # its name
    player: str | None
    roll: Roll


@dataclass(frozen=True, slots=True)
class BattleDice:
    d20s: list[Face]
    undone: list[UndoneRoll]


@dataclass(frozen=True, slots=True)
class UndoneIn:
    battle: str
    title: str
    rolls: list[UndoneRoll]


@dataclass(frozen=True, slots=True)
class DicePlot:
    person: Person | None  # none for the whole table
    faces: FaceCounts
    luck: Luck


@dataclass(frozen=True, slots=True)
class DiceRecord:
    table: DicePlot
    members: list[DicePlot]
    undone: list[UndoneIn]
    has_earlier: bool = False  # undone rolls, on a later page


def battle_dice(
    steps: Iterable[LoggedStep], first_owners: Mapping[str, str], newest: Moment, viewer: Viewer
) -> BattleDice:
    """A roll is that of whoever played the unit then, whatever command set it off."""
    owners: dict[str, str | None] = dict(first_owners)
    cast, dice = cast_of(newest, viewer, People()), BattleDice([], [])
    for step in steps:
        owners |= {each.unit: each.owner for each in step.events if isinstance(each, Assigned)}
        for roll in _rolls_in(log_for([step], newest, viewer)[0].events):
            player = owners.get(roll.unit)
            if roll.sides == D20.sides:
                dice.d20s.extend((player, face) for face in roll.faces)
            if step.undone:
                dice.undone.append(UndoneRoll(step.time, cast[roll.unit].name, player, roll))
    return dice


def record_of(d20s: Iterable[Face], undone: list[UndoneIn], people: People) -> DiceRecord:
    faces: dict[str, list[int]] = {key: [] for key, each in people.items() if each.can_own}
    for member, face in d20s:
        faces.setdefault(member or people.gm.id, []).append(face)

    def plot(person: Person | None, rolled: Iterable[int]) -> DicePlot:
        counts = FaceCounts.of(rolled)
        return DicePlot(person, counts, counts.luck(among=len(faces) + 1))

    return DiceRecord(
        table=plot(None, (face for own in faces.values() for face in own)),
        members=[
            plot(people[key], faces[key]) for key in sorted(faces, key=lambda key: not faces[key])
        ],
        undone=undone,
    )


def on_page(record: DiceRecord, page: int) -> DiceRecord:
    """With only that page of its undone rolls. The first has the newest."""
    newest_first = [(each, roll) for each in record.undone for roll in reversed(each.rolls)]
    end = page * UNDONE_ON_A_PAGE
    shown: dict[str, UndoneIn] = {}
    for each, roll in newest_first[end - UNDONE_ON_A_PAGE : end]:
        shown.setdefault(each.battle, replace(each, rolls=[])).rolls.insert(0, roll)
    return replace(record, undone=list(shown.values()), has_earlier=len(newest_first) > end)


def _rolls_in(value: object) -> Iterator[Roll]:
    if isinstance(value, Roll):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from _rolls_in(item)
    elif is_dataclass(value):
        for each in fields(value):
            yield from _rolls_in(getattr(value, each.name))
