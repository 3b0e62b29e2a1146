"""Units as one member sees them on a page."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain, count
from types import MappingProxyType
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from app.formats.stances import Tactic
from app.rules.board import Board, Cell, Direction
from app.rules.footing import Footing, environment_of, footing_of
from app.rules.machines import Environment, Machine, Paint, Size
from app.rules.morale import Morale, morale
from app.rules.pilots import Pilot
from app.rules.units import Status, Unit
from app.table.table import StandingOrders
from app.table.visibility.masks import DamageLevel, MaskedUnit
from app.table.visibility.state import VisibleState
from app.views.names import goes_by_pilot, numbers_for, side_name, unit_name
from app.views.people import People, Person
from app.views.portraits import UNKNOWN, Portrait, portrait_of
from app.views.silhouettes import paint_of, silhouette_of

LIVERIES = 4
_OWN_COLOURS = {"blue": 0, "red": 1}


@dataclass(frozen=True, slots=True)
class Side:
    id: str
    name: str
    livery: int  # its colour and the shape of its bases, the same for everyone at the table


_NO_SIDE = Side("", "", -1)


class UnitView(Struct, frozen=True):
    """Not a dataclass, since every push copies and compares dozens of these."""

    id: str
    index: int
    name: str
    number: int | None
    goes_by_pilot: bool
    side: Side
    machine: Machine
    pilot: Pilot
    silhouette: str
    paint: Paint
    at: Cell | None
    facing: Direction
    weak_points: tuple[Cell, ...]  # as it faces
    hp: int
    en: int
    mp: int | None
    status: Status
    morale: Morale
    footing: Footing | None
    environment: Environment | None
    aboard: str | None
    passengers: int
    finished: bool
    in_acting_run: bool  # in the acting group, or passed over in the middle of it
    hidden: bool
    owner: Person | None
    lender: Person | None
    mine: bool
    masked: bool
    repair: DamageLevel | None  # set when its sheets and figures are placeholders
    orders: StandingOrders | None  # None unless the viewer commands it
    tactic: Tactic | None  # likewise
    on_autopilot: bool

    @property
    def can_turn(self) -> bool:
        """Whether its facing changes anything."""
        return self.machine.size is Size.SHIP or (self.machine.span > 1 and bool(self.weak_points))

    @property
    def fallen(self) -> bool:
        return self.status not in (Status.ACTIVE, Status.DOCKED)

    @property
    def got_away(self) -> bool:
        return self.status is Status.RETREATED

    @property
    def lost(self) -> bool:
        """Whether it is drawn in grey."""
        return self.fallen and not self.got_away

    @property
    def portrait(self) -> Portrait:
        return UNKNOWN if self.repair else portrait_of(self.pilot)


class UnitViews(dict[str, UnitView]):
    """Views by unit id."""

    # The inputs of these views, so that the next step can reuse the unchanged ones.
    inputs: object = None
    units: Mapping[str, Unit] = MappingProxyType({})

    def __missing__(self, unit_id: str) -> UnitView:
        """A placeholder, since the GM's log still names a unit whose addition was undone."""
        return replace(next(iter(self.values())), id=unit_id, name=unit_id, side=_NO_SIDE)

    def of(self, ids: Iterable[str]) -> list[UnitView]:
        return [self[unit_id] for unit_id in ids]

    def among(self, ids: Iterable[str]) -> list[UnitView]:
        """Like `of`, but in this mapping's order, without repeats or unknown ids."""
        wanted = set(ids)
        return [unit for key, unit in self.items() if key in wanted]

    @property
    def own(self) -> list[UnitView]:
        return [unit for unit in self.values() if unit.mine]

    def by_side(self) -> dict[Side, list[UnitView]]:
        sides: dict[Side, list[UnitView]] = {}
        for unit in self.values():
            sides.setdefault(unit.side, []).append(unit)
        return sides


def unit_views(state: VisibleState, people: People, earlier: UnitViews | None = None) -> UnitViews:
    """Passing an earlier result only saves time: the views of unchanged units are reused."""
    battle, units = state.battle, state.battle.everyone
    places = sorted(battle.order.index(unit) for unit in state.acting_group)
    run = set(battle.order[places[0] : places[-1] + 1] if places else ())
    line_up = [
        (each.id, each.side, each.machine, each.pilot, each.aboard) for each in units.values()
    ]
    inputs = state.viewer, people, state.table, battle.board, len(battle.hidden), line_up
    if earlier is not None and earlier.inputs == inputs:
        views = UnitViews(earlier)
        for key, unit in units.items():
            if unit is not earlier.units[key] or views[key].in_acting_run != (key in run):
                views[key] = replace(views[key], **_play_fields(battle.board, unit, key in run))
    else:
        views = _new_views(state, people, run)
    views.inputs, views.units = inputs, units
    return views


def with_own_units(shared: UnitViews, state: VisibleState, people: People) -> UnitViews:
    """A player's views, made from those of their `shared_viewer`."""
    views = UnitViews(shared)
    own = [key for key, owner in state.table.owners.items() if owner == state.viewer.member]
    for key in (*own, *state.table.lenders):
        views[key] = replace(views[key], **_personal_fields(state, people, key))
    return views


def _new_views(state: VisibleState, people: People, run: set[str]) -> UnitViews:
    battle, table, viewer = state.battle, state.table, state.viewer
    # Hidden units come last and are numbered apart, so that no number or colour hints at them.
    units, hidden = battle.everyone, battle.hidden
    names = {key: unit_name(unit, viewer.language) for key, unit in units.items()}
    numbers = numbers_for(names) if hidden else {}
    numbers = {key: number for key, number in numbers.items() if key in hidden}
    numbers |= numbers_for({key: names[key] for key in battle.units})
    sides = {
        side: Side(side, side_name(side, viewer.language), livery)
        for side, livery in _liveries(battle.units.values(), hidden.values()).items()
    }
    passengers = Counter(unit.aboard for unit in units.values())
    views = {
        key: UnitView(
            id=key,
            index=index,
            name=_numbered(names[key], numbers.get(key)),
            number=numbers.get(key),
            goes_by_pilot=goes_by_pilot(unit),
            side=sides[unit.side],
            machine=unit.machine,
            pilot=unit.pilot,
            paint=paint_of(unit.machine, awakened=unit.pilot.awakened),
            aboard=unit.aboard,
            passengers=passengers[key],
            hidden=key in hidden,
            owner=people.get(table.owners.get(key, "")),
            masked=key in table.masked,
            on_autopilot=key in table.flown,
            **_personal_fields(state, people, key),
            **_play_fields(battle.board, unit, key in run),
        )
        for index, (key, unit) in enumerate(units.items())
    }
    return UnitViews(views)


def _personal_fields(state: VisibleState, people: People, unit: str) -> dict[str, Any]:
    """The fields of a unit's view that differ between members who see the same sheets."""
    table = state.table
    commanded = table.may_command(state.viewer, unit)
    return {
        "lender": people.get(table.lenders.get(unit, "")),
        "mine": table.belongs_to(state.viewer, unit),
        "orders": table.orders_of(unit) if commanded else None,
        "tactic": table.tactic_of(unit) if commanded else None,
    }


def _play_fields(board: Board, unit: Unit, in_acting_run: bool) -> dict[str, Any]:
    """The fields of a unit's view that ordinary play changes."""
    return {
        "silhouette": _silhouette(unit),
        "at": unit.at,
        "facing": unit.facing,
        "weak_points": unit.weak_points,
        "hp": unit.hp,
        "en": unit.en,
        "mp": unit.mp,
        "status": unit.status,
        "morale": morale(unit.mp),
        "footing": footing_of(board, unit) if unit.at else None,
        "environment": environment_of(board, unit) if unit.at else None,
        "finished": unit.turn.finished,
        "in_acting_run": in_acting_run,
        "repair": unit.repair if isinstance(unit, MaskedUnit) else None,
    }


def _numbered(name: str, number: int | None) -> str:
    return f"{name} #{number}" if number else name


def _liveries(*groups: Iterable[Unit]) -> dict[str, int]:
    """Sides called blue and red are those colours; the rest take what is left, group by group."""
    liveries: dict[str, int] = {}
    for units in groups:
        sides = dict.fromkeys(unit.side for unit in units if unit.side not in liveries)
        for side in sorted(sides, key=lambda side: side not in _OWN_COLOURS):
            preferred = chain([_OWN_COLOURS.get(side, 0)], count())
            liveries[side] = next(each for each in preferred if each not in liveries.values())
    return {side: livery % LIVERIES for side, livery in liveries.items()}


def _silhouette(unit: Unit) -> str:
    if unit.wreck and unit.machine.size is Size.NORMAL:
        return "wreck"
    return silhouette_of(unit.machine, awakened=unit.pilot.awakened)
