"""What a player has to build a pilot with (rules 1.4, 1.6)."""

from dataclasses import dataclass

from app.campaign.pilots.pilot import CampaignPilot
from app.rules.pilots import HIGHEST, TRAINED, Attribute, cost_to_raise, points_spent


@dataclass(frozen=True, slots=True)
class Budget:
    points: int
    feats: int


def left_to(pilot: CampaignPilot, starting: Budget) -> Budget:
    """Less than nothing, where the GM has built beyond it."""
    return Budget(
        points=starting.points + pilot.awarded_points - points_spent(pilot.sheet),
        feats=starting.feats + pilot.awarded_feats - len(pilot.picks),
    )


def affordable(pilot: CampaignPilot, attribute: Attribute, starting: Budget) -> int:
    """How high the points left would take it. Below a trained pilot's score none is for sale."""
    score, points = pilot.sheet.score(attribute), left_to(pilot, starting).points
    while TRAINED <= score < HIGHEST and cost_to_raise(score) <= points:
        points -= cost_to_raise(score)
        score += 1
    return score
