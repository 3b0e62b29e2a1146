"""The line-up: which pilot and machine fill each seat of a scenario."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle

from app.campaign.pilots.pilot import Fate
from app.campaign.scenarios.assets import CampaignAssets, up_to_date
from app.campaign.scenarios.edits import STAND_IN, STAND_IN_KEY
from app.campaign.scenarios.missions.destroy_all import following_sides
from app.campaign.scenarios.missions.references import with_seats_named
from app.campaign.scenarios.placement import free_places, suits
from app.formats.scaling import scaled
from app.formats.scenario import Scenario, UnitEntry
from app.formats.stances import Stance, Tactic
from app.rules.board import Cell, Square
from app.rules.footing import best_mode
from app.rules.machines import Size

USUAL_SQUAD = 4  # what the shipped scenarios are balanced for


@dataclass(frozen=True, slots=True)
class SeatAssignment:
    """Who fills a seat: a pilot of the campaign, or else the seat's own stand-in."""

    pilot: str | None = None
    player: str | None = None  # who is given the stand-in; none for the GM
    machine: str | None = None  # of the hangar; none for the seat's own
    on_autopilot: bool = False


# One for each seat in order, or None if it stays empty. Any extra ones are placed beside the seats.
LineUp = Sequence[SeatAssignment | None]


def usual_line_up(scenario: Scenario, assets: CampaignAssets) -> LineUp:
    """Seats the players' fit pilots, then stand-ins for the other players while seats last.

    Stand-ins on autopilot bring a small group up to the usual squad.
    """
    seats = scenario.seat_pieces
    placed = [piece for piece in scenario.pieces if not piece.seat]
    pilots = [
        SeatAssignment(key, assets.owner_of(key), own_machine(key, assets))
        for key in pilots_to_seat(assets, {piece.pilot for piece in placed})
    ]
    flying = {assignment.player for assignment in pilots} | {piece.owner for piece in placed}
    stand_ins = [SeatAssignment(player=player) for player in assets.players if player not in flying]
    waiting = (pilots + stand_ins)[: max(len(seats), len(pilots))] if seats else []
    # A seat that names its owner is theirs before the others are given out.
    reserved = [_take(waiting, seat.owner) for seat in seats]
    # Until somebody has built a pilot, spare seats are kept for whoever joins during the battle.
    spare = None if any(pilot.owner for pilot in assets.pilots.values()) else SeatAssignment()
    if spare is None:
        squad = len(pilots + stand_ins) + sum(piece.owner is not None for piece in placed)
        waiting += [SeatAssignment(on_autopilot=True)] * (
            min(USUAL_SQUAD - squad, reserved.count(None) - len(waiting))
        )
    return [
        assignment or (waiting.pop(0) if waiting else spare) for assignment in reserved
    ] + waiting


def seats_wanted(scenario: Scenario, assets: CampaignAssets) -> int:
    """How many more seats are needed for every player to have a unit."""
    playing = {piece.owner for piece in scenario.pieces if not piece.seat}
    return max(0, len(set(assets.players) - playing) - len(scenario.seats))


def own_machine(pilot: str, assets: CampaignAssets) -> str | None:
    machine = assets.pilots[pilot].machine
    return machine if machine in assets.hangar else None


def lined_up(scenario: Scenario, assets: CampaignAssets, line_up: LineUp) -> Scenario:
    """The scenario with its seats filled, its empty seats removed, and the rest to match."""
    scenario = _with_sheets(up_to_date(scenario, assets), assets, line_up)
    seats = scenario.seat_pieces
    ids = unit_ids(scenario, line_up)
    sitting = [
        _seated(replace(seat, id=key), assignment, assets)
        for key, seat, assignment in zip(ids, cycle(seats), line_up, strict=False)
        if assignment
    ]
    taken = scenario.without(ids).occupied_cells()
    # Units that fit their own seat are placed first, so that the others cannot displace them.
    settled: dict[str, UnitEntry] = {}
    for piece in sorted(sitting, key=lambda piece: scenario.machines[piece.machine].span):
        if in_place := _in_place(scenario, piece, taken):
            settled[piece.id] = in_place
            taken.update(scenario.cells_of(in_place))
    filled = scenario.with_pieces(
        [settled.get(p.id) or _nearby(scenario, p, taken) for p in sitting]
    )
    present = [piece.id for piece in sitting]
    filled = with_seats_named(filled, {seat.id: seat.side for seat in seats}, present)
    if seats:
        filled = scaled(filled, len(present), empty_seats=set(ids) - set(present))
    return following_sides(scenario, filled)


def unit_ids(scenario: Scenario, line_up: LineUp) -> list[str]:
    """The id of the unit for each entry of the line-up."""
    seats = list(scenario.seats)
    return seats + scenario.new_ids(max(0, len(line_up) - len(seats)))


def autopilot_seats(scenario: Scenario, line_up: LineUp) -> dict[str, Tactic]:
    """The seats on autopilot. They try to capture, so as not to destroy a wanted machine."""
    sitting = zip(unit_ids(scenario, line_up), line_up, strict=False)
    return {
        key: Tactic(Stance.CAPTURE)
        for key, assignment in sitting
        if assignment and assignment.on_autopilot
    }


def pilots_to_seat(assets: CampaignAssets, on_the_map: set[str]) -> list[str]:
    """A pilot who has never flown may be a mistake, so is used only if the player has no other."""
    fit = {
        key: pilot
        for key, pilot in assets.pilots.items()
        if pilot.owner in assets.players and pilot.fate is Fate.FIT and key not in on_the_map
    }
    chosen = {key for key, pilot in fit.items() if pilot.record.sorties}
    flying = {assets.owner_of(key) for key in chosen | on_the_map}
    for key, pilot in fit.items():
        if pilot.owner not in flying:
            chosen.add(key)
            flying.add(pilot.owner)
    return [key for key in fit if key in chosen]


def _take(waiting: list[SeatAssignment], player: str | None) -> SeatAssignment | None:
    theirs = next(
        (assignment for assignment in waiting if player and assignment.player == player), None
    )
    if theirs:
        waiting.remove(theirs)
    return theirs


def _with_sheets(scenario: Scenario, assets: CampaignAssets, line_up: LineUp) -> Scenario:
    assignments = [assignment for assignment in line_up if assignment]
    machines = {
        each.machine: assets.hangar[each.machine].sheet for each in assignments if each.machine
    }
    pilots = {each.pilot: assets.pilots[each.pilot].sheet for each in assignments if each.pilot}
    return replace(
        scenario,
        machines={**scenario.machines, **machines},
        pilots={STAND_IN_KEY: STAND_IN, **scenario.pilots, **pilots},
    )


def _seated(seat: UnitEntry, assignment: SeatAssignment, assets: CampaignAssets) -> UnitEntry:
    owner = assets.pilots[assignment.pilot].owner if assignment.pilot else assignment.player
    # A player's pilot flies only when chosen, even if the seat was drawn with them in it.
    stand_in = STAND_IN_KEY if assets.owner_of(seat.pilot) else seat.pilot
    piece = replace(seat, pilot=assignment.pilot or stand_in, owner=owner)
    if assignment.machine is None:
        return piece
    return replace(piece, machine=assignment.machine, hp=None, en=None)


def _in_place(scenario: Scenario, piece: UnitEntry, taken: set[Cell]) -> UnitEntry | None:
    """The unit at its seat, if it fits. The seat's own machine stays, whatever the terrain."""
    machine, seat = scenario.machines[piece.machine], scenario.piece(piece.id)
    if piece.at is None:
        return None if machine.size is Size.SHIP else _in_best_mode(scenario, piece)
    if seat is None or not taken.isdisjoint(scenario.cells_of(piece)):
        return None
    if seat.machine == piece.machine:
        return piece
    adjusted = _in_best_mode(scenario, piece)
    fits = scenario.board.fits(Square(*piece.at, machine.span))
    return adjusted if fits and suits(scenario.board, machine, piece.at, adjusted.mode) else None


def _nearby(scenario: Scenario, piece: UnitEntry, taken: set[Cell]) -> UnitEntry:
    near = _corner(scenario, piece)
    at = next(free_places(scenario.board, scenario.machines[piece.machine], near, taken), near)
    return _in_best_mode(scenario, replace(piece, at=at, aboard=None))


def _in_best_mode(scenario: Scenario, piece: UnitEntry) -> UnitEntry:
    machine = scenario.machines[piece.machine]
    return replace(
        piece, mode=best_mode(scenario.board, machine, _corner(scenario, piece), piece.mode)
    )


def _corner(scenario: Scenario, piece: UnitEntry) -> Cell:
    return (scenario.piece(piece.aboard) or piece).at or (0, 0)
