"""Whether a file's units can start where it puts them: on the map, aboard, and in the order."""

from collections.abc import Sequence

from app.formats.problems import Problem, quoted
from app.locales.language import Message
from app.rules.battle import Battle
from app.rules.board import Board
from app.rules.machines import Size
from app.rules.units import Unit


def check_place(board: Board, unit: Unit, others: Sequence[Unit]) -> None:
    if not all(cell in board for cell in unit.square.cells):
        raise Problem(Message("%(id)s is not wholly on the map", id=quoted(unit.id)), ["at"])
    if not board.fits(unit.square):
        raise Problem(Message("%(id)s stands on a blocked cell", id=quoted(unit.id)), ["at"])
    for other in others:
        if other.at is not None and unit.distance(other) == 0:
            cause = Message("%(id)s overlaps %(other)s", id=quoted(unit.id), other=quoted(other.id))
            raise Problem(cause, ["at"])


def check_aboard(unit: Unit, battle: Battle) -> None:
    if unit.aboard is not None and (cause := _why_not_aboard(unit, unit.aboard, battle)):
        raise Problem(cause, ["aboard"])


def _why_not_aboard(unit: Unit, ship_id: str, battle: Battle) -> Message | None:
    ship, name = battle.everyone.get(ship_id), quoted(ship_id)
    if ship is None:
        return Message("the file does not define %(key)s", key=name)
    if unit.machine.size is Size.SHIP:
        return Message("a ship cannot be aboard another")
    if ship.machine.size is not Size.SHIP:
        return Message("%(id)s is no ship", id=name)
    if ship.side != unit.side:
        sides = {"its": quoted(ship.side), "own": quoted(unit.side)}
        return Message("%(id)s is on the side %(its)s, and this unit on %(own)s", id=name, **sides)
    if not (ship.in_action and unit.in_action):
        return Message("a wreck cannot start aboard a ship, nor anyone aboard a wreck")
    if ship.id in battle.hidden and unit.id not in battle.hidden:
        return Message("%(id)s is hidden, so whoever is aboard must be too", id=name)
    return None


def check_order(order: Sequence[str], battle: Battle) -> None:
    for index, unit in enumerate(order):
        if unit in battle.hidden:
            cause = Message("%(id)s is hidden, so it has no place in the order", id=quoted(unit))
        elif unit not in battle.units:
            cause = Message("the file does not define %(key)s", key=quoted(unit))
        elif unit in order[:index]:
            cause = Message("%(id)s is listed twice", id=quoted(unit))
        else:
            continue
        raise Problem(cause, ["order", index])
    for unit in battle.units:
        if unit not in order:
            raise Problem(Message("%(id)s is left out", id=quoted(unit)), ["order"])
