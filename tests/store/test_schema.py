import gzip
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from app.resources import MIGRATIONS
from app.store import rows, schema
from app.store.backups import Backups, Occasion
from app.store.database import connect

FAILING_MIGRATION = """
from alembic import op

revision, down_revision = "failing", {head!r}

def upgrade():
    op.execute("CREATE TABLE half_done (id)")
    op.execute("DROP TABLE token")
    raise RuntimeError("half way")
"""


@pytest.fixture
def file(tmp_path):
    file = tmp_path / "100% 出击 #1.db"
    schema.migrate(file)
    return file


def dump(file):
    with closing(sqlite3.connect(file)) as database:
        return list(database.iterdump())


def test_the_migrations_make_the_tables_that_the_code_declares(file):
    engine = connect(file)
    with engine.connect() as connection:
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, rows.StepRow.metadata) == []
    engine.dispose()


def test_a_connection_syncs_each_commit_and_enforces_foreign_keys(file):
    engine = connect(file)
    with engine.connect() as connection:
        names = ("journal_mode", "synchronous", "foreign_keys")
        found = [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in names]
    engine.dispose()
    assert found == ["wal", 2, 1]


def test_migrating_again_changes_nothing(file):
    before = dump(file)
    schema.migrate(file)
    assert dump(file) == before


def test_an_older_database_is_copied_before_it_is_migrated(tmp_path):
    file = tmp_path / "sortie.db"
    released = Path(__file__).with_name("released") / "1" / "sortie.db.gz"
    file.write_bytes(gzip.decompress(released.read_bytes()))
    before = dump(file)
    schema.migrate(file)
    [backup] = Backups(file).newest_first(Occasion.UPGRADE)
    assert dump(backup.file) == before != dump(file)


def test_a_failed_migration_leaves_nothing_half_done(file, tmp_path, monkeypatch):
    with closing(sqlite3.connect(file)) as database:
        [head] = database.execute("SELECT version_num FROM alembic_version").fetchone()
    migrations = shutil.copytree(MIGRATIONS, tmp_path / "100% migrations")
    (migrations / "versions" / "failing.py").write_text(FAILING_MIGRATION.format(head=head))
    monkeypatch.setattr(schema, "MIGRATIONS", migrations)

    before, new = dump(file), tmp_path / "migrations" / "new.db"
    new.parent.mkdir()
    for database in (file, file, new):
        with pytest.raises(RuntimeError, match="half way"):
            schema.migrate(database)

    assert (dump(file), new.exists()) == (before, False)
    assert len(Backups(file).newest_first()) == 1  # A server that is restarted for ever adds none.
