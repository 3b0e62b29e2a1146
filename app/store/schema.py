"""Bringing a database up to this version's tables."""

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
    """Apply every missing migration, or none of them."""
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    # SQLite alters a table by copying and dropping it, which foreign keys would forbid.
    engine = connect(file, foreign_keys=False)
    try:
        with engine.begin() as connection:
            if not known.issuperset(MigrationContext.configure(connection).get_current_heads()):
                raise NewerDatabase
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    finally:
        engine.dispose()
