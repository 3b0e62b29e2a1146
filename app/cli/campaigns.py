"""The host's commands on a campaign. They work whether or not the server is running."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import Timeout
from sqlalchemy.exc import DatabaseError

from app.cli.backups import explain_unusable
from app.cli.terminal import read_settings, say, stop
from app.content.catalogue import shipped_feats
from app.formats.archive import Archive
from app.formats.problems import Problem
from app.locales.language import Language
from app.settings import Settings
from app.store import campaigns
from app.store.archives.exporting import export
from app.store.archives.importing import import_campaign
from app.store.archives.rescue import rescue
from app.store.backups.copying import put_in_place
from app.store.codes import new_id
from app.store.database import Database
from app.store.folder import DataFolder
from app.store.integrity import DamagedDatabase, with_ending
from app.store.rows import CampaignRow
from app.store.schema import NewerDatabase, migrate
from app.store.snapshots import Unreadable


def show_gm_link(campaign: str | None, *, port: int | None, data: Path | None) -> None:
    settings = read_settings(port=port, data=data)
    with opened(settings) as database:
        chosen = chosen_campaign(database, campaign)
        token = database.write_and_wait(campaigns.replace_gm_token, chosen.id)
    say(_link(settings, token or stop("That campaign has just been deleted.")))


def export_to(
    file: Path, campaign: str | None, *, data: Path | None, rescuing: bool = False
) -> None:
    with opened(read_settings(data=data)) as database:
        chosen = chosen_campaign(database, campaign)
        if file.exists():
            stop(f"{file} is there already; give the name of a new file.")
        unfinished = with_ending(file, ".part")  # Half an export must not pass for a backup.
        try:
            with unfinished.open("wb+") as new:
                losses = database.read(rescue if rescuing else export, chosen.id, new)
            put_in_place(unfinished, file)
        finally:
            unfinished.unlink(missing_ok=True)
    for loss in losses or ():
        say(loss.say(Language.EN))
    say(f"Exported {chosen.name} to {file}.")


def import_from(file: Path, *, port: int | None, data: Path | None) -> None:
    settings = read_settings(port=port, data=data)
    with opened(settings, create=True) as database, file.open("rb") as zipped:
        try:
            archive = Archive(zipped, limited=False)
            imported = import_campaign(database, archive, new_id(), shipped_feats().values())
        except Problem as problem:
            stop(f"{file}: {problem}")
    say(f"Imported{' as a copy' if imported.is_copy else ''}. The GM's link is:")
    say(_link(settings, imported.token))


@contextmanager
def opened(settings: Settings, *, create: bool = False) -> Iterator[Database]:
    folder = DataFolder.of(settings)
    try:
        if not (create or folder.database.exists()):
            stop(f"There are no campaigns in {folder.path}; name the server's folder with --data.")
        with suppress(Timeout):  # A running server has brought it up to date itself.
            lock = folder.claim()
            try:
                migrate(folder.database)
            finally:
                lock.release()
        with closing(Database(folder.database)) as database:
            yield database
    except (NewerDatabase, DamagedDatabase) as error:
        stop(explain_unusable(folder, error))
    except DatabaseError as error:
        stop(f"Cannot use {folder.database} ({error.orig}).")
    except Unreadable as error:
        stop(f"Part of the campaign cannot be read: {error}; export the rest with --rescue.")
    except OSError as error:
        stop(f"Cannot use {error.filename or folder.path} ({error.strerror}).")


def chosen_campaign(database: Database, wanted: str | None) -> CampaignRow:
    rows = [row for row in database.read(campaigns.newest_first) if not row.deleted_at]
    matching = [row for row in rows if wanted in (None, row.id, row.name)]
    if not rows:
        stop("There are no campaigns here, or only deleted ones.")
    if len(matching) != 1:
        listed = (f"  {row.id}  {row.created_at:%Y-%m-%d}  {row.name}" for row in matching or rows)
        stop("\n".join(["Name one of these campaigns, or give its id:", *listed]))
    return matching[0]


def _link(settings: Settings, token: str) -> str:
    origin = settings.public_origin or f"http://localhost:{settings.port}"
    return f"{origin}{settings.path_prefix}/seat/{token}"
