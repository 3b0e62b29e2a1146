"""Bringing a database up to this version's tables."""

import errno
import os
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory

from app.resources import MIGRATIONS
from app.store.backups import Backups, Occasion
from app.store.copying import put_in_place
from app.store.database import connect
from app.store.soundness import DamagedDatabase, checked_format, companion, has_log


class NewerDatabase(Exception):
    """The database was last opened by a later version of Sortie."""


def migrate(file: Path) -> None:
    """Apply every missing migration, or none of them, after a backup."""
    if not file.exists():
        _create(file)
    elif not is_up_to_date(file):
        Backups(file).make(Occasion.UPGRADE, in_use=False)
        _upgrade(file)


def is_up_to_date(file: Path) -> bool:
    """One that is newer or damaged is refused, untouched."""
    scripts, current = ScriptDirectory.from_config(_config()), checked_format(file)
    if current not in {script.revision for script in scripts.walk_revisions()}:
        raise NewerDatabase(f"{file} is from a newer Sortie")
    return current == scripts.get_current_head()


def _create(file: Path) -> None:
    """Under another name at first, so that a database without tables is always a damaged one."""
    if has_log(file) or Backups(file).newest_first():
        raise DamagedDatabase(file, "it is missing")
    unfinished = companion(file, ".part")
    for suffix in ("", "-wal", "-shm", "-journal"):
        companion(unfinished, suffix).unlink(missing_ok=True)
    _upgrade(unfinished)
    if has_log(unfinished):  # Closing folds it into the file, and keeps quiet if it cannot.
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    put_in_place(unfinished, file)


def _upgrade(file: Path) -> None:
    # SQLite alters a table by copying and dropping it, which foreign keys would forbid.
    engine, config = connect(file, foreign_keys=False), _config()
    try:
        with engine.begin() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    finally:
        engine.dispose()


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config
