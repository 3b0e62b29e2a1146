"""The switches that the GM has set for a whole campaign."""

from sqlmodel import Session

from app.campaign.records import Record
from app.formats.house_rules import Switches
from app.store.codes import new_id
from app.store.repositories import HOUSE_RULES


def record_of(session: Session, campaign: str) -> Record[Switches] | None:
    """None until the GM first saves them."""
    return next(iter(HOUSE_RULES.all(session, campaign)), None)


def of_campaign(session: Session, campaign: str) -> Switches:
    record = record_of(session, campaign)
    return record.value if record else {}


def save(session: Session, campaign: str, switches: Switches, revision: int) -> None:
    if record := record_of(session, campaign):
        HOUSE_RULES.change(session, campaign, record.id, lambda _: switches, revision)
    else:
        HOUSE_RULES.add(session, campaign, new_id(), switches)
