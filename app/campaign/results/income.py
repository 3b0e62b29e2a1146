"""Works out a result's income and repair bills."""

from collections.abc import Iterable, Iterator, Mapping

from app.campaign.intermission.ledger import GROUP, shared, total
from app.campaign.intermission.settings import Intermission, Rates
from app.campaign.pilots.pilot import CampaignPilot
from app.campaign.results.effects import damage_to_carry, origin_of, players_who_flew
from app.campaign.results.funds import Item, Payments, Payout, PayTerms
from app.campaign.results.result import BattleVerdict, Result, UnitResult
from app.table.missions.conditions import holds
from app.table.state import GameState


def terms_for(
    state: GameState, intermission: Intermission, pilots: Mapping[str, CampaignPilot]
) -> PayTerms | None:
    """None while the intermission is off."""
    if not intermission.on:
        return None
    own = players_who_flew(state, pilots)
    return PayTerms(intermission.prices.rates, own if own and intermission.own_purses else (GROUP,))


def proposed_payments(state: GameState, result: Result, terms: PayTerms) -> Payments:
    """An amount goes to the pilots who earned it, or else is shared among all who flew."""

    def purses_of(units: Iterable[str]) -> list[str]:
        pilots = {origin_of(state, unit).pilot for unit in units}
        return [purse for purse in terms.purses if purse in pilots] or list(terms.purses)

    lines = list(_lines(state, result, terms.rates))
    sums = {
        item: total(shared(amount, purses_of(by)) for kind, amount, by in lines if kind is item)
        for item in Item
    }
    return {purse: {item: sums[item].get(purse, 0) for item in Item} for purse in terms.purses}


def payout_of(state: GameState, result: Result, terms: PayTerms | None) -> Payout | None:
    """The proposal, with each amount that the GM has typed in place of the proposed one."""
    if terms is None:
        return None
    proposed = proposed_payments(state, result, terms)
    edits = result.funds_edits
    return Payout(terms, {key: {**items, **edits.get(key, {})} for key, items in proposed.items()})


def _lines(
    state: GameState, result: Result, rates: Rates
) -> Iterator[tuple[Item, int, Iterable[str]]]:
    """Each amount, with the units that it is due to."""
    units = state.battle.units
    if result.verdict is BattleVerdict.WON:
        yield Item.OBJECTIVES, rates.objective * max(1, _objectives_met(state, result.side)), ()
    for each in result.units:
        unit = units[each.unit]
        if unit.side == result.side:
            if _is_billed(state, each):
                yield Item.REPAIRS, rates.repair * damage_to_carry(unit), [unit.id]
            continue
        victors = [by for by in each.shot_down_by if units[by].side == result.side]
        if victors:
            yield Item.KILLS, rates.kill * unit.machine.span, victors
        if each.captured:
            yield Item.CAPTURES, rates.capture * unit.machine.span, each.captured_by


def _objectives_met(state: GameState, side: str) -> int:
    ours = (each for each in state.mission.active_objectives if each.winner == side)
    return sum(holds(each.when, state.facts) for each in ours)


def _is_billed(state: GameState, entry: UnitResult) -> bool:
    """An ally pays its own bill, and a masked machine's would give its HP away."""
    players = entry.unit in state.table.owners or origin_of(state, entry.unit).machine is not None
    repaired = not (entry.damage or entry.written_off)
    return players and repaired and entry.unit not in state.table.masked
