"""Pictures. None is ever changed or dropped, since an old battle may still show it."""

from hashlib import sha256

from sqlmodel import Session

from app.store.codes import id_for
from app.store.rows import PictureRow


def add(session: Session, campaign: str, data: bytes) -> str:
    picture = id_for(campaign, sha256(data).hexdigest())
    if by_id(session, picture) is None:
        session.add(PictureRow(id=picture, campaign_id=campaign, data=data))
    return picture


def by_id(session: Session, picture: str) -> PictureRow | None:
    return session.get(PictureRow, picture)
