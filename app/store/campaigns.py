"""Campaigns."""

from collections.abc import Sequence

from sqlmodel import Session, col, select

from app.store import members
from app.store.codes import id_for, new_id
from app.store.rows import CampaignRow
from app.table.viewer import Role


def found(session: Session, campaign_id: str, name: str) -> tuple[CampaignRow, str]:
    """Create the campaign unless it exists, and return it with a token for its GM."""
    campaign = session.get(CampaignRow, campaign_id)
    if campaign is None:
        campaign = CampaignRow(id=campaign_id, name=name, invite=new_id())
        session.add(campaign)
        session.flush()
    return campaign, members.seat(session, id_for(campaign_id), campaign_id, "GM", Role.GM)


def by_id(session: Session, campaign_id: str) -> CampaignRow:
    return session.get_one(CampaignRow, campaign_id)


def by_invite(session: Session, invite: str) -> CampaignRow | None:
    return session.exec(select(CampaignRow).where(CampaignRow.invite == invite)).first()


def newest_first(session: Session) -> Sequence[CampaignRow]:
    return session.exec(select(CampaignRow).order_by(col(CampaignRow.created_at).desc())).all()


def any_exist(session: Session) -> bool:
    return session.exec(select(CampaignRow.id).limit(1)).first() is not None
