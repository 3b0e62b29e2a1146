"""Imports a campaign. It is built and checked in a scratch database, then copied across."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from pydantic_core import from_json
from sqlalchemy import Table, select
from sqlalchemy.exc import IntegrityError, OperationalError, StatementError
from sqlmodel import Session, col

from app.formats.archive import NEWER, Archive, picture_file, table_file
from app.formats.documents import Document
from app.formats.problems import Problem, quoted
from app.locales.language import Message
from app.rules.feats import Feat
from app.store import campaigns, old_campaigns
from app.store.archives import tables
from app.store.archives.pieces import ImportedCampaign, Piece, pieces_of, store_pieces
from app.store.archives.tables import scratch_database
from app.store.archives.validation import REPOSITORY_OF, check_campaign
from app.store.codes import ID_PATTERN, new_id
from app.store.database import Database
from app.store.rows import CampaignRow
from app.workers import counted, expect

_ID = re.compile(rf"(?<![a-z0-9]){ID_PATTERN}(?![a-z0-9])".encode())


def import_campaign(
    database: Database, archive: Archive, invite: str, shipped: Iterable[Feat]
) -> ImportedCampaign:
    """All or nothing. It is slow, so keep it off the event loop.

    `shipped` are the feats for a campaign from before campaigns had their own.
    """
    return store_pieces(database, checked_pieces(database, archive, invite, shipped))


def checked_pieces(
    database: Database, archive: Archive, invite: str, shipped: Iterable[Feat]
) -> Iterator[Piece]:
    """The campaign's rows, once all have passed their checks. It only reads `database`."""
    expect(3 * sum(archive.tables.values()))  # Each is loaded, checked and copied.
    if archive.tables.keys() - {table.name for table in tables.exported()}:
        raise Problem(NEWER)
    fresh = database.read(_fresh_ids, archive)
    with scratch_database() as scratch:
        with Session(scratch) as session, session.begin():
            for table in tables.exported():
                _load(session, archive, table, fresh, invite)
            campaign = session.scalar(select(col(CampaignRow.id)))
            if campaign is None:
                raise Problem(Message("this holds no campaign"))
            if archive.version < 2:
                _upgrade_from_version_1(session, archive, campaign, shipped)
            check_campaign(session, campaign)
            if fresh:
                row = campaigns.by_id(session, campaign)
                row.name = database.read(campaigns.unused_name, row.name)
        yield from pieces_of(scratch, campaign, is_copy=bool(fresh))


def _fresh_ids(session: Session, archive: Archive) -> dict[bytes, bytes]:
    """A new id for each of the archive's, if any of them is on this server; otherwise none."""
    ids, taken = [], False
    for table in (table for table in tables.exported() if "id" in table.c):
        for number, line in enumerate(archive.lines(table.name), start=1):
            with _at_line(table, number):
                key = _document(line).get("id")
                if not (isinstance(key, str) and re.fullmatch(ID_PATTERN, key)):
                    raise Problem(Message("%(found)s is not an id", found=quoted(key)), ["id"])
            ids.append(key)
            taken = taken or bool(session.scalar(select(table.c.id).where(table.c.id == key)))
            taken = taken or (table.name == "campaign" and campaigns.was_erased(session, key))
    return {key.encode(): new_id().encode() for key in ids} if taken else {}


def _load(
    session: Session, archive: Archive, table: Table, fresh: Mapping[bytes, bytes], invite: str
) -> None:
    for number, line in enumerate(counted(archive.lines(table.name)), start=1):
        supplied: dict[str, object] = {"invite": invite} if table.name == "campaign" else {}
        if table.name == "picture":
            supplied["data"] = archive.whole(picture_file(_document(line)["id"]))
        # Ids are random, so any text that matches one, in any value, is that id.
        renamed = _ID.sub(lambda found: fresh.get(found[0], found[0]), line) if fresh else line
        with _at_line(table, number):
            document = _document(renamed)
            if archive.version < 2:
                document = _row_from_version_1(table, document)
            session.connection().execute(table.insert(), tables.to_row(table, document, supplied))


def _row_from_version_1(table: Table, row: Document) -> Document:
    if table.name == "campaign":
        return {column: value for column, value in row.items() if column != "stocked"}
    return {"version": 1, **row} if table.name in REPOSITORY_OF else row


def _upgrade_from_version_1(
    session: Session, archive: Archive, campaign: str, shipped: Iterable[Feat]
) -> None:
    old_campaigns.add_award_plans(session.connection(), campaign)
    if not any(_document(line).get("stocked") for line in archive.lines("campaign")):
        old_campaigns.add_shipped_feats(session.connection(), campaign, shipped)


def _document(line: bytes) -> Document:
    try:
        document = from_json(line, allow_inf_nan=False)
    except ValueError as error:
        raise Problem(Message("cannot be read: %(detail)s", detail=str(error))) from None
    if not isinstance(document, dict):
        raise Problem(Message("this must be one JSON object, in { }"))
    return document


@contextmanager
def _at_line(table: Table, line: int) -> Iterator[None]:
    place = f"{table_file(table.name)}:{line}"
    try:
        yield
    except Problem as problem:
        raise Problem(problem.message, [place]) from None
    except IntegrityError:
        cause = Message("this row is repeated, or refers to something outside the campaign")
        raise Problem(cause, [place]) from None
    except OperationalError:  # The server's disk failed, not the file.
        raise
    except (StatementError, OverflowError):
        raise Problem(Message("a number or a time here is not valid"), [place]) from None
