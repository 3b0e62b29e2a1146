"""Exports a campaign. It is read in one transaction, so the export is consistent."""

from collections.abc import Iterator
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from sqlalchemy import Table, text
from sqlmodel import Session

from app.campaign.chat.messages import may_read
from app.formats.archive import MANIFEST, Manifest, picture_file, table_file
from app.formats.problems import Problem
from app.store import chat
from app.store.archives import tables
from app.store.archives.validation import check_campaign, damaged_columns
from app.store.repository import UnreadableRecord
from app.table.viewer import Viewer
from app.workers import counted, expect

Rows = Iterator[dict[str, Any]]


def export(session: Session, campaign: str, file: BinaryIO, reader: Viewer | None = None) -> None:
    """Write all that `reader` may read, or with no reader everything.

    Raises `Unreadable` if the file would not import, so that it cannot pass for a backup.
    """
    expect(2 * tables.count_rows(session, campaign))  # Each is written, then checked.
    write_archive(session, campaign, file, reader)
    try:
        check_campaign(session, campaign)
    except Problem as problem:
        raise UnreadableRecord(str(problem)) from None


def write_archive(session: Session, campaign: str, file: BinaryIO, reader: Viewer | None) -> None:
    counts = {}
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for table in tables.exported():
            rows = _rows(session, table, campaign)
            if table.name == "message" and reader:
                rows = _messages_for(reader, rows)
            counts[table.name] = 0
            with archive.open(table_file(table.name), "w", force_zip64=True) as lines:
                for row in counted(rows):
                    lines.write(tables.to_line(table, row))
                    counts[table.name] += 1
            if table.name == "picture":
                for row in _rows(session, table, campaign):
                    archive.writestr(picture_file(row["id"]), row["data"], ZIP_STORED)
        archive.writestr(MANIFEST, Manifest(tables=counts).model_dump_json(indent=2))


def _rows(session: Session, table: Table, campaign: str) -> Rows:
    order = text("number" if table.name == "message" else "rowid")
    query = table.select().where(tables.exported_from(table, campaign)).order_by(order)
    for row in session.connection().execute(query).mappings():
        if damaged := damaged_columns(table, values := dict(row)):
            raise UnreadableRecord(f"a {table.name}'s {min(damaged)} is damaged")
        yield values


def _messages_for(reader: Viewer, rows: Rows) -> Rows:
    """Those that the reader may read, renumbered, since a gap would show where a whisper was."""
    readable = (row for row in rows if may_read(reader, chat.message_in(row)))
    return (row | {"number": number} for number, row in enumerate(readable, start=1))
