"""Writing a campaign out. One session is one transaction, so all of it is from one instant."""

from collections.abc import Iterator
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from sqlalchemy import Table, text
from sqlmodel import Session

from app.formats.archive import MANIFEST, Manifest, picture_file, table_file
from app.store.archives import tables
from app.store.archives.validation import damaged_columns
from app.store.shelf import UnreadableRecord


def export(session: Session, campaign: str, file: BinaryIO) -> None:
    """All of it, or `Unreadable`: a file that would not import must not pass for a backup."""
    counts = {}
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for table in tables.travelling():
            counts[table.name] = 0
            with archive.open(table_file(table.name), "w", force_zip64=True) as lines:
                for row in _rows(session, table, campaign):
                    if damaged := damaged_columns(table, row):
                        raise UnreadableRecord(f"a {table.name}'s {min(damaged)} is damaged")
                    lines.write(tables.written(table, row))
                    counts[table.name] += 1
            if table.name == "picture":
                for row in _rows(session, table, campaign):
                    archive.writestr(picture_file(row["id"]), row["data"], ZIP_STORED)
        archive.writestr(MANIFEST, Manifest(tables=counts).model_dump_json(indent=2))


def _rows(session: Session, table: Table, campaign: str) -> Iterator[dict[str, Any]]:
    query = table.select().where(tables.belonging_to(table, campaign)).order_by(text("rowid"))
    return map(dict, session.connection().execute(query).mappings())
