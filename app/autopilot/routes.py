"""What each step of a route costs in time, and the quickest way to a set of cells."""

from collections.abc import Set
from heapq import heapify, heappop, heappush

from app.autopilot.places import CellGroup, only, useful_modes
from app.autopilot.situation import Situation
from app.rules.board import STEPS, Cell, Square
from app.rules.movement import allowances

TURN_COST = 840  # Whole numbers keep equal routes equal, so ties always break the same way.
_TURNS_TO_CLEAR = 2  # for an enemy in the way to fall or move
_TURNS_IF_STUCK = 50  # for a unit in the way that nothing will shift


class StepCosts:
    """The time that one unit takes to step onto each position, in the mode that suits it best."""

    def __init__(self, situation: Situation) -> None:
        board, me = situation.battle.board, situation.me
        self._me, self._costly = me, bool(board.terrains)
        self.least = TURN_COST // me.capabilities.move or 1
        modes = useful_modes(board, me.unit.machine, me.unit.mode)
        self.allowed = {mode: allowances(board, me.unit, mode) for mode in modes}
        self.taken = {cell: other.unit for other in situation.others for cell in other.square.cells}

    def on_empty_board(self, cell: Cell) -> int:
        """0 if it cannot go there. One step is always allowed, so none costs more than a turn."""
        if not self._costly:
            allowance = max(each[cell] for each in self.allowed.values())
            return allowance and (TURN_COST // allowance or 1)
        costs = [
            min(TURN_COST, (TURN_COST // each[cell] or 1) * each.cost(cell))
            for each in self.allowed.values()
            if each[cell]
        ]
        return min(costs, default=0)

    def to_fight(self, cell: Cell) -> int:
        """A cell with an enemy costs more, but is not closed: the enemy may fall or move."""
        cost, taken = self.on_empty_board(cell), self.taken
        there = (taken[each] for each in self._cells(cell) if each in taken)
        barred = any(unit.side != self._me.unit.side for unit in there)
        return cost and cost + barred * _TURNS_TO_CLEAR * TURN_COST

    def to_travel(self, cell: Cell) -> int:
        """It goes round what it cannot shoot away, and round a friend that it cannot get past."""
        cost = self.on_empty_board(cell)
        there = [self.taken[each] for each in self._cells(cell) if each in self.taken]
        if enemies := [unit for unit in there if unit.side != self._me.unit.side]:
            clears = self._me.weapons and all(unit.active for unit in enemies)
            return cost and cost + TURN_COST * (_TURNS_TO_CLEAR if clears else _TURNS_IF_STUCK)
        return cost + _TURNS_IF_STUCK * TURN_COST if there and 2 * cost > TURN_COST else cost

    def is_free(self, cell: Cell) -> bool:
        return not any(each in self.taken for each in self._cells(cell))

    def _cells(self, corner: Cell) -> list[Cell]:
        return Square(*corner, self._me.square.span).cells


def quickest_to(
    situation: Situation, reachable: list[CellGroup], cells: Set[Cell], turns: float = float("inf")
) -> list[CellGroup]:
    """The reachable places with the shortest way on to a free place that covers one of the cells.

    There are none if no way takes at most that many more `turns`.
    """
    me = situation.me
    if not me.capabilities.move:
        return []
    costs, offsets = StepCosts(situation), Square(0, 0, me.square.span).cells
    starts = {cell for cell_group in reachable for cell in cell_group.cells}
    here_x, here_y = me.unit.corner
    furthest = max(abs(x - here_x) + abs(y - here_y) for x, y in starts)

    def least_left(cell: Cell) -> int:
        return max(0, abs(cell[0] - here_x) + abs(cell[1] - here_y) - furthest) * costs.least

    # A* backwards from the goals, which finds every start that is as good as the best.
    corners = {(x - dx, y - dy) for x, y in cells for dx, dy in offsets}
    spent_at = dict.fromkeys(filter(costs.is_free, corners), 0)
    queue = [(least_left(cell), 0, cell) for cell in spent_at]
    heapify(queue)
    found: set[Cell] = set()
    limit = turns * TURN_COST
    while queue and queue[0][0] <= limit:
        _, spent, cell = heappop(queue)
        if spent > spent_at[cell] or not (step := costs.to_travel(cell)):
            continue
        if cell in starts:
            found.add(cell)
            limit = spent
        spent += step
        for before in ((cell[0] + dx, cell[1] + dy) for dx, dy in STEPS.values()):
            if spent < spent_at.get(before, spent + 1):
                spent_at[before] = spent
                heappush(queue, (spent + least_left(before), spent, before))
    return only(reachable, lambda square: square[:2] in found)
