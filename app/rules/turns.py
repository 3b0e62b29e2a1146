"""The acting group, delay, lost turns and the next round (rules 3.2 to 3.5)."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile, groupby, islice
from operator import attrgetter

from app.rules.battle import Battle, FormerPlace
from app.rules.commands import Delay, End
from app.rules.events import Delayed, Outcome, RoundBegan, TurnEnded, TurnLost, outcome
from app.rules.house_rules import DelayLasts
from app.rules.influences import expire_influences
from app.rules.morale import AFTER_CONFUSION, confused
from app.rules.per_round import apply_per_round
from app.rules.refusals import Reason, require
from app.rules.units import FRESH_TURN, Turn, Unit


def still_to_act(battle: Battle) -> list[Unit]:
    return list(_queue(battle))


def acting_group(battle: Battle) -> list[str]:
    """The acting group without its confused pilots, even while an attack is open."""
    if battle.over:
        return []
    _side, allies = next(groupby(_queue(battle), attrgetter("side")), (None, ()))
    return [unit.id for unit in allies if not confused(unit.mp)]


def acting(battle: Battle) -> list[str]:
    return [] if battle.attack else acting_group(battle)


def with_turn_ended(unit: Unit) -> Unit:
    return replace(unit, turn=replace(unit.turn, finished=True), turns_lost_running=0)


def check_unmoved(unit: Unit) -> None:
    require(not (unit.turn.moved or unit.turn.launched), Reason.NOT_AFTER_MOVING)


def end_turn(battle: Battle, command: End) -> Outcome:
    return outcome(
        battle.with_units(with_turn_ended(battle.units[command.unit])), TurnEnded(command.unit)
    )


def later_than(battle: Battle, unit: Unit) -> Iterator[str]:
    queue = (waiting.id for waiting in _queue(battle))
    return islice(dropwhile(lambda other: other != unit.id, queue), 1, None)


def check_delay(battle: Battle, command: Delay) -> None:
    unit = battle.units[command.unit]
    check_unmoved(unit)
    require(not unit.turn.delayed, Reason.ALREADY_DELAYED)
    require(battle.unit(command.after).id in later_than(battle, unit), Reason.NOT_LATER)


def delay(battle: Battle, command: Delay) -> Outcome:
    unit, leader = battle.units[command.unit], battle.units[command.after]
    if battle.rules.delay_lasts is DelayLasts.ROUND:
        place = FormerPlace(unit.id, unit.initiative, battle.order[battle.order.index(unit.id) + 1])
        battle = replace(battle, former_places=(*battle.former_places, place))
    order = [other for other in battle.order if other != unit.id]
    order.insert(order.index(leader.id) + 1, unit.id)
    unit = replace(unit, initiative=leader.initiative, turn=replace(unit.turn, delayed=True))
    return outcome(
        replace(battle.with_units(unit), order=tuple(order)), Delayed(unit.id, leader.id)
    )


def advance(battle: Battle) -> Outcome:
    """Skips lost turns and starts new rounds until somebody has a decision to make."""
    if battle.attack or battle.joint or battle.over:
        return Outcome(battle)
    result = Outcome(battle)
    while any(unit.in_action for unit in result.battle.units.values()):
        result = Outcome(_with_extra_turns_begun(result.battle), result.events)
        first = next(_queue(result.battle), None)
        if first is None:
            result = result.then(_next_round(result.battle))
        elif confused(first.mp):
            result = result.then(_lose_turn(result.battle, first))
        else:
            break
    return result


def _queue(battle: Battle) -> Iterator[Unit]:
    units = map(battle.units.__getitem__, battle.order)
    return (unit for unit in units if not unit.turn.finished and unit.in_action)


def _next_round(battle: Battle) -> Outcome:
    rested = (replace(unit, turn=FRESH_TURN, counters_made=0) for unit in battle.units.values())
    battle = _with_delays_undone(replace(battle.with_units(*rested), round=battle.round + 1))
    result = outcome(battle, RoundBegan(battle.round)).then(expire_influences(battle))
    return result.then(apply_per_round(result.battle))


def _with_delays_undone(battle: Battle) -> Battle:
    if not battle.former_places:
        return battle
    order = list(battle.order)
    for place in reversed(battle.former_places):
        order.remove(place.unit)
        order.insert(order.index(place.before), place.unit)
        battle = battle.with_units(replace(battle.units[place.unit], initiative=place.initiative))
    # A reinforcement may have come between a unit and the one that followed it.
    order.sort(key=lambda unit: -battle.units[unit].initiative)
    return replace(battle, order=tuple(order), former_places=())


def _with_extra_turns_begun(battle: Battle) -> Battle:
    again = [
        replace(unit, turn=Turn(extra=unit.turn.extra - 1))
        for unit in battle.units.values()
        if unit.turn.extra and unit.turn.finished
    ]
    return battle.with_units(*again) if again else battle


def _lose_turn(battle: Battle, unit: Unit) -> Outcome:
    lost = unit.turns_lost_running + 1
    unit = replace(with_turn_ended(unit), mp=AFTER_CONFUSION, turns_lost_running=lost)
    return outcome(battle.with_units(unit), TurnLost(unit.id, AFTER_CONFUSION))
