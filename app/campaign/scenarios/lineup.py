"""Who sits in each seat of a scenario, and in what."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle

from app.campaign.pilots import Fate
from app.campaign.scenarios.draft import Draft, Piece
from app.campaign.scenarios.places import best_mode, free_places, suits
from app.campaign.scenarios.roster import Roster, up_to_date
from app.rules.board import Cell
from app.rules.machines import Size


@dataclass(frozen=True, slots=True)
class Sitter:
    """A pilot of the campaign, or else the seat's own stand-in."""

    pilot: str | None = None
    player: str | None = None  # who is given the stand-in; none for the GM
    machine: str | None = None  # of the hangar; none for the seat's own


# One for each seat in turn, with none where it stays empty. Any more stand beside the seats.
LineUp = Sequence[Sitter | None]


def usual_line_up(draft: Draft, roster: Roster) -> LineUp:
    """The players' fit pilots, then a stand-in for each player who has none, while seats last."""
    seats = draft.seats
    placed = [piece for piece in draft.pieces if not piece.seat]
    busy = {piece.pilot for piece in placed}
    pilots = [
        Sitter(key, pilot.owner, own_machine(key, roster))
        for key, pilot in roster.pilots.items()
        if pilot.owner in roster.players and pilot.fate is Fate.FIT and key not in busy
    ]
    flying = {sitter.player for sitter in pilots} | {piece.owner for piece in placed}
    stand_ins = [Sitter(player=player) for player in roster.players if player not in flying]
    waiting = (pilots + stand_ins)[: max(len(seats), len(pilots))] if seats else []
    # A seat that names its owner is theirs before the others are given out.
    reserved = [_take(waiting, seat.owner) for seat in seats]
    # Until somebody has built a pilot, spare seats are kept for whoever joins during the battle.
    spare = None if any(pilot.owner for pilot in roster.pilots.values()) else Sitter()
    return [sitter or (waiting.pop(0) if waiting else spare) for sitter in reserved] + waiting


def own_machine(pilot: str, roster: Roster) -> str | None:
    machine = roster.pilots[pilot].machine
    return machine if machine in roster.hangar else None


def lined_up(draft: Draft, roster: Roster, line_up: LineUp) -> Draft:
    """The draft with its seats filled, ready for `fielded` and `origins_of`."""
    draft = _with_sheets(up_to_date(draft, roster), roster, line_up)
    seats = draft.seats
    ids = unit_ids(draft, line_up)
    sitting = [
        (_seated(replace(seat, id=key), sitter, roster), _corner(draft, seat))
        for key, seat, sitter in zip(ids, cycle(seats), line_up, strict=False)
        if sitter
    ]
    taken = draft.without(ids).taken()
    # The smallest choose first, so that a big machine makes way rather than pushing others out.
    sitting.sort(key=lambda each: (each[0].id in ids[len(seats) :], _span(draft, each[0])))
    settled = {piece.id: _settled(draft, piece, near, taken) for piece, near in sitting}
    filled = draft.with_pieces(settled[key] for key in ids if key in settled)
    return filled.without(key for key in ids if key not in settled)


def unit_ids(draft: Draft, line_up: LineUp) -> list[str]:
    """The unit that each sitter becomes."""
    seats = [seat.id for seat in draft.seats]
    return seats + draft.new_ids(max(0, len(line_up) - len(seats)))


def _take(waiting: list[Sitter], player: str | None) -> Sitter | None:
    theirs = next((sitter for sitter in waiting if player and sitter.player == player), None)
    if theirs:
        waiting.remove(theirs)
    return theirs


def _with_sheets(draft: Draft, roster: Roster, line_up: LineUp) -> Draft:
    sitters = [sitter for sitter in line_up if sitter]
    machines = {each.machine: roster.hangar[each.machine].sheet for each in sitters if each.machine}
    pilots = {each.pilot: roster.pilots[each.pilot].sheet for each in sitters if each.pilot}
    return replace(
        draft, machines={**draft.machines, **machines}, pilots={**draft.pilots, **pilots}
    )


def _seated(seat: Piece, sitter: Sitter, roster: Roster) -> Piece:
    owner = roster.pilots[sitter.pilot].owner if sitter.pilot else sitter.player
    piece = replace(seat, pilot=sitter.pilot or seat.pilot, owner=owner)
    if sitter.machine in (None, seat.machine):
        return piece
    return replace(piece, machine=sitter.machine or seat.machine, hp=None, en=None)


def _span(draft: Draft, piece: Piece) -> int:
    return draft.machines[piece.machine].span


def _corner(draft: Draft, seat: Piece) -> Cell:
    return (draft.piece(seat.aboard) or seat).at or (0, 0)


def _settled(draft: Draft, piece: Piece, near: Cell, taken: set[Cell]) -> Piece:
    board, machine = draft.board, draft.machines[piece.machine]
    if piece.aboard and machine.size is not Size.SHIP:
        return replace(piece, mode=best_mode(board, machine, near, piece.mode))
    as_drawn = draft.piece(piece.id)
    if as_drawn and as_drawn.machine == piece.machine and taken.isdisjoint(draft.cells_of(piece)):
        taken.update(draft.cells_of(piece))
        return piece
    at = next(free_places(board, machine, near, taken), near)
    keeps_mode = suits(board, machine, at, piece.mode)
    mode = piece.mode if keeps_mode else best_mode(board, machine, at)
    return replace(piece, at=at, aboard=None, mode=mode)
