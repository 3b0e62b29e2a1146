"""How far each member has followed a battle by post."""

from datetime import datetime

from sqlmodel import Session, insert

from app.store.commits import Statement
from app.store.rows import VisitRow

_PUT = insert(VisitRow).prefix_with("OR REPLACE")


def storing(battle: str, member: str, step: int, time: datetime) -> Statement:
    return Statement(_PUT, {"battle_id": battle, "member_id": member, "step": step, "time": time})


def last(session: Session, battle: str, member: str) -> VisitRow | None:
    return session.get(VisitRow, (battle, member))
