"""Changes to pilots that touch more than one row."""

from dataclasses import replace

from sqlmodel import Session

from app.campaign.budget import Budget
from app.campaign.roster import Roster
from app.store import campaigns
from app.store.shelves import FEATS, HANGAR, PILOTS


def roster(session: Session, campaign: str) -> Roster:
    row = campaigns.by_id(session, campaign)
    return Roster(
        pilots={kept.id: kept.value for kept in PILOTS.all(session, campaign)},
        machines={kept.id: kept.value for kept in HANGAR.all(session, campaign)},
        feats={kept.value.name: kept.value for kept in FEATS.all(session, campaign)},
        starting=Budget(row.starting_points, row.starting_feats),
    )


def assign(session: Session, campaign: str, key: str, machine: str | None) -> None:
    """Put a pilot in a machine, or in none. Whoever cannot share it gets out."""
    if machine is not None:
        HANGAR.get(session, campaign, machine)
    kept = PILOTS.change(session, campaign, key, lambda pilot: replace(pilot, machine=machine))
    for rival in roster(session, campaign).rivals(key, kept.value):
        PILOTS.change(session, campaign, rival, lambda pilot: replace(pilot, machine=None))
