"""Members and their tokens. Only a token's hash is kept."""

from collections.abc import Sequence

from sqlmodel import Session, col, select

from app.store.codes import hashed, new_secret
from app.store.rows import MemberRow, TokenRow
from app.table.viewer import Role


def seat(session: Session, member_id: str, campaign_id: str, name: str, role: Role) -> str:
    """Create the member unless it exists, and return a new token for it."""
    if session.get(MemberRow, member_id) is None:
        session.add(MemberRow(id=member_id, campaign_id=campaign_id, name=name, role=role))
        session.flush()
    return issue_token(session, member_id)


def issue_token(session: Session, member_id: str) -> str:
    token = new_secret()
    session.add(TokenRow(hash=hashed(token), member_id=member_id))
    return token


def by_token(session: Session, token: str) -> MemberRow | None:
    query = select(MemberRow).join(TokenRow).where(TokenRow.hash == hashed(token))
    return session.exec(query).first()


def of_campaign(session: Session, campaign_id: str) -> Sequence[MemberRow]:
    query = select(MemberRow).where(MemberRow.campaign_id == campaign_id)
    return session.exec(query.order_by(col(MemberRow.created_at))).all()


def gm_of(session: Session, campaign_id: str) -> MemberRow | None:
    return next((each for each in of_campaign(session, campaign_id) if each.role == Role.GM), None)
