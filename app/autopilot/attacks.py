"""The best aimed attack that a unit can make this turn, alone or jointly, and from where."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from app.autopilot.estimates import together
from app.autopilot.exchanges import Exchange
from app.autopilot.fighters import Fighter
from app.autopilot.places import CellGroup, safest
from app.autopilot.situation import Situation
from app.autopilot.tactics import Plan, Tactics
from app.rules.board import Cell
from app.rules.commands import Attack
from app.rules.modifiers import modified_weapon
from app.rules.targeting import aimed_weapon
from app.rules.turns import acting_group
from app.rules.weapons import Weapon

_LIKELY = 0.5  # a chance of falling at which a target needs no more strikes
_GOOD_ENOUGH = 0.5  # the share of its best attack that it settles for, to join or to stay close
_MERIT = attrgetter("preferred", "value")


class AttackOption(NamedTuple):
    value: float
    cell_group: CellGroup  # the cells from which it is equally good
    weapon: Weapon
    exchanges: tuple[Exchange, ...]
    preferred: bool  # whether its task puts the first target before any other

    def command(self, *, joint: bool = False) -> Attack:
        targets = tuple(each.target.unit.id for each in self.exchanges)
        mercy = any(each.mercy(self.weapon) for each in self.exchanges)
        return Attack(self.cell_group.me.unit.id, self.weapon.name, targets, mercy, joint)


def attack_options(
    situation: Situation, reachable: list[CellGroup], targets: list[Fighter] | None = None
) -> list[AttackOption]:
    found: list[AttackOption] = []
    targets = situation.targets if targets is None else targets
    risks = _risks(situation, reachable)
    for cell_group, risk in zip(reachable, risks, strict=True):
        me = cell_group.me
        reach = me.reach + situation.me.capabilities.move
        near = [each for each in targets if situation.me.square.distance(each.square) <= reach]
        singles = [
            each
            for target in near
            for each in _options_against(situation, cell_group, target, risk)
        ]
        found += singles
        if any(weapon.locks > 1 for weapon in me.weapons):
            found += _multi_locks(singles, risk)
    return found


def best(found: list[AttackOption]) -> AttackOption | None:
    return max(found, key=_MERIT, default=None)


def is_good_enough(option: AttackOption, best_option: AttackOption) -> bool:
    shortfall = best_option.value - option.value
    as_preferred = option.preferred or not best_option.preferred
    return as_preferred and shortfall <= (1 - _GOOD_ENOUGH) * abs(best_option.value)


def _risks(situation: Situation, reachable: list[CellGroup]) -> list[float]:
    """The extra danger in each group of cells over the safest, such as water that halves AC."""
    if len(reachable) == 1:
        return [0]
    if situation.battle.board.has_modifiers:
        dangers = [-situation.place_value(cell_group.me) for cell_group in reachable]
    else:
        dangers = [situation.danger(cell_group.me) for cell_group in reachable]
    return [danger - min(dangers) for danger in dangers]


def _options_against(
    situation: Situation, cell_group: CellGroup, target: Fighter, risk: float
) -> Iterator[AttackOption]:
    me, preferred = cell_group.me, target.unit.id in situation.preferred
    for distance, cells, exchange in _ranges(situation, cell_group, target):
        for weapon in exchange.weapons:
            if weapon.range[0] <= distance <= weapon.range[1]:
                value = exchange.value(weapon, distance) - exchange.waste(weapon) - risk
                yield AttackOption(value, CellGroup(me, cells), weapon, (exchange,), preferred)


def _ranges(
    situation: Situation, cell_group: CellGroup, target: Fighter
) -> list[tuple[int, list[Cell], Exchange]]:
    """The cells in reach of the target, in groups from which an attack is the same."""
    me = cell_group.me
    at_distance: defaultdict[int, list[Cell]] = defaultdict(list)
    distances = target.square.distances(cell_group.cells, me.square.span)
    for cell, distance in zip(cell_group.cells, distances, strict=True):
        if distance <= me.reach:
            at_distance[distance].append(cell)
    if not at_distance:
        return []
    if not target.unit.machine.weak_points:
        exchange = Exchange(situation, me, target)
        return [(distance, cells, exchange) for distance, cells in at_distance.items()]

    def exchange_from(cell: Cell) -> Exchange:
        return Exchange(situation, Fighter(replace(me.unit, at=cell), me.capabilities), target)

    return [
        (distance, [cell], exchange_from(cell))
        for distance, cells in at_distance.items()
        for cell in cells
    ]


def _multi_locks(singles: list[AttackOption], risk: float) -> Iterator[AttackOption]:
    """Multi-locks, each at the best targets that one cell has in reach."""
    from_cell: defaultdict[tuple[Cell, str], list[AttackOption]] = defaultdict(list)
    for single in singles:
        if single.weapon.locks > 1:
            for cell in single.cell_group.cells:
                from_cell[cell, single.weapon.name].append(single)
    for (cell, _), each in from_cell.items():
        first, *rest = sorted(each, key=_MERIT, reverse=True)[: each[0].weapon.locks]
        extras = [(one.value + risk + one.exchanges[0].waste(one.weapon), one) for one in rest]
        if worthwhile := [(value, one) for value, one in extras if value > 0]:
            yield AttackOption(
                first.value + sum(value for value, _ in worthwhile),
                CellGroup(first.cell_group.me, [cell]),
                first.weapon,
                (*first.exchanges, *(one.exchanges[0] for _, one in worthwhile)),
                first.preferred,
            )


def should_open_joint(situation: Situation, option: AttackOption, tactics: Tactics) -> bool:
    """Whether to open a joint attack. Only autopilot allies count, so that no person is hurried."""
    exchange = option.exchanges[0]
    target = exchange.target
    alone = len(option.exchanges) > 1 or situation.spares(target) or exchange.mercy(option.weapon)
    if alone or exchange.falls(option.weapon) > _LIKELY or not _better_jointly(situation, option):
        return False
    acting = acting_group(situation.battle)
    return any(
        mate.square.distance(target.square) <= mate.capabilities.move + mate.reach
        for mate in situation.friends
        if mate.weapons and mate.unit.id in acting and mate.unit.id in tactics
    )


def joining(situation: Situation, reachable: list[CellGroup]) -> Plan:
    """A plan to join the open joint attack, unless it is not needed or another is much better."""
    joint = situation.battle.joint
    assert joint
    found = attack_options(situation, reachable)
    at_target = [
        each
        for each in found
        if len(each.exchanges) == 1 and each.exchanges[0].target.unit.id == joint.targets[0]
    ]
    option, otherwise = best(at_target), best(found)
    if not (option and otherwise) or _target_will_fall(situation):
        return ()
    if not is_good_enough(option, otherwise):
        return ()
    moves = safest(situation, [option.cell_group]).moves(situation.me.unit)
    return *moves, option.command(joint=True)


def _better_jointly(situation: Situation, option: AttackOption) -> bool:
    """A shield halves every strike at once, so a joint attack on one needs a stronger reason."""
    exchange, estimate = option.exchanges[0], situation.cache.estimate
    me, target = exchange.me, exchange.target
    distance = option.cell_group.square(option.cell_group.cells[0]).distance(target.square)
    loss, falls = exchange.counter(distance)
    jointly = estimate(me, option.weapon, target, joint=True)
    stronger_jointly = jointly.mean > estimate(me, option.weapon, target).mean
    return stronger_jointly or (falls if target.unit.machine.shield else loss) > 0


def _target_will_fall(situation: Situation) -> bool:
    cache, battle = situation.cache, situation.battle
    assert battle.joint
    target = cache.fighter(battle.units[battle.joint.targets[0]])
    estimates = []
    for strike in battle.joint.strikes:
        unit = battle.units[strike.unit]
        weapon = modified_weapon(battle.board, unit, aimed_weapon(unit, strike.weapon))
        estimates.append(cache.estimate(cache.fighter(unit), weapon, target))
    return target.unit.hp <= 0 or target.expected_loss(together(estimates)).falls > _LIKELY
