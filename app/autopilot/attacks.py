"""The best aimed attack that a unit can make this turn, and where to make it from."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from app.autopilot.exchanges import Exchange
from app.autopilot.fighters import Fighter
from app.autopilot.places import Ground
from app.autopilot.situation import Situation
from app.rules.board import Cell
from app.rules.commands import Attack
from app.rules.weapons import Weapon


class Opening(NamedTuple):
    value: float
    ground: Ground  # the cells from which it is equally good
    weapon: Weapon
    exchanges: tuple[Exchange, ...]

    def command(self, *, joint: bool = False) -> Attack:
        targets = tuple(each.target.unit.id for each in self.exchanges)
        mercy = any(each.mercy(self.weapon) for each in self.exchanges)
        return Attack(self.ground.me.unit.id, self.weapon.name, targets, mercy, joint)


def openings(situation: Situation, within: list[Ground]) -> list[Opening]:
    found: list[Opening] = []
    risks = _risks(situation, within)
    for ground, risk in zip(within, risks, strict=True):
        me = ground.me
        reach = me.reach + situation.me.form.move
        near = [
            each for each in situation.targets if situation.me.square.distance(each.square) <= reach
        ]
        singles = [each for target in near for each in _at(situation, ground, target, risk)]
        found += singles
        if any(weapon.locks > 1 for weapon in me.weapons):
            found += _volleys(singles, risk)
    return found


def best(found: list[Opening]) -> Opening | None:
    return max(found, key=lambda opening: opening.value, default=None)


def _risks(situation: Situation, within: list[Ground]) -> list[float]:
    """How much more each ground exposes it than the safest does, such as water that halves AC."""
    if len(within) == 1:
        return [0]
    dangers = [situation.danger(ground.me) for ground in within]
    return [danger - min(dangers) for danger in dangers]


def _at(situation: Situation, ground: Ground, target: Fighter, risk: float) -> Iterator[Opening]:
    me = ground.me
    for distance, cells, exchange in _ranges(situation, ground, target):
        for weapon in exchange.weapons:
            if weapon.range[0] <= distance <= weapon.range[1]:
                value = exchange.value(weapon, distance) - exchange.waste(weapon) - risk
                yield Opening(value, Ground(me, cells), weapon, (exchange,))


def _ranges(
    situation: Situation, ground: Ground, target: Fighter
) -> list[tuple[int, list[Cell], Exchange]]:
    """The cells in reach of the target, in groups from which an attack is the same."""
    me = ground.me
    at_distance: defaultdict[int, list[Cell]] = defaultdict(list)
    distances = target.square.distances(ground.cells, me.square.span)
    for cell, distance in zip(ground.cells, distances, strict=True):
        if distance <= me.reach:
            at_distance[distance].append(cell)
    if not at_distance:
        return []
    if not target.unit.machine.weak_points:
        exchange = Exchange(situation, me, target)
        return [(distance, cells, exchange) for distance, cells in at_distance.items()]
    return [
        (distance, [cell], Exchange(situation, Fighter(replace(me.unit, at=cell), me.form), target))
        for distance, cells in at_distance.items()
        for cell in cells
    ]


def _volleys(singles: list[Opening], risk: float) -> Iterator[Opening]:
    """Multi-locks, each at the best targets that one cell has in reach."""
    from_cell: defaultdict[tuple[Cell, str], list[Opening]] = defaultdict(list)
    for single in singles:
        if single.weapon.locks > 1:
            for cell in single.ground.cells:
                from_cell[cell, single.weapon.name].append(single)
    for (cell, _), each in from_cell.items():
        first, *rest = sorted(each, key=lambda single: -single.value)[: each[0].weapon.locks]
        extras = [(one.value + risk + one.exchanges[0].waste(one.weapon), one) for one in rest]
        if worthwhile := [(value, one) for value, one in extras if value > 0]:
            yield Opening(
                first.value + sum(value for value, _ in worthwhile),
                Ground(first.ground.me, [cell]),
                first.weapon,
                (*first.exchanges, *(one.exchanges[0] for _, one in worthwhile)),
            )
