"""What a side's objectives ask of its units, as the battle stands."""

from collections.abc import Collection, Container, Iterable

from app.formats.conditions import RoundReached, UnitTest
from app.formats.mission import Mission, Objective
from app.rules.battle import Battle
from app.rules.board import Cell
from app.rules.units import Status, Unit
from app.table.missions.aims import aims_of
from app.table.missions.conditions import tested
from app.table.missions.exits import exit_for

_FEW = 2  # If the fall of this many units loses the battle, each of them is vital.
_TURNS_OF_WARNING = 2  # An enemy this near to a zone that it must not enter is hunted.


class Strategy:
    """Each part of a condition is taken by itself, whether it is under `all` or `any`."""

    def __init__(self, side: str, battle: Battle, mission: Mission, fired: Container[str]) -> None:
        self._side, self._battle, self._mission = side, battle, mission
        self.destinations: dict[str, frozenset[Cell]] = {}
        self.keep_clear: set[Cell] = set()
        self.hunted: set[str] = set()
        self.spared: set[str] = set()
        self.protected: set[str] = set()
        self.to_destroy: set[str] = set()
        self.vital: set[str] = set()
        self.wins_by_time = self.wins_by_force = False
        for condition, wanted, objective in aims_of(side, mission, fired):
            if isinstance(condition, RoundReached):
                self.wins_by_time |= wanted and battle.round < condition.round
            else:
                self._follow(condition, objective, wanted=wanted)
        self.protected -= self.hunted
        self.to_destroy -= self.spared

    def _follow(self, test: UnitTest, objective: Objective, *, wanted: bool) -> None:
        units = [unit for unit in tested(test, self._battle) if unit.in_action or unit.wreck]
        ours = [unit for unit in units if unit.side == self._side and unit.in_action]
        theirs = [unit for unit in units if unit.side != self._side]
        if test.status is not None:
            # The statuses that give the test the result that this side wants.
            good = {status for status in Status if (status in test.status) == wanted}
            self._keep_ours(test, ours, good, objective)
            self._treat_theirs(test, theirs, good, ours_to_win=objective.winner == self._side)
        elif test.hp_up_to is not None and wanted:
            self._hunt(theirs)
        elif test.hp_up_to is not None:
            self._guard(test, ours)
        elif test.in_ in self._mission.zones:
            self._take_zone(test, ours, theirs, wanted=wanted)
        elif (other := self._battle.units.get(test.near or "")) and other.active and wanted:
            self._send(test, ours, self._around(other, test.within))
            if other.side == self._side and (met := [unit for unit in theirs if unit.active]):
                self.destinations.setdefault(other.id, self._around(met[0], test.within))

    def _keep_ours(
        self, test: UnitTest, units: list[Unit], good: set[Status], objective: Objective
    ) -> None:
        if Status.DISABLED in good and Status.DESTROYED in good:
            return
        if Status.ACTIVE in good:
            self._guard(test, units)
        elif Status.RETREATED in good:
            for unit in units:
                if cells := exit_for(unit, objective, self._mission, self._battle):
                    self.destinations.setdefault(unit.id, cells)
                    self.keep_clear |= cells

    def _treat_theirs(
        self, test: UnitTest, units: list[Unit], good: set[Status], *, ours_to_win: bool
    ) -> None:
        ids = [unit.id for unit in units]
        disable, destroy = Status.DISABLED in good, Status.DESTROYED in good
        if not destroy and (disable or Status.SURRENDERED in good):
            self.spared.update(ids)
        if Status.ACTIVE not in good:
            self._hunt(units)
            self.wins_by_force |= ours_to_win and bool(units)
            self.to_destroy.update(ids if destroy and not disable else ())
        elif disable and Status.RETREATED not in good:
            self._hunt(units)  # They must not get away.
        elif not (disable or destroy) and test.units:
            self.protected.update(ids)

    def _take_zone(
        self, test: UnitTest, ours: list[Unit], theirs: list[Unit], *, wanted: bool
    ) -> None:
        cells = self._mission.zones[test.in_ or ""].area
        if wanted:
            self._send(test, ours, cells)
            return
        self.keep_clear.update(cells if ours else ())
        self._hunt(
            unit
            for unit in theirs
            if unit.active
            and (test.units or _steps_to(cells, unit) <= _TURNS_OF_WARNING * unit.machine.move)
        )

    def _send(self, test: UnitTest, units: list[Unit], cells: frozenset[Cell]) -> None:
        """If only some of the side must go, the nearest do, and the rest are free to fight."""
        if test.side and test.at_least:
            units = sorted(units, key=lambda unit: _steps_to(cells, unit))[: test.at_least]
        elif units:
            self.keep_clear |= cells
        for unit in units:
            self.destinations.setdefault(unit.id, cells)

    def _guard(self, test: UnitTest, units: list[Unit]) -> None:
        if test.units:
            few = (test.at_least or len(tested(test, self._battle))) <= _FEW
            self.vital.update(unit.id for unit in units if few or not unit.machine.weapons)

    def _hunt(self, units: Iterable[Unit]) -> None:
        """Marks them as priority targets, unless they are all the enemies: that would rank none."""
        ids = {unit.id for unit in units}
        enemies = (u.id for u in self._battle.on_board if u.active and u.side != self._side)
        if not ids.issuperset(enemies):
            self.hunted |= ids

    def _around(self, unit: Unit, distance: int) -> frozenset[Cell]:
        return frozenset(self._battle.board.around(unit.square, 1, distance))


def _steps_to(cells: Collection[Cell], unit: Unit) -> float:
    if unit.at is None:
        return float("inf")
    x, y = unit.at
    return min((abs(x - to_x) + abs(y - to_y) for to_x, to_y in cells), default=0)
