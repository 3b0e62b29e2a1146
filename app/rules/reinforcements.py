"""A hidden unit arrives (rule 3.1)."""

from dataclasses import replace

from app.rules.battle import Battle
from app.rules.board import Cell, Square
from app.rules.commands import Reveal
from app.rules.dice import Dice
from app.rules.events import Arrived, Outcome, outcome
from app.rules.footing import footing_at, footing_of
from app.rules.initiative import roll_in
from app.rules.refusals import Reason, Refusal, require
from app.rules.turns import finished, still_to_act
from app.rules.units import Unit


def check_reveal(battle: Battle, command: Reveal) -> None:
    require(command.unit in battle.hidden, Reason.NOT_HIDDEN)
    _nearest_free_place(battle, battle.hidden[command.unit])


def reveal(battle: Battle, command: Reveal, dice: Dice) -> Outcome:
    unit = battle.hidden[command.unit]
    at = _nearest_free_place(battle, unit)
    still_hidden = {key: other for key, other in battle.hidden.items() if key != unit.id}
    placed = replace(battle.with_units(replace(unit, at=at)), hidden=still_hidden)
    after, events = outcome(placed, Arrived(unit.id, at)).then(roll_in(placed, unit.id, dice))
    # It never cuts in on a turn under way: if its place has gone by, it waits for the next round.
    queue = still_to_act(battle)
    if queue and after.order.index(unit.id) < after.order.index(queue[0].id):
        after = after.with_units(finished(after.units[unit.id]))
    return Outcome(after, events)


def _nearest_free_place(battle: Battle, unit: Unit) -> Cell:
    """Its own place if that is free, or the nearest where it would be no worse off."""
    board, corner = battle.board, Square(*unit.corner)
    may_be_stuck = not footing_of(board, unit).may_move
    cells = board.around(corner, 0, board.width + board.height)
    for cell in sorted(cells, key=lambda cell: corner.distance(Square(*cell))):
        square = unit.square_at(cell)
        free = board.fits(square) and battle.is_free(square)
        if free and (may_be_stuck or footing_at(board, unit.machine, cell, unit.mode).may_move):
            return cell
    raise Refusal(Reason.NO_ROOM)
