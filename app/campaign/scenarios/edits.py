"""Edits to a scenario's units, map and initiative order."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from app.campaign.scenarios.missions.edits import fitted
from app.campaign.scenarios.missions.references import dropping, renamed_in_scenario
from app.campaign.scenarios.placement import free_places
from app.formats.overrides import MOST_UNITS
from app.formats.problems import Problem
from app.formats.scenario import Scenario, UnitEntry
from app.locales.language import Message
from app.rules.board import STEPS, Board, Cell, CustomTerrain, Terrain
from app.rules.footing import best_mode
from app.rules.machines import Size
from app.rules.pilots import Pilot

GRUNT = Pilot("Grunt", named=False, labels=(("zh", "杂兵"),))
STAND_IN = Pilot("Stand-in", 10, 10, 10, 10, labels=(("zh", "替补"),))
STAND_IN_KEY = "stand-in"  # its key among a scenario's pilots


def added(scenario: Scenario, model: UnitEntry, count: int, near: Cell) -> Scenario:
    """Adds copies of `model` on the nearest free cells, each in the mode that suits it there."""
    _check_unit_limit(scenario, count)
    machine = scenario.machines[model.machine]
    # A duplicate goes beside its original, even on terrain that only half suits it.
    prefer_full = model.at is None
    if prefer_full:  # Group them round the first one, or they would spread along a shore.
        near = next(
            free_places(scenario.board, machine, near, scenario.occupied_cells(), prefer_full=True),
            near,
        )
    places = free_places(
        scenario.board, machine, near, scenario.occupied_cells(), prefer_full=prefer_full
    )
    new = [
        replace(model, id=key, at=at, mode=best_mode(scenario.board, machine, at, model.mode))
        for key, at in zip(scenario.new_ids(count), places, strict=False)
    ]
    if len(new) < count:
        raise Problem(Message("The map has room for only %(count)s more of these.", count=len(new)))
    return scenario.with_pieces(new)


def duplicated(scenario: Scenario, pieces: Sequence[UnitEntry]) -> Scenario:
    _check_unit_limit(scenario, len(pieces))
    for piece in pieces:
        if piece.at:
            scenario = added(scenario, piece, 1, piece.at)
        else:
            scenario = scenario.with_pieces([replace(piece, id=scenario.new_ids(1)[0])])
    return scenario


def removed(scenario: Scenario, pieces: Sequence[UnitEntry]) -> Scenario:
    """The passengers of a removed ship are put where it stood.

    The mission stops naming the units, since a new unit may be given one of their ids.
    """
    places = {piece.id: piece.at for piece in pieces}
    scenario = renamed_in_scenario(scenario.without(places), "unit", dropping(places))
    for piece in scenario.pieces:
        if piece.aboard in places:
            scenario = _disembark(scenario, piece, places[piece.aboard])
    return scenario


def moved(scenario: Scenario, pieces: Sequence[UnitEntry], by: Cell) -> Scenario:
    """Moves the units in formation, stopping at the edge of the map."""
    cells = [cell for piece in pieces for cell in scenario.cells_of(piece)]
    if not cells:
        return scenario
    dx, dy = (
        max(-min(along), min(step, length - 1 - max(along)))
        for step, along, length in zip(
            by, zip(*cells, strict=True), (scenario.board.width, scenario.board.height), strict=True
        )
    )
    return scenario.with_pieces(
        replace(piece, at=(piece.at[0] + dx, piece.at[1] + dy)) for piece in pieces if piece.at
    )


def changed(scenario: Scenario, pieces: Sequence[UnitEntry]) -> Scenario:
    """Replaces the units. A ship's passengers take its side, visibility and wave."""
    before = {piece.id: piece for piece in scenario.pieces}
    ships = {
        each.id: each
        for each in pieces
        if _shared_with_passengers(each) != _shared_with_passengers(before[each.id])
    }
    scenario = scenario.with_pieces(pieces)
    return scenario.with_pieces(
        _as_passenger_of(ships[piece.aboard], piece)
        for piece in scenario.pieces
        if piece.aboard in ships
    )


def boarded(scenario: Scenario, pieces: Sequence[UnitEntry], ship: UnitEntry) -> Scenario:
    """Puts the units aboard `ship`, except any that are ships themselves."""
    return scenario.with_pieces(
        replace(_as_passenger_of(ship, piece), at=None, aboard=ship.id)
        for piece in pieces
        if piece.id != ship.id and scenario.machines[piece.machine].size is not Size.SHIP
    )


def landed(scenario: Scenario, pieces: Sequence[UnitEntry]) -> Scenario:
    for piece in pieces:
        if piece.aboard:
            scenario = _disembark(scenario, piece, (scenario.piece(piece.aboard) or piece).at)
    return scenario


def _shared_with_passengers(piece: UnitEntry) -> tuple[str, bool, str | None]:
    return piece.side, piece.hidden, piece.wave


def _as_passenger_of(ship: UnitEntry, piece: UnitEntry) -> UnitEntry:
    return replace(piece, side=ship.side, hidden=ship.hidden, wave=ship.wave)


def _disembark(scenario: Scenario, piece: UnitEntry, near: Cell | None) -> Scenario:
    machine, near = scenario.machines[piece.machine], near or (0, 0)
    at = next(free_places(scenario.board, machine, near, scenario.occupied_cells()), near)
    mode = best_mode(scenario.board, machine, at, piece.mode)
    return scenario.with_pieces([replace(piece, at=at, aboard=None, mode=mode)])


def _check_unit_limit(scenario: Scenario, more: int) -> None:
    if len(scenario.pieces) + more > MOST_UNITS:
        raise Problem(Message("A battle can have at most %(most)s units.", most=MOST_UNITS))


def blank(width: int, height: int, terrain: Terrain) -> Board:
    return Board((terrain * width,) * height)


def painted(
    scenario: Scenario, cells: Iterable[Cell], terrain: Terrain | CustomTerrain
) -> Scenario:
    return replace(scenario, board=scenario.board.painted(cells, terrain))


def rectangle(corner: Cell, opposite: Cell) -> list[Cell]:
    (left, right), (top, bottom) = map(sorted, zip(corner, opposite, strict=True))
    return [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]


def region(board: Board, start: Cell) -> set[Cell]:
    """The cells of one terrain that are joined to `start` by their sides."""
    sign = board.under(start, 1) if start in board else None
    found, edge = {start}, [start]
    while edge:
        x, y = edge.pop()
        for dx, dy in STEPS.values():
            cell = x + dx, y + dy
            if cell not in found and cell in board and board.under(cell, 1) == sign:
                found.add(cell)
                edge.append(cell)
    return found


def resized(scenario: Scenario, width: int, height: int, terrain: Terrain) -> Scenario:
    """Keeps the top left corner. A unit that would be cut off is moved to the new edge."""
    rows = [row[:width].ljust(width, terrain) for row in scenario.board.rows[:height]]
    rows += [terrain * width] * (height - len(rows))
    board = replace(scenario.board, rows=tuple(rows))
    scenario = replace(scenario, board=board, mission=fitted(scenario.mission, board))
    for piece in scenario.pieces:
        if not all(cell in scenario.board for cell in scenario.cells_of(piece)):
            scenario = moved(scenario, [piece], (0, 0))
    return scenario


def ordered(scenario: Scenario) -> Scenario:
    """Gives every unit a place in the initiative order. Those that had none go last."""
    present = [piece.id for piece in scenario.pieces]
    placed = (key for key in scenario.order if key in present)
    return replace(scenario, order=tuple(dict.fromkeys([*placed, *present])))


def put_at(scenario: Scenario, keys: Collection[str], place: int) -> Scenario:
    """Moves the units together to `place` in the initiative order, counted from 1."""
    moved = [key for key in scenario.set_order if key in keys]
    others = [key for key in scenario.set_order if key not in keys]
    return replace(scenario, order=(*others[: place - 1], *moved, *others[place - 1 :]))
