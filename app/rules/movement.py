"""Where a unit can go, and how far (rules 2.4, 4)."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

from app.rules.battle import Battle
from app.rules.board import Board, Cell, Square, Terrain
from app.rules.commands import Move
from app.rules.events import Moved, Outcome, outcome
from app.rules.footing import (
    Footing,
    allowance,
    dives,
    environment,
    footing_at,
    footing_in,
    footing_of,
    is_above,
)
from app.rules.machines import Environment, Machine, Size
from app.rules.modifiers import move_of, move_terms
from app.rules.refusals import Reason, Refusal, require
from app.rules.turns import with_turn_ended
from app.rules.units import Mode, Unit

_BARE = Machine("", hp=1, en=0, attack=0, defense=1, mobility=0, move=0, suited=(), weapons=())
_MOST_CACHED = 2048  # positions of one map, for one kind of machine

Path = tuple[Cell, ...]
_Trail = dict[Cell, Cell | None]  # each position that a search reached, and the one before it


class Allowances(dict[Cell, int]):
    """The move allowance at each position (a machine's top-left cell), and the cost of a step."""

    def __init__(self, board: Board, machine: Machine, mode: Mode) -> None:
        self._board, self._span = board, machine.span
        self._onward: dict[tuple[Cell, int], list[tuple[Cell, int]]] = {}
        self._grids: dict[int, list[bytes]] = {}
        self._on = {
            terrain: allowance(machine, footing_in(machine, environment(terrain, mode)))
            for terrain in Terrain
        } | {Terrain.BLOCKED: 0}
        self._on_sign = {sign: self._on[base] for sign, base in board.bases.items()}
        self._costs = {
            sign: terrain.move_cost
            for sign, terrain in board.terrains.items()
            if terrain.move_cost > 1 and not is_above(terrain, mode)
        }

    def __missing__(self, corner: Cell) -> int:
        cells = Square(*corner, self._span).cells
        least = min(self._on[self._board.terrain(cell)] for cell in cells)
        if len(self) < _MOST_CACHED:
            self[corner] = least
        return least

    def limits_from(self, start: Cell) -> list[int]:
        """Each allowance that a path from `start` could meet, longest first."""
        (x, y), most = start, self[start]
        across = slice(max(0, x - most), x + most + self._span)
        down = slice(max(0, y - most), y + most + self._span)
        signs = "".join([row[across] for row in self._board.rows[down]])
        met = {limit for sign, limit in self._on_sign.items() if 0 < limit < most and sign in signs}
        return [most, *sorted(met, reverse=True)]

    def cost(self, corner: Cell) -> int:
        """The cost of a step onto this position, which must be on the map."""
        signs = self._board.under(corner, self._span) if self._costs else ""
        return max((self._costs.get(sign, 1) for sign in signs), default=1)

    def onward(self, corner: Cell, limit: int) -> list[tuple[Cell, int]]:
        """The positions one step away that a path of this length may use, with their costs."""
        cells = self._onward.get((corner, limit))
        if cells is None:
            (x, y), passable = corner, self._passable(limit)
            around = (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)
            cells = [(cell, self.cost(cell)) for cell in around if passable[cell[1]][cell[0]]]
            if len(self._onward) < _MOST_CACHED:
                self._onward[corner, limit] = cells
        return cells

    def _passable(self, limit: int) -> list[bytes]:
        """By row and column, whether a path of this length may pass through a position.

        An extra row and column are closed. Index -1 finds them too, so no bounds are checked.
        """
        if limit not in self._grids:
            span, board = self._span, self._board
            signs = {sign for sign, most in self._on_sign.items() if most >= limit}
            rows = [bytes(sign in signs for sign in row) + bytes(span) for row in board.rows]
            rows += span * [bytes(board.width + span)]
            offsets = Square(0, 0, span).cells
            self._grids[limit] = [
                bytes(map(all, zip(*(rows[y + dy][dx:] for dx, dy in offsets), strict=False)))
                for y in range(board.height + 1)
            ]
        return self._grids[limit]


def allowances(board: Board, unit: Unit, mode: Mode) -> Allowances:
    machine, move = unit.machine, move_of(board, unit, mode)
    return _shared(board, machine.size, move, machine.suited, machine.half_suited, mode)


@lru_cache(maxsize=64)
def _shared(
    board: Board,
    size: Size,
    move: int,
    suited: tuple[Environment, ...],
    half_suited: tuple[Environment, ...],
    mode: Mode,
) -> Allowances:
    """Shared by machines that move alike, so that only the first search reads the terrain."""
    mover = replace(_BARE, size=size, move=move, suited=suited, half_suited=half_suited)
    return Allowances(board, mover, mode)


class _Routes(Mapping[Cell, Path]):
    """A path is traced when it is asked for: all of them would fill memory on a large map."""

    def __init__(self, trails: dict[Cell, _Trail]) -> None:
        self._trails = trails

    def __getitem__(self, end: Cell) -> Path:
        trail, backwards = self._trails[end], [end]
        while before := trail[backwards[-1]]:
            backwards.append(before)
        return tuple(reversed(backwards))

    def __contains__(self, end: object) -> bool:
        return end in self._trails

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._trails)

    def __len__(self) -> int:
        return len(self._trails)


def routes(battle: Battle, unit: Unit, mode: Mode, goal: Cell | None = None) -> Mapping[Cell, Path]:
    """Each cell where the unit could end a move in that mode, with a cheapest legal path to it.

    With a goal, cells beyond it may be left out.
    """
    start = unit.corner
    on_the_spot = footing_at(battle.board, unit.machine, start, mode)
    if not on_the_spot.may_move:
        return {}
    footing = on_the_spot if mode is unit.mode else footing_of(battle.board, unit)
    if footing is Footing.HELPLESS:
        return {}
    if footing is Footing.STRANDED:
        return {start: (start,)} if mode is Mode.FLY else {}

    allowed = allowances(battle.board, unit, mode)
    others = battle.near(unit, allowed[start])
    taken = {cell for other in others for cell in other.cells}
    enemies = {cell for other in others if other.side != unit.side for cell in other.cells}
    if unit.machine.span > 1:
        taken, enemies = _corners_over(taken, unit), _corners_over(enemies, unit)

    # The worst footing on a path limits all of it, so each allowance gets a search of its own.
    trails: dict[Cell, _Trail] = {}
    for limit in allowed.limits_from(start):
        trail = _search(start, limit, allowed, enemies, goal)
        trails |= dict.fromkeys(trail, trail)
    if mode is unit.mode:
        del trails[start]
    for corner in taken:
        trails.pop(corner, None)
    return _Routes(trails)


def check_place(battle: Battle, unit: Unit, at: Cell, mode: Mode) -> None:
    """Refuses a place that is blocked, occupied, or one from which the unit could not move."""
    require(battle.board.fits(unit.square_at(at)), Reason.BLOCKED)
    require(battle.is_free(unit.square_at(at), apart_from=unit.id), Reason.OCCUPIED)
    require(footing_at(battle.board, unit.machine, at, mode).may_move, Reason.UNSUITED)


def check_may_move(unit: Unit) -> None:
    require(not unit.turn.moved, Reason.ALREADY_MOVED)


def check_move(battle: Battle, command: Move) -> None:
    unit = battle.units[command.unit]
    mode = command.mode or unit.mode
    check_may_move(unit)
    if command.to in routes(battle, unit, mode, command.to):
        return
    require(footing_of(battle.board, unit) is not Footing.STRANDED, Reason.STRANDED)
    check_place(battle, unit, command.to, mode)
    require(command.to != unit.at, Reason.GOING_NOWHERE)
    raise Refusal(Reason.NO_PATH)


def move(battle: Battle, command: Move) -> Outcome:
    unit = battle.units[command.unit]
    mode = command.mode or unit.mode
    path = routes(battle, unit, mode, command.to)[command.to]
    new_mode = None if mode is unit.mode else mode
    dived = dives(battle.board, unit, command.to, mode)
    terms = move_terms(battle.board, unit, mode)
    event = Moved(unit.id, path, new_mode, terms, dived)
    taking_off = footing_of(battle.board, unit) is Footing.STRANDED
    unit = replace(unit, at=command.to, mode=mode, turn=replace(unit.turn, moved=True))
    return outcome(battle.with_units(with_turn_ended(unit) if taking_off else unit), event)


def _corners_over(cells: set[Cell], unit: Unit) -> set[Cell]:
    """Each position in which the unit would cover one of the cells."""
    offsets = unit.square_at((0, 0)).cells
    return {(x - dx, y - dy) for x, y in cells for dx, dy in offsets}


def _search(
    start: Cell, limit: int, allowed: Allowances, barred: set[Cell], goal: Cell | None
) -> _Trail:
    """Cheapest first. A step's cost depends only on where it ends, so a first visit is the best."""
    trail: _Trail = {start: None}
    by_cost: defaultdict[int, list[Cell]] = defaultdict(list, {0: [start]})
    for spent in range(limit):
        if goal in trail or not by_cost:
            break
        for here in by_cost.pop(spent, ()):
            for cell, cost in allowed.onward(here, limit):
                # A path of one step is allowed whatever it costs.
                if (
                    cell not in trail
                    and cell not in barred
                    and (spent + cost <= limit or not spent)
                ):
                    trail[cell] = here
                    by_cost[spent + cost].append(cell)
    return trail
