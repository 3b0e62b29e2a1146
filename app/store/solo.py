"""The battles that members play alone. They are in no list of the campaign's, and in no export."""

from collections.abc import Sequence

from sqlmodel import Session, col, select

from app.store.rows import BattleRow


def played_by(session: Session, campaign: str, member: str) -> Sequence[BattleRow]:
    """Newest first."""
    query = select(BattleRow).filter_by(campaign_id=campaign, solo_member=member)
    return session.exec(query.order_by(col(BattleRow.created_at).desc())).all()
