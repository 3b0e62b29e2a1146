"""A database for one campaign on its way in or out."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Engine
from sqlmodel import SQLModel

from app.store.database import connect


@contextmanager
def scratch_database() -> Iterator[Engine]:
    """It holds the one campaign, so its foreign keys refuse whatever points out of that."""
    with TemporaryDirectory(prefix="sortie-") as folder:
        engine = connect(Path(folder) / "campaign.db")
        try:
            SQLModel.metadata.create_all(engine)
            yield engine
        finally:
            engine.dispose()
