"""Creating, finding, configuring and deleting campaigns."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import chain, count

from sqlmodel import Session, col, select

from app.formats.documents import LONGEST_NAME
from app.store import claims, members, schedules, shares
from app.store.codes import id_for, new_id, new_secret
from app.store.repository import EditConflict
from app.store.rows import CampaignRow, ErasedRow, MemberRow
from app.table.table import Pace
from app.table.viewer import Role


def create(session: Session, campaign_id: str, name: str) -> tuple[CampaignRow, str]:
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
    query = select(CampaignRow).where(CampaignRow.invite == invite)
    return session.exec(query.where(col(CampaignRow.deleted_at).is_(None))).first()


def newest_first(session: Session) -> Sequence[CampaignRow]:
    """Includes the deleted ones, but not an import that is unfinished."""
    query = select(CampaignRow).where(col(CampaignRow.importing).is_not(True))
    return session.exec(query.order_by(col(CampaignRow.created_at).desc())).all()


def any_exist(session: Session) -> bool:
    return session.exec(select(CampaignRow.id).limit(1)).first() is not None


def was_erased(session: Session, campaign_id: str) -> bool:
    return session.get(ErasedRow, campaign_id) is not None


def unused_name(session: Session, name: str) -> str:
    """The name, with a number after it if a campaign here has it already."""
    taken = set(session.exec(select(CampaignRow.name)))
    plain = re.sub(r" \(\d{1,3}\)$", "", name)
    endings = (f" ({number})" for number in count(2))
    numbered = (plain[: LONGEST_NAME - len(ending)] + ending for ending in endings)
    return next(each for each in chain([name], numbered) if each not in taken)


def configure(
    session: Session,
    campaign_id: str,
    revision: int,
    name: str,
    points: int,
    feats: int,
    pace: Pace = Pace.LIVE,
) -> None:
    row, chosen = by_id(session, campaign_id), (name, points, feats, pace is Pace.POST)
    if (row.name, row.starting_points, row.starting_feats, row.by_post) != chosen:
        if revision != row.revision:
            raise EditConflict
        row.name, row.starting_points, row.starting_feats, row.by_post = chosen
        row.revision += 1


def usual_pace(session: Session, campaign_id: str) -> Pace:
    return Pace.POST if by_id(session, campaign_id).by_post else Pace.LIVE


def replace_invite(session: Session, campaign_id: str) -> None:
    """Also drops the requests for a seat that were made with the old invite."""
    by_id(session, campaign_id).invite = new_id()
    claims.drop_all(session, campaign_id)
    members.bump_access_revision(session, campaign_id)


def delete(session: Session, campaign_id: str) -> None:
    by_id(session, campaign_id).deleted_at = datetime.now(UTC)
    claims.drop_all(session, campaign_id)
    shares.drop_all(session, campaign_id)
    members.bump_access_revision(session, campaign_id)


def restore(session: Session, campaign_id: str) -> None:
    campaign = session.get(CampaignRow, campaign_id)
    if campaign and campaign.deleted_at and not campaign.importing:
        campaign.deleted_at = None
        schedules.extend_overdue(session, datetime.now(UTC), campaign_id)
        members.bump_access_revision(session, campaign_id)


def gm_token(session: Session, campaign_id: str) -> str | None:
    """Issues another token to the longest-serving GM. Their others go on working."""
    gm = _first_gm(session, campaign_id)
    return members.issue_token(session, gm.id) if gm else None


def replace_gm_token(session: Session, campaign_id: str) -> str | None:
    """Issues a token to the longest-serving GM, and revokes all their others."""
    gm, token = _first_gm(session, campaign_id), new_secret()
    return token if gm and members.reissue(session, campaign_id, gm.id, token) else None


def _first_gm(session: Session, campaign_id: str) -> MemberRow | None:
    """None in a deleted campaign. If the GM's stored role is damaged, it is repaired."""
    gm = members.gm_of(session, campaign_id) or members.damaged_gm_of(session, campaign_id)
    if gm is None or by_id(session, campaign_id).deleted_at:
        return None
    gm.role = Role.GM
    return gm
