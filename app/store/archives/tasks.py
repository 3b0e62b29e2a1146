"""What a worker process does to export, check or import a campaign of the server's database."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

from app.formats.archive import Archive
from app.locales.language import Message
from app.rules.feats import Feat
from app.store.archives.exporting import export
from app.store.archives.importing import checked_pieces
from app.store.archives.pieces import Piece
from app.store.archives.rescue import losses_of, rescue
from app.store.database import Database
from app.table.viewer import Viewer
from app.workers import chunks_of


def exported_chunks(database_file: Path, reader: Viewer, rescuing: bool) -> Iterator[bytes]:
    with closing(Database(database_file)) as database, TemporaryFile() as file:
        database.read(rescue if rescuing else export, reader.campaign, file, reader)
        yield from chunks_of(file)


def first_losses(database_file: Path, campaign: str, most: int) -> tuple[list[Message], int]:
    """Some of what a rescue would leave out, and how many losses there are in all."""
    with closing(Database(database_file)) as database:
        losses = database.read(losses_of, campaign)
    return losses[:most], len(losses)


def uploaded_pieces(
    upload: BinaryIO, database_file: Path, invite: str, shipped: Iterable[Feat]
) -> Iterator[Piece]:
    with closing(Database(database_file)) as database:
        yield from checked_pieces(database, Archive(upload), invite, shipped)
