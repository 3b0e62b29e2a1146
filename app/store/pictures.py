"""Pictures. None is ever changed or dropped, since an old battle may still show it."""

from collections.abc import Iterable
from hashlib import sha256

from sqlmodel import Session, col, func, select

from app.locales.language import Message
from app.store.codes import id_for
from app.store.limits import MOST_PICTURES_MB, LimitReached
from app.store.rows import PictureRow


def id_in(campaign: str, data: bytes) -> str:
    return id_for(campaign, sha256(data).hexdigest())


def add(session: Session, campaign: str, data: bytes) -> str:
    picture = id_in(campaign, data)
    if by_id(session, picture) is None:
        _require_room(session, campaign, len(data))
        session.add(PictureRow(id=picture, campaign_id=campaign, data=data))
    return picture


def require_room_for(session: Session, campaign: str, pictures: Iterable[bytes]) -> None:
    sizes = {id_in(campaign, data): len(data) for data in pictures}
    held = set(session.exec(select(PictureRow.id).where(col(PictureRow.id).in_(sizes))))
    if new := sum(size for key, size in sizes.items() if key not in held):
        _require_room(session, campaign, new)


def _require_room(session: Session, campaign: str, size: int) -> None:
    used = select(func.total(func.length(PictureRow.data))).where(
        PictureRow.campaign_id == campaign
    )
    if session.exec(used).one() + size > MOST_PICTURES_MB * 1024 * 1024:
        full = Message("A campaign can keep %(most)s MB of pictures, and this one is full.")
        raise LimitReached(full.fill(most=MOST_PICTURES_MB))


def of_campaign(session: Session, campaign: str, picture: str | None) -> PictureRow | None:
    """A form or a file may name any id, even one of another campaign's."""
    row = by_id(session, picture) if picture else None
    return row if row and row.campaign_id == campaign else None


def by_id(session: Session, picture: str) -> PictureRow | None:
    return session.get(PictureRow, picture)
