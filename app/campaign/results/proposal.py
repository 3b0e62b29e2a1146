"""The whole result as the server proposes it, for confirming without the GM's form."""

from collections.abc import Mapping
from dataclasses import replace

from app.campaign.pilots.pilot import CampaignPilot
from app.campaign.results.effects import players_who_flew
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
    awards = (PilotAward(key) for key in players_who_flew(state, pilots))
    plan = AwardPlan(USUAL_POINTS, 0, tuple(awards))
    outcome = propose_result(state.battle, state.falls, players_side(state))
    return replace(outcome, awards=plan.earnings(), award_plan=plan)
