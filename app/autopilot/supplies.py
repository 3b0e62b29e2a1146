"""The terrain and zones that give HP or EN each round, for a unit that needs them."""

from collections.abc import Iterable

from app.autopilot.places import CellGroup, beside
from app.autopilot.routes import quickest_to
from app.autopilot.situation import Situation
from app.rules.board import Board, Cell, CustomTerrain
from app.rules.feats import Modifier, Stat
from app.rules.footing import environment, footing_in, is_above
from app.rules.modifiers import place_sources
from app.rules.units import Mode, Unit

BADLY_HURT = 0.3  # of its HP
_MENDED = 0.6  # of its HP, until which it stays where it is being repaired
_TURNS_TO_REPAIRS = 1  # after this one


def toward_supplies(situation: Situation, reachable: list[CellGroup]) -> list[CellGroup]:
    """The places on the way to repairs if it is badly hurt, or to EN if it has run out."""
    board, me, unit = situation.battle.board, situation.me, situation.me.unit
    if not board.has_modifiers:
        return []
    mending = _gains(board, unit, Stat.HP_PER_ROUND)
    if unit.hp < (_MENDED if mending else BADLY_HURT) * unit.machine.hp:
        stat, turns = Stat.HP_PER_ROUND, float(_TURNS_TO_REPAIRS)
    elif me.capabilities.weapons and not me.weapons and unit.en < unit.machine.en:
        stat, turns = Stat.EN_PER_ROUND, float("inf")
    else:
        return []
    if beside(situation.ships, reachable):  # Docking is quicker.
        return []
    there = [group for group in reachable if _gains(board, group.me.unit, stat)]
    return there or quickest_to(situation, reachable, _cells_giving(board, unit, stat), turns)


def _gains(board: Board, unit: Unit, stat: Stat) -> bool:
    return any(_gives(source.modifiers, stat) for source in place_sources(board, unit))


def _gives(modifiers: Iterable[Modifier], stat: Stat) -> bool:
    return any(each.changes is stat and each.by > 0 for each in modifiers)


def _cells_giving(board: Board, unit: Unit, stat: Stat) -> set[Cell]:
    def can_feel(terrain: CustomTerrain) -> bool:
        modes = (mode for mode in Mode if not is_above(terrain, mode))
        return any(footing_in(unit.machine, environment(terrain.base, m)).may_move for m in modes)

    terrains = board.terrains.items()
    signs = {sign for sign, each in terrains if _gives(each.modifiers, stat) and can_feel(each)}
    rows = enumerate(board.rows if signs else ())
    painted = {(x, y) for y, row in rows for x, sign in enumerate(row) if sign in signs}
    zones = (each.cells for each in board.influences if _gives(each.influence.modifiers, stat))
    return painted.union(*zones)
