"""Whether an imported campaign is one that Sortie could have written, and so can open."""

from collections.abc import Collection

from pydantic import TypeAdapter
from sqlmodel import Session, select

from app.campaign.hangar.machine import HangarMachine
from app.campaign.journal import Note
from app.campaign.pilots.pilot import CampaignPilot
from app.campaign.results.result import Result
from app.formats.archive import picture_file
from app.formats.documents import Name, validate
from app.formats.pictures import check_kept_picture
from app.formats.problems import Problem
from app.locales.language import Message
from app.store import chat, members, shelves
from app.store.archives.battle_validation import check_battle
from app.store.archives.faults import found_in, require_among
from app.store.rows import BattleRow, CampaignRow, MessageRow, PictureRow
from app.table.viewer import Role

_NAME = TypeAdapter(Name)
_ROLE = TypeAdapter(Role)


def check_campaign(session: Session) -> str:
    """The session's database must hold it alone. Returns its id."""
    campaign = session.exec(select(CampaignRow)).first()
    if campaign is None:
        raise Problem(Message("this holds no campaign"))
    with found_in("campaign", "name"):
        validate(_NAME, campaign.name)
    seats = _check_members(session, campaign.id)
    battles = set(session.exec(select(BattleRow.id)))
    _check_records(session, seats, battles)
    for message in session.exec(select(MessageRow).execution_options(yield_per=100)):
        with found_in("message", message.id):
            chat.message_of(message)
    for picture in session.exec(select(PictureRow).execution_options(yield_per=1)):
        with found_in(picture_file(picture.id)):
            check_kept_picture(picture.data)
    for battle in battles:
        check_battle(session, battle, seats)
    return campaign.id


def _check_members(session: Session, campaign: str) -> set[str]:
    everyone = members.past_and_present(session, campaign)
    for member in everyone:
        with found_in("member", member.id):
            validate(_NAME, member.name)
            validate(_ROLE, member.role)
    if members.gm_of(session, campaign) is None:
        raise Problem(Message("this campaign has no GM"))
    return {member.id for member in everyone}


def _check_records(session: Session, seats: Collection[str], battles: Collection[str]) -> None:
    machines = set(session.exec(select(shelves.HANGAR.table.id)))
    for shelf in shelves.EVERY_SHELF:
        for row in session.exec(select(shelf.table).execution_options(yield_per=1)):
            with found_in(str(shelf.table.__tablename__), row.id):
                match shelf.shape.validate_json(row.data):
                    case CampaignPilot(owner=owner, machine=machine):
                        require_among(seats, owner)
                        require_among(machines, machine)
                    case HangarMachine(captured_in=battle):
                        require_among(battles, battle)
                    case Note(author=author):
                        require_among(seats, author)
                    case Result():
                        require_among(battles, row.id)
