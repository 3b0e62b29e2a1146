"""The direct effect of one command on the battle and the table, whoever gave it."""

from dataclasses import replace
from typing import NamedTuple

from app.formats.overrides import Add, Origin, Override, Refit
from app.rules.battle import Battle
from app.rules.commands import Command
from app.rules.dice import Dice
from app.rules.play import play
from app.rules.refusals import Reason, require
from app.table.checks import CheckCommand, play_check_command
from app.table.commands import TableCommand, change_table
from app.table.events import AnyEvent
from app.table.overrides.apply import apply_override
from app.table.overrides.units import added_ids
from app.table.state import GameState
from app.table.table import FIGHT_BACK, StandingOrders, Table

MOST_UNITS_EVER = 2000


class Applied(NamedTuple):
    """A state in the middle of a step. Its prompts and falls are still those of the last one."""

    state: GameState
    events: tuple[AnyEvent, ...] = ()


def apply_command(
    state: GameState,
    command: Command | Override | TableCommand | CheckCommand,
    dice: Dice,
    series: str,
) -> Applied:
    """`series` goes into the ids of added units."""
    battle, table, zones = state.battle, state.table, state.mission.zones
    events: tuple[AnyEvent, ...]
    if isinstance(command, TableCommand):
        table, events = change_table(battle, table, command, zones)
    elif isinstance(command, CheckCommand):
        table, events = play_check_command(battle, table, command, state.step, dice)
    elif isinstance(command, Override):
        battle, events = apply_override(battle, command, series, dice, zones)
    else:
        battle, events = play(battle, command, dice)
    if isinstance(command, Add):
        table = _with_added_units(battle, table, command, added_ids(state.battle, command, series))
    if isinstance(command, Refit) and command.fresh and command.machine:
        # Its damage must not be charged to the machine that the pilot has left.
        pilot = table.origins.get(command.unit, Origin()).pilot
        origin = Origin(pilot, command.origin.machine if command.origin else None)
        table = replace(table, origins={**table.origins, command.unit: origin})
    return Applied(replace(state, battle=battle, table=table), events)


def _with_added_units(battle: Battle, table: Table, command: Add, units: list[str]) -> Table:
    """Added units counter if the GM's others do, and are on autopilot if their side's are."""
    # The table keeps its settings for a removed unit, which an undo or a redo may bring back.
    known = {*battle.everyone, *table.owners, *table.orders, *table.origins, *table.masked}
    known |= {*table.lenders, *table.flown, *table.tactics}
    require(len(known) <= MOST_UNITS_EVER, Reason.TOO_MANY_ADDED, most=MOST_UNITS_EVER)
    mates = [unit for unit in table.flown if unit in battle.units and unit not in table.owners]
    like_mates = any(battle.units[unit].side == command.side for unit in mates)
    # Alone, there is no GM to play them.
    on_autopilot = units if like_mates or table.solo_member else []
    given = _orders_for_added(battle, table, command)
    orders = dict.fromkeys(units, given) if given else {}
    origins = dict.fromkeys(units, command.origin) if command.origin else {}
    masked = tuple(unit for unit in table.masked if unit not in units)
    return replace(
        table,
        orders={**table.orders, **orders},
        flown=(*(unit for unit in table.flown if unit not in units), *on_autopilot),
        origins={**table.origins, **origins},
        masked=(*masked, *units) if command.masked else masked,
    )


def _orders_for_added(battle: Battle, table: Table, command: Add) -> StandingOrders | None:
    """Orders for added units, with the mercy and weapon that their side's orders share."""
    fighting = {
        unit: orders
        for unit, orders in table.orders.items()
        if (orders.reaction, orders.cover) == (FIGHT_BACK.reaction, FIGHT_BACK.cover)
    }
    side = (key for key, unit in battle.everyone.items() if unit.side == command.side)
    shared = {fighting[unit] for unit in side if unit in fighting}
    return shared.pop() if len(shared) == 1 else FIGHT_BACK if fighting else None
