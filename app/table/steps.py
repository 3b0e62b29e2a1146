"""From one moment to the next."""

from collections.abc import Iterable
from dataclasses import replace

from app.rules.battle import Battle
from app.rules.commands import UnitCommand
from app.rules.dice import Dice
from app.rules.initiative import begin
from app.rules.play import play
from app.rules.refusals import Reason, require
from app.table.commands import (
    AnyCommand,
    Assign,
    SetOrders,
    SetSideOrders,
    SetTimeLimit,
    TableCommand,
)
from app.table.events import AnyEvent, Assigned, PlayedByGm, TimeLimitSet
from app.table.moment import Moment, Step
from app.table.prompts import prompts_after
from app.table.table import StandingOrders, Table
from app.table.viewer import Viewer

FIRST_STEP = 1


def first_step(battle: Battle, table: Table, dice: Dice) -> Step:
    battle, events = begin(battle, dice)
    prompts = prompts_after((), None, battle, FIRST_STEP)
    return Step(None, events, Moment(FIRST_STEP, battle, table, prompts))


def take_step(moment: Moment, command: AnyCommand, dice: Dice, by: Viewer | None = None) -> Step:
    battle, table, step = moment.battle, moment.table, moment.step + 1
    events: tuple[AnyEvent, ...]
    if isinstance(command, TableCommand):
        table, events = _change_table(battle, table, command)
    else:
        battle, events = play(battle, command, dice)
    unit = command.unit if isinstance(command, UnitCommand) else None
    if unit is not None and by and not table.belongs_to(by, unit):
        events = (PlayedByGm(unit), *events)
    after = Moment(step, battle, table, prompts_after(moment.prompts, unit, battle, step))
    return Step(command, events, after, member=by.member if by else None)


def _change_table(
    battle: Battle, table: Table, command: TableCommand
) -> tuple[Table, tuple[AnyEvent, ...]]:
    everyone = {**battle.units, **battle.hidden}
    match command:
        case Assign(unit=unit, owner=owner):
            require(unit in everyone, Reason.UNKNOWN_UNIT)
            if table.owners.get(unit) == owner:
                return table, ()
            return _assign(table, unit, owner), (Assigned(unit, owner),)
        case SetOrders(unit=unit):
            require(unit in everyone, Reason.UNKNOWN_UNIT)
            return _give_orders(table, [unit], command), ()
        case SetSideOrders(side=side):
            units = [unit.id for unit in everyone.values() if unit.side == side]
            require(units, Reason.UNKNOWN_SIDE)
            return _give_orders(table, units, command), ()
        case SetTimeLimit(seconds=seconds):
            return replace(table, time_limit=seconds), (TimeLimitSet(seconds),)


def _assign(table: Table, unit: str, owner: str | None) -> Table:
    """Standing orders are the old owner's own, so they are not handed over."""
    owners = {key: member for key, member in {**table.owners, unit: owner}.items() if member}
    orders = {key: given for key, given in table.orders.items() if key != unit}
    return replace(table, owners=owners, orders=orders)


def _give_orders(table: Table, units: Iterable[str], given: SetOrders | SetSideOrders) -> Table:
    orders = dict(table.orders)
    for unit in units:
        old = table.orders_of(unit)
        orders[unit] = StandingOrders(given.reaction or old.reaction, given.cover or old.cover)
    return replace(table, orders=orders)
