"""Reading a campaign's intermission and its purses, and adding to its ledger."""

from collections.abc import Callable
from dataclasses import replace

from sqlmodel import Session

from app.campaign.intermission.ledger import LedgerEntry, into_purses, total
from app.campaign.intermission.settings import Intermission
from app.store.codes import new_id
from app.store.repositories import INTERMISSION, LEDGER, PILOTS


def intermission_of(session: Session, campaign: str) -> Intermission:
    return next((record.value for record in INTERMISSION.all(session, campaign)), Intermission())


def change_intermission(
    session: Session, campaign: str, change: Callable[[Intermission], Intermission]
) -> None:
    if records := INTERMISSION.all(session, campaign):
        INTERMISSION.change(session, campaign, records[0].id, change)
    else:
        INTERMISSION.add(session, campaign, new_id(), change(Intermission()))


def balances(session: Session, campaign: str) -> dict[str, int]:
    """By purse. An empty one is left out."""
    return total(record.value.amounts for record in LEDGER.all(session, campaign))


def post(session: Session, campaign: str, key: str, entry: LedgerEntry) -> None:
    """Adds the entry, unless its key is there already."""
    own_purses = intermission_of(session, campaign).own_purses
    pilots = {each.id: each.value for each in PILOTS.all(session, campaign)} if own_purses else {}
    amounts = into_purses(entry.amounts, pilots, own_purses=own_purses)
    LEDGER.add(session, campaign, key, replace(entry, amounts=amounts))
