"""What a worker process does to read an uploaded adventure pack, or to write a campaign's."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import BinaryIO

from sqlmodel import Session

from app.formats.pack import LARGEST_PACK_MB, Pack, read_pack
from app.formats.pack_writing import write_pack
from app.formats.problems import Problem
from app.locales.language import Message
from app.store import campaigns, pictures
from app.store.database import Database
from app.store.story.packs import pack_of_campaign


def uploaded_pack(upload: BinaryIO, campaign: str) -> Iterator[Pack]:
    upload.seek(0)
    yield read_pack(upload.read(), partial(pictures.id_in, campaign))


def exported_pack(database_file: Path, campaign: str) -> tuple[str, bytes]:
    """Its title and its file."""
    with closing(Database(database_file)) as database:
        return database.read(_exported, campaign)


def _exported(session: Session, campaign: str) -> tuple[str, bytes]:
    """The file is read back, so that nobody is handed one that could not be imported."""

    def picture(key: str) -> bytes | None:
        row = pictures.of_campaign(session, campaign, key)
        return row.data if row else None

    pack = pack_of_campaign(session, campaign)
    title = pack.title or campaigns.by_id(session, campaign).name
    data = write_pack(replace(pack, title=title), picture)
    if len(data) > LARGEST_PACK_MB * 1024 * 1024:
        raise Problem(Message("a pack has at most %(size)s MB", size=LARGEST_PACK_MB))
    try:
        read_pack(data)
    except Problem as problem:
        raise _naming_the_episode(problem, pack) from None
    return title, data


def _naming_the_episode(problem: Problem, pack: Pack) -> Problem:
    match problem.place:
        case ["episodes", int(index), "battle", *rest]:
            return Problem(problem.cause, [pack.battles[pack.episodes[index].id].title, *rest])
    return problem
