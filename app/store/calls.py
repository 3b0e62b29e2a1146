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
    roller = PILOTS.get(session, campaign, pilot).value

    def once(kept: CampaignCall) -> CampaignCall:
        if kept.call.checks_of(pilot):
            return kept
        call = rolled(kept.call, pilot, roller.sheet, dice)
        return CampaignCall(call, datetime.now(UTC), (*kept.players, (pilot, roller.owner)))

    CALLS.change(session, campaign, key, once)


def withdraw(session: Session, campaign: str, key: str) -> None:
    CALLS.change(session, campaign, key, lambda kept: replace(kept, call=withdrawn(kept.call)))
