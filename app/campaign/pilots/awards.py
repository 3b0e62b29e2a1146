"""What the GM gives a pilot. An award only adds, so it cannot undo anybody's edit."""

from dataclasses import dataclass, replace

from app.campaign.pilots.pilot import CampaignPilot


@dataclass(frozen=True, slots=True)
class Award:
    id: str
    points: int = 0
    picks: int = 0
    gift: str | None = None  # a feat


def awarded(pilot: CampaignPilot, award: Award) -> CampaignPilot:
    """A gift of a feat that the pilot had picked gives the pick back."""
    if award.id in pilot.awards:
        return pilot
    gift = (award.gift,) if award.gift else ()
    return replace(
        pilot,
        sheet=replace(pilot.sheet, feats=tuple(dict.fromkeys(pilot.sheet.feats + gift))),
        gifts=tuple(dict.fromkeys(pilot.gifts + gift)),
        awarded_points=pilot.awarded_points + award.points,
        awarded_feats=pilot.awarded_feats + award.picks,
        awards=(*pilot.awards, award.id),
    )
