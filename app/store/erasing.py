"""Erasing a campaign for good."""

from sqlalchemy import delete, select
from sqlmodel import Session, SQLModel, col

from app.store.archives.tables import belonging_to
from app.store.rows import CampaignRow, ErasedRow, MemberRow, TokenRow


def erase_deleted(session: Session, campaign_id: str) -> bool:
    """False if there is no such campaign among the deleted ones."""
    campaign = session.get(CampaignRow, campaign_id)
    if campaign is None or campaign.deleted_at is None or campaign.importing:
        return False
    erase(session, campaign_id)
    return True


def erase(session: Session, campaign_id: str) -> None:
    """Delete every row of it. Only its id is kept, so that a restore does not bring it back."""
    its_members = select(col(MemberRow.id)).where(col(MemberRow.campaign_id) == campaign_id)
    session.exec(delete(TokenRow).where(col(TokenRow.member_id).in_(its_members)))
    for table in reversed(SQLModel.metadata.sorted_tables):
        if table.name not in (TokenRow.__tablename__, ErasedRow.__tablename__):
            session.exec(delete(table).where(belonging_to(table, campaign_id)))
    session.merge(ErasedRow(id=campaign_id))
