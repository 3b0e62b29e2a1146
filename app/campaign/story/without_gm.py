"""What is decided for a group with no GM: its line-up, its deadline, the end and the result."""

from collections.abc import Sequence
from dataclasses import replace

from app.campaign.pilots.pilot import Fate
from app.campaign.results.funds import Item, Payments
from app.campaign.results.result import NO_AWARDS, BattleVerdict, Result
from app.campaign.scenarios.assets import CampaignAssets
from app.campaign.scenarios.line_up import LineUp, SeatAssignment, own_machine, pilots_to_seat
from app.formats.scenario import Scenario
from app.table.commands import SetPace
from app.table.driver import is_decided
from app.table.state import GameState
from app.table.table import Halt, Pace


def line_up_for(scenario: Scenario, assets: CampaignAssets, players: Sequence[str]) -> LineUp:
    """One seat for each of these players. The other seats stay empty."""
    on_the_map = {piece.pilot for piece in scenario.pieces if not piece.seat}
    pilots = {assets.owner_of(key): key for key in reversed(pilots_to_seat(assets, on_the_map))}
    taken = [
        SeatAssignment(pilots[each], each, own_machine(pilots[each], assets))
        if each in pilots
        else SeatAssignment(player=each)
        for each in players
    ]
    return [*taken, *[None] * (len(scenario.seats) - len(taken))]


def pace_for(state: GameState, pace: Pace) -> SetPace:
    """A lone player keeps nobody waiting, so has no deadline."""
    players = set(state.table.owners.values())
    return SetPace(pace) if len(players) > 1 else SetPace(pace, deadline=None)


def needs_finishing(state: GameState) -> bool:
    """Whether it has come to an end that only a GM would otherwise declare."""
    battle = state.battle
    ended = is_decided(state) or state.table.halt is Halt.STALEMATE
    return ended and not (battle.over or battle.attack or battle.joint)


def unattended_units(state: GameState) -> tuple[str, ...]:
    """Those that would wait for a GM, such as one that a trigger has added."""
    table, units = state.table, () if state.battle.over else state.battle.units
    return tuple(unit for unit in units if unit not in table.owners and unit not in table.flown)


def lenient(result: Result) -> Result:
    """Everyone comes home. Only a win earns points, or giving up would be a way to earn them."""
    result = replace(result, units=tuple(replace(each, fate=Fate.FIT) for each in result.units))
    if result.verdict is BattleVerdict.WON:
        return result
    units = tuple(replace(each, captured=False, captured_by=()) for each in result.units)
    return replace(result, units=units, awards=(), award_plan=NO_AWARDS)


def without_debt(result: Result, proposed: Payments) -> Result:
    """Repairs never eat into the pay for a win, and a battle that was not won changes no purse."""
    edits: dict[str, dict[Item, int]] = {}
    for purse, items in proposed.items():
        bounty = items[Item.KILLS] + items[Item.CAPTURES]
        if result.verdict is not BattleVerdict.WON:
            edits[purse] = dict.fromkeys(Item, 0)
        elif items[Item.REPAIRS] > bounty:
            edits[purse] = {Item.REPAIRS: bounty}
    return replace(result, funds_edits=edits)
