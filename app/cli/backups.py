"""`sortie backup`, and `sortie restore`, which keeps revoked access revoked."""

import asyncio
import errno
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from filelock import Timeout
from sqlalchemy.exc import DatabaseError

from app.cli.terminal import read_settings, say, stop
from app.live.handover import take_over_units
from app.live.registry import BattleRegistry
from app.live.subscribers import Subscribers
from app.locales.language import Language
from app.store import members
from app.store.backups.copying import MEGABYTE, checked_copy, put_in_place
from app.store.backups.folder import BackupKind, Backups
from app.store.database import Database, vacuum
from app.store.folder import DataFolder
from app.store.integrity import DamagedDatabase, has_log, with_ending
from app.store.revocations import AccessRecords, CarriedOver, carry_over, read_access
from app.store.rows import MemberRow
from app.store.schema import NewerDatabase, is_up_to_date, upgrade
from app.table.viewer import Role, Viewer


def back_up(file: Path | None, *, data: Path | None) -> None:
    folder = DataFolder.of(read_settings(data=data))
    try:
        if not folder.database.exists():
            stop(f"There are no campaigns in {folder.path}; name the server's folder with --data.")
        if file is None:
            file = Backups(folder.database).make(BackupKind.MANUAL)
        elif file.exists():
            stop(f"{file} is there already; give the name of a new file.")
        else:
            with checked_copy(
                folder.database, unfinished := with_ending(file, ".part"), in_use=True
            ):
                put_in_place(unfinished, file)
    except DamagedDatabase as damage:
        stop(f"No backup was made: {damage}; {_recovery_advice(folder)}.")
    except OSError as error:
        stop(f"No backup was made: cannot write {file or folder.path} ({error.strerror}).")
    say(f"Backed up and checked: {file}")


def restore_from(file: Path | None, *, data: Path | None) -> None:
    folder = DataFolder.of(read_settings(data=data))
    backups = Backups(folder.database)
    if file is None:
        say(_listed(backups))
        return
    notes: list[str] = []
    try:
        if not file.exists() and (backups.folder / file).exists():
            file = backups.folder / file
        if not file.is_file():
            stop(f"There is no backup {file}; `sortie restore` lists them.")
        is_up_to_date(file)  # An older one will do: its copy is upgraded.
        lock = folder.claim()
        try:
            replaced = backups.restore(
                file, lambda copy: notes.extend(keep_revocations(backups, copy))
            )
        finally:
            lock.release()
    except Timeout:
        stop(f"Sortie is running on {folder.path}; stop it, and then restore.")
    except (DamagedDatabase, NewerDatabase) as error:
        stop(f"Nothing was restored: {error}.")
    except OSError as error:
        stop(
            f"Nothing was restored: cannot use {error.filename or folder.path} ({error.strerror})."
        )
    say("\n".join([f"Restored {file}.", *notes]))
    if replaced:
        say(f"What it replaced is kept as {replaced}.")


def explain_unusable(folder: DataFolder, error: NewerDatabase | DamagedDatabase) -> str:
    if isinstance(error, NewerDatabase):
        return f"{folder.database} is from a newer Sortie; upgrade Sortie to open it."
    return f"{error} and has been left as it is; {_recovery_advice(folder)}."


def _recovery_advice(folder: DataFolder) -> str:
    """What to do about a damaged database."""
    for newest in Backups(folder.database).newest_first():
        if newest.kind is not BackupKind.REPLACED:
            return f"`sortie restore {newest.file.name}` brings back the newest backup"
    return "`sortie restore FILE` brings back a backup, and another --data starts afresh"


def _listed(backups: Backups) -> str:
    lines = [
        f"  {each.file.name:<39}{each.made.astimezone():%a %d %b %Y %H:%M}"
        f"{each.file.stat().st_size / MEGABYTE:9.1f} MB"
        f"{'  (dated in the future)' if each.dated_in_the_future else ''}"
        for each in backups.newest_first()
    ]
    if not lines:
        return f"There are no backups in {backups.folder}; `sortie restore FILE` takes any other."
    heading = f"Backups in {backups.folder}, newest first, in local time:"
    return "\n".join([heading, *lines, "Stop the server, and run `sortie restore NAME`."])


def keep_revocations(backups: Backups, copy: Path) -> list[str]:
    """Change the copy of a backup before it replaces the database. Returns notes for the host."""
    replaced = list(_replaced_databases(backups))
    try:
        upgrade(copy)
        with closing(Database(copy)) as database:
            outcome = database.write_and_wait(carry_over, replaced)
            asyncio.run(_take_over_units(database, outcome.no_longer_playing))
        if outcome.erased:
            vacuum(copy)
    except (DatabaseError, sqlite3.Error) as error:
        raise OSError(None, str(getattr(error, "orig", error))) from error
    if has_log(copy):  # Closing merges the log into the file, but fails silently.
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    return list(_notes(outcome))


def _replaced_databases(backups: Backups) -> Iterator[AccessRecords | None]:
    # A folder with no trace of a database is a new server's. In any other, it has been lost.
    if backups.database.exists() or has_log(backups.database) or backups.newest_first():
        yield read_access(backups.database)
    for earlier in backups.newest_first(BackupKind.REPLACED):
        yield read_access(earlier.file)


async def _take_over_units(database: Database, owners: Sequence[MemberRow]) -> None:
    registry = BattleRegistry(database, Subscribers())
    for owner in owners:
        if gm := database.read(members.gm_of, owner.campaign_id):
            viewer = Viewer(gm.id, owner.campaign_id, Role.GM, Language.EN)
            await take_over_units(database, registry, viewer, owner.id)


def _notes(outcome: CarriedOver) -> Iterator[str]:
    if outcome.erased:
        yield f"Left out, because they were erased for good: {', '.join(outcome.erased)}."
    if outcome.to_confirm:
        yield (
            "A replaced database cannot be read, so it is not known which links were stopped"
            f" since this backup in: {', '.join(outcome.to_confirm)}."
        )
        yield (
            "Each has a new invite and no shared replays. Only its longest-serving GM can enter,"
            " until they confirm the others under Members."
        )
        yield "If that GM has since left or had a new link, run `sortie gm-link CAMPAIGN`."
