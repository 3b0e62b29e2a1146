"""The whole result as the server proposes it, for confirming without the GM's form."""

from collections.abc import Mapping
from dataclasses import replace

from app.campaign.pilots.pilot import CampaignPilot
from app.campaign.results.effects import origin_of
from app.campaign.results.result import (
    USUAL_POINTS,
    AwardPlan,
    PilotAward,
    Result,
    players_side,
    propose_result,
)
from app.table.state import GameState


def usual_result(state: GameState, pilots: Mapping[str, CampaignPilot]) -> Result:
    """Every machine is repaired, and each player's pilot who flew gets the usual points."""
    flew = {origin_of(state, unit).pilot for unit in state.battle.units}
    awards = (PilotAward(key) for key, pilot in pilots.items() if pilot.owner and key in flew)
    plan = AwardPlan(USUAL_POINTS, 0, tuple(awards))
    outcome = propose_result(state.battle, state.falls, players_side(state))
    return replace(outcome, awards=plan.earnings(), award_plan=plan)
