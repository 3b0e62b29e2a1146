"""Exports the undamaged parts of a campaign, by way of a repaired copy."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, BinaryIO
from zipfile import ZipFile

from sqlalchemy import Table, text
from sqlalchemy.exc import IntegrityError
from sqlmodel import Session

from app.campaign.hangar import HangarMachine
from app.campaign.journal import Note
from app.campaign.pilots.pilot import CampaignPilot
from app.formats.pictures import check_stored_picture
from app.locales.language import Language, Message
from app.rules.pilots import STARTING_FEATS, STARTING_POINTS
from app.store import members
from app.store.archives import tables
from app.store.archives.exporting import write_archive
from app.store.archives.rescue_battles import rescue_battle
from app.store.archives.salvage import UNKNOWN_TIME, Row, Salvage, is_id, table_named
from app.store.archives.tables import scratch_database
from app.store.archives.validation import REPOSITORY_OF, damaged_columns
from app.store.snapshots import Unreadable
from app.table.viewer import Role, Viewer
from app.workers import expect

LOSSES_FILE = "left-out.txt"

# Defaults for damaged columns. A row with damage in any other column is left out.
_DEFAULTS: Row = {
    "name": "?",
    "role": Role.SPECTATOR,
    "title": "",
    "labels": {},
    "round": 1,
    "winner": None,
    "drawn": False,
    "by_post": False,
    "revision": 1,
    "invite": "",
    "access_revision": 0,
    "importing": False,
    "starting_points": STARTING_POINTS,
    "starting_feats": STARTING_FEATS,
    **dict.fromkeys(("created_at", "deleted_at", "removed_at", "time"), UNKNOWN_TIME),
}
_LEFT_OUT = Message("%(what)s is damaged, and is left out.")
_RESET = Message("%(what)s is kept, but its field %(field)s cannot be read and is reset.")
_ORPHANED = Message("%(what)s is kept, without its link to something that is left out.")
_NO_BATTLE = Message("%(what)s is left out with its battle.")


def rescue(
    session: Session, campaign: str, file: BinaryIO, reader: Viewer | None = None
) -> list[Message]:
    """An ordinary export, with a list of what it lacks. The campaign itself is not changed."""
    expect(2 * tables.count_rows(session, campaign))  # Each is copied, then written.
    with _salvaged(session, campaign) as salvage:
        write_archive(salvage.copy, campaign, file, reader)
    if salvage.losses:
        language = reader.language if reader else Language.EN
        with ZipFile(file, "a") as archive:
            lines = (f"{loss.say(language)}\n" for loss in salvage.losses)
            archive.writestr(LOSSES_FILE, "".join(lines))
    return salvage.losses


def losses_of(session: Session, campaign: str) -> list[Message]:
    """What a rescue would leave out."""
    expect(tables.count_rows(session, campaign))
    with _salvaged(session, campaign) as salvage:
        return salvage.losses


@contextmanager
def _salvaged(session: Session, campaign: str) -> Iterator[Salvage]:
    with scratch_database() as scratch, Session(scratch) as copy:
        salvage = Salvage(session, copy, campaign)
        for table in _in_order():
            query = table.select().where(tables.belonging_to(table, campaign))
            for row in salvage.rows(table.name, query.order_by(text("rowid"))):
                _rescue_row(salvage, table, row)
        _find_a_gm(salvage)
        yield salvage


def _in_order() -> list[Table]:
    """The tables, each after those that it refers to. Steps and setups go with their battle."""
    first = [table_named(name) for name in ("campaign", "member", "battle", "machine")]
    return first + [t for t in tables.exported() if t not in first and "id" in t.c]


def _rescue_row(salvage: Salvage, table: Table, row: Row) -> None:
    damaged = damaged_columns(table, row)
    repaired = row | {column: _DEFAULTS[column] for column in damaged & _DEFAULTS.keys()}
    if table.name == "result" and row["id"] not in salvage.copied:
        salvage.lose(table.name, row, _NO_BATTLE)
    elif is_id(row["id"]) and damaged <= _DEFAULTS.keys() and _copy_row(salvage, table, repaired):
        for column in sorted(damaged):
            salvage.lose(table.name, row, _RESET.fill(field=column))
    else:
        salvage.lose(table.name, row, _LEFT_OUT)


def _copy_row(salvage: Salvage, table: Table, row: Row) -> bool:
    """Returns whether the row could be copied."""
    if table.name == "battle":
        return rescue_battle(salvage, row)
    with suppress(ValueError, IntegrityError):
        if table.name == "picture":
            check_stored_picture(row["data"])
        elif table.name == "message":
            salvage.seat(row["author"], row["to"])
            if row["battle"] not in salvage.copied:
                row = row | {"battle": None, "step": None}
        elif repository := REPOSITORY_OF.get(table.name):
            value = repository.load(row["version"], row["data"])
            if (linked := _without_broken_links(salvage, value)) != value:
                salvage.lose(table.name, row, _ORPHANED)
                row = row | repository.dump(linked)
        salvage.keep(table.name, row)
        return True
    return False


def _without_broken_links(salvage: Salvage, value: Any) -> Any:  # noqa: ANN401
    def if_copied(key: str | None) -> str | None:
        return key if key in salvage.copied else None

    match value:
        case CampaignPilot():
            salvage.seat(value.owner)
            return replace(value, owner=if_copied(value.owner), machine=if_copied(value.machine))
        case HangarMachine():
            return replace(value, captured_in=if_copied(value.captured_in))
        case Note():
            salvage.seat(value.author)
            if value.author not in salvage.seats:
                raise ValueError(value.author)
    return value


def _find_a_gm(salvage: Salvage) -> None:
    """An import needs a GM, so one whose role is damaged gets it back."""
    if members.gm_of(salvage.copy, salvage.campaign):
        return
    lost = members.damaged_gm_of(salvage.source, salvage.campaign)
    if lost is None or lost.id not in salvage.seats:
        raise Unreadable("the campaign's GM is lost")
    members.give_role(salvage.copy, salvage.campaign, lost.id, Role.GM)
    salvage.copy.flush()
