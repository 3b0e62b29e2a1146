"""Checks and contests between battles."""

from dataclasses import replace
from datetime import UTC, datetime

from sqlmodel import Session

from app.campaign.calls import CampaignCall
from app.rules.calls import rolled, withdrawn
from app.rules.dice import Dice
from app.store.shelves import CALLS, PILOTS


def roll(session: Session, campaign: str, key: str, pilot: str, dice: Dice) -> None:
    """Asking again changes nothing."""
    sheet = PILOTS.get(session, campaign, pilot).value.sheet

    def once(kept: CampaignCall) -> CampaignCall:
        if kept.call.checks_of(pilot):
            return kept
        return CampaignCall(rolled(kept.call, pilot, sheet, dice), datetime.now(UTC))

    CALLS.change(session, campaign, key, once)


def withdraw(session: Session, campaign: str, key: str) -> None:
    CALLS.change(session, campaign, key, lambda kept: replace(kept, call=withdrawn(kept.call)))
