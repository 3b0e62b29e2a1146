"""Erasing a campaign for good. It vanishes in one commit, and its rows are removed afterwards."""

import logging
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import delete, select
from sqlalchemy.exc import DatabaseError
from sqlmodel import Session, col

from app.store.archives.removal import every_part, remove_in_pieces
from app.store.database import Database, vacuum
from app.store.rows import CampaignRow, ErasedRow

_TRIES_TO_EMPTY_THE_LOG, _PAUSE_SECONDS = 20, 0.05

_log = logging.getLogger(__name__)


def mark_erased(session: Session, campaign_id: str) -> bool:
    """Hides it as an unfinished import is hidden. False unless it is among the deleted ones."""
    campaign = session.get(CampaignRow, campaign_id)
    if campaign is None or campaign.deleted_at is None or campaign.importing:
        return False
    campaign.importing = True
    session.merge(ErasedRow(id=campaign_id))
    return True


def remove_erased(database: Database, campaign_id: str) -> None:
    """It is slow, so keep it off the event loop. The next start does whatever it leaves undone."""
    try:
        with suppress(OSError):  # On a full disk, removing the rows matters more.
            _vacuum_marker(database).touch()
        remove_in_pieces(database, campaign_id)
        for _ in range(_TRIES_TO_EMPTY_THE_LOG):
            if database.between_writes(_empty_log, database.file):
                return
            time.sleep(_PAUSE_SECONDS)
    except (DatabaseError, sqlite3.Error) as error:
        cause = getattr(error, "orig", error)
        _log.error("An erased campaign was not all removed; the next start goes on: %s", cause)
    except RuntimeError:  # The server is stopping, and has closed the database.
        pass


def finish_erasures(database: Database) -> None:
    """At the start, while nobody plays, since rewriting the file holds up every write."""
    try:
        for campaign_id in database.read(_not_yet_removed):
            remove_erased(database, campaign_id)
        if _vacuum_marker(database).exists():
            vacuum(database.file)
            _vacuum_marker(database).unlink()
    except (DatabaseError, sqlite3.Error, OSError) as error:
        cause = getattr(error, "orig", error)
        _log.error("An erased campaign's space in the database was not cleared: %s", cause)


def erase(session: Session, campaign_id: str) -> None:
    """In one transaction, for a database that no server is using.

    Only its id is kept, so that a restore does not bring it back.
    """
    for table, its_rows in every_part(campaign_id):
        session.exec(delete(table).where(its_rows))
    session.merge(ErasedRow(id=campaign_id))


def _not_yet_removed(session: Session) -> list[str]:
    marked = (
        col(CampaignRow.importing).is_(True),
        col(CampaignRow.id).in_(select(col(ErasedRow.id))),
    )
    return list(session.scalars(select(col(CampaignRow.id)).where(*marked)))


def _vacuum_marker(database: Database) -> Path:
    """While it exists, the file's free space may hold scraps of an erased campaign."""
    return database.file.with_name("vacuum-due")


def _empty_log(file: Path) -> bool:
    """The log holds earlier copies of the rows. False, without waiting, if somebody is reading."""
    with closing(sqlite3.connect(file, timeout=0)) as connection:
        busy, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not busy
