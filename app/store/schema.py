"""Bringing a database up to this version's tables."""

import errno
import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from app.resources import MIGRATIONS
from app.store.database import connect


class NewerDatabase(Exception):
    """The database was last opened by a later version of Sortie."""


def migrate(file: Path) -> None:
    """Apply every missing migration, or none of them, keeping a copy of the database as it was."""
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    scripts = ScriptDirectory.from_config(config)
    known = {script.revision for script in scripts.walk_revisions()}
    # SQLite alters a table by copying and dropping it, which foreign keys would forbid.
    engine = connect(file, foreign_keys=False)
    try:
        with engine.begin() as connection:
            current = MigrationContext.configure(connection).get_current_revision()
            if current is not None and current not in known:
                raise NewerDatabase
            if current not in (None, scripts.get_current_head()):
                _copy(file, file.with_name(f"{file.stem}-format-{current}{file.suffix}"))
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    finally:
        engine.dispose()


def _copy(file: Path, to: Path) -> None:
    """Copying the file itself would miss whatever is still in its write-ahead log."""
    unfinished = to.with_suffix(".part")
    unfinished.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(unfinished)) as copy:
            source.backup(copy)
    except sqlite3.Error as error:
        raise OSError(errno.EIO, str(error)) from error
    unfinished.replace(to)
