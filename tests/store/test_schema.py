import gzip
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from app.resources import MIGRATIONS
from app.store import rows, schema
from app.store.backups.folder import BackupKind, Backups
from app.store.database import connect

FAILING_MIGRATION = """
from alembic import op

revision, down_revision = "9999", {head!r}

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


@pytest.fixture
def released(tmp_path):
    file = tmp_path / "released" / "sortie.db"
    file.parent.mkdir()
    packed = Path(__file__).with_name("released") / "1" / "sortie.db.gz"
    file.write_bytes(gzip.decompress(packed.read_bytes()))
    return file


def names_and_format(file):
    """Of its tables, indexes and constraints, by which a later migration will know them."""
    with closing(sqlite3.connect(file)) as database:
        names = {
            (name, frozenset(re.findall(r"CONSTRAINT (\w+)", sql)))
            for name, sql in database.execute("SELECT name, sql FROM sqlite_master WHERE sql > ''")
        }
        return names, database.execute("SELECT * FROM alembic_version").fetchall()


def test_a_new_database_is_like_a_migrated_one(file, released):
    schema.migrate(released)
    assert names_and_format(file) == names_and_format(released)


def test_the_migrations_make_the_tables_that_the_code_declares(released):
    schema.migrate(released)
    engine = connect(released)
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


def test_an_older_database_is_copied_before_it_is_migrated(released):
    before = dump(released)
    schema.migrate(released)
    [backup] = Backups(released).newest_first(BackupKind.UPGRADE)
    assert dump(backup.file) == before != dump(released)


def test_a_failed_migration_leaves_nothing_half_done(file, tmp_path, monkeypatch):
    with closing(sqlite3.connect(file)) as database:
        [head] = database.execute("SELECT version_num FROM alembic_version").fetchone()
    migrations = shutil.copytree(MIGRATIONS, tmp_path / "100% migrations")
    (migrations / "versions" / "9999_failing.py").write_text(FAILING_MIGRATION.format(head=head))
    monkeypatch.setattr(schema, "MIGRATIONS", migrations)

    before = dump(file)
    for _ in range(2):
        with pytest.raises(RuntimeError, match="half way"):
            schema.migrate(file)

    assert dump(file) == before
    assert len(Backups(file).newest_first()) == 1  # A server that is restarted for ever adds none.
