"""Checks that Sortie can open a campaign. Exports and imports make the same checks."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Table
from sqlmodel import Session, SQLModel, col, select

from app.campaign.hangar import HangarMachine
from app.campaign.journal import Note
from app.campaign.pilots.pilot import CampaignPilot
from app.campaign.results.result import Result
from app.formats.archive import NEWER, picture_file
from app.formats.documents import Entry, Name, validate
from app.formats.pictures import check_stored_picture
from app.formats.problems import Problem, first_problem, quoted
from app.locales.language import Message
from app.store import campaigns, chat, members, repositories, snapshots
from app.store.archives import tables
from app.store.rows import LOST_TIME, BattleRow, MessageRow, PictureRow, SetupRow, StepRow
from app.table.events import Assigned
from app.table.falls import Fall
from app.table.state import GameState
from app.table.steps import FIRST_STEP
from app.table.viewer import Role
from app.workers import counted

_INCOMPLETE = Message("this is incomplete")

Row = TypeVar("Row", bound=SQLModel)

_NAME = TypeAdapter(Name)
_ROLE = TypeAdapter(Role)
_STRICTER_TYPES: dict[str, TypeAdapter[Any]] = {"name": _NAME, "role": _ROLE}

REPOSITORY_OF = {str(each.table.__tablename__): each for each in repositories.REPOSITORIES}


def require_among(known: Collection[str], *keys: str | None) -> None:
    for key in keys:
        if key is not None and key not in known:
            raise Problem(Message("%(id)s is not in this campaign", id=quoted(key)))


@contextmanager
def found_in(*place: str | int) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        raise problem.within(*place) from None
    except ValidationError as invalid:
        raise first_problem(invalid).within(*place) from None
    except snapshots.Unreadable:
        raise Problem(NEWER) from None


class _StoredCommand(Entry):
    """The only fields of a stored command that are ever read back."""

    do: str
    to: object = None


_COMMAND = TypeAdapter(_StoredCommand)


def check_battle(session: Session, battle: str, seats: Collection[str]) -> None:
    steps = select(StepRow).where(StepRow.battle_id == battle).order_by(col(StepRow.number))
    unused = set(session.exec(select(SetupRow.since).where(SetupRow.battle_id == battle)))
    setup, number = None, 0
    stored = session.exec(steps.execution_options(yield_per=1))
    for number, step in enumerate(counted(stored), FIRST_STEP):
        with found_in("battle", battle, "step", number):
            if number in unused:
                unused.remove(number)
                setup = session.get_one(SetupRow, (battle, number))
            if setup is None or step.number != number:
                raise Problem(_INCOMPLETE)
            check_command(step)
            check_references(step, state_of(setup, step), seats)
    if number == 0 or unused:
        raise Problem(_INCOMPLETE, ["battle", battle])


def check_command(step: StepRow) -> None:
    if step.number == FIRST_STEP and step.command is None:
        return
    command = _COMMAND.validate_json(step.command or "null")
    undoable = range(FIRST_STEP + 1, step.number)
    if command.do == "undo" and not (isinstance(command.to, int) and command.to in undoable):
        raise Problem(_INCOMPLETE)


def check_references(step: StepRow, state: GameState, seats: Collection[str]) -> None:
    events = snapshots.unpack_events(step.version, step.events)
    named = (event.owner for event in events if isinstance(event, Assigned))
    require_among(seats, *named, *state.table.owners.values())
    units = {*state.battle.units, *state.battle.hidden}
    require_among(units, *state.battle.order, *(prompt.unit for prompt in state.prompts))


def state_of(setup: SetupRow, step: StepRow, falls: tuple[Fall, ...] = ()) -> GameState:
    try:
        state = snapshots.unpack_state(
            (setup.version, setup.data), (step.version, step.snapshot), lambda: falls
        )
    except (KeyError, TypeError, AttributeError):  # The setup and the snapshot do not match.
        raise Problem(_INCOMPLETE) from None
    if state.step != step.number:
        raise Problem(_INCOMPLETE)
    return state


def damaged_columns(table: Table, row: Mapping[str, Any]) -> set[str]:
    """Checks one stored row in isolation. A step's blobs and a picture are not opened."""
    damaged = {column for column, value in row.items() if value == LOST_TIME}
    try:
        tables.columns_model(table.name).model_validate(row)
    except ValidationError as invalid:
        damaged |= {str(error["loc"][0]) for error in invalid.errors()}
    for column in row.keys() & _STRICTER_TYPES.keys():
        if not _passes(_STRICTER_TYPES[column].validate_python, row[column]):
            damaged.add(column)
    repository = REPOSITORY_OF.get(table.name)
    if repository and not _passes(partial(repository.load, row["version"]), row["data"]):
        damaged.add("data")
    if table.name == "message" and not _passes(chat.message_in, row):
        damaged.add("rolls")
    return damaged


def _passes(check: Callable[[Any], object], value: object) -> bool:
    try:
        check(value)
    except (ValidationError, snapshots.Unreadable):
        return False
    return True


def check_campaign(session: Session, campaign: str) -> None:
    with found_in("campaign", "name"):
        validate(_NAME, campaigns.by_id(session, campaign).name)
    seats = _check_members(session, campaign)
    battles = set(
        session.exec(select(BattleRow.id).filter_by(campaign_id=campaign, solo_member=None))
    )
    _check_records(session, campaign, seats, battles)
    for message in _rows_of(session, MessageRow, campaign, at_once=100):
        with found_in("message", message.id):
            chat.message_of(message)
    for picture in _rows_of(session, PictureRow, campaign):
        with found_in(picture_file(picture.id)):
            check_stored_picture(picture.data)
    for battle in battles:
        check_battle(session, battle, seats)


def _rows_of(session: Session, table: type[Row], campaign: str, at_once: int = 1) -> Iterable[Row]:
    query = select(table).filter_by(campaign_id=campaign)
    return counted(session.exec(query.execution_options(yield_per=at_once)))


def _check_members(session: Session, campaign: str) -> set[str]:
    everyone = members.past_and_present(session, campaign)
    for member in everyone:
        with found_in("member", member.id):
            validate(_NAME, member.name)
            validate(_ROLE, member.role)
    if members.gm_of(session, campaign) is None:
        raise Problem(Message("this campaign has no GM"))
    return {member.id for member in everyone}


def _check_records(
    session: Session, campaign: str, seats: Collection[str], battles: Collection[str]
) -> None:
    machines = set(
        session.exec(select(repositories.HANGAR.table.id).filter_by(campaign_id=campaign))
    )
    for repository in repositories.REPOSITORIES:
        for row in _rows_of(session, repository.table, campaign):
            with found_in(str(repository.table.__tablename__), row.id):
                match repository.load(row.version, row.data):
                    case CampaignPilot(owner=owner, machine=machine):
                        require_among(seats, owner)
                        require_among(machines, machine)
                    case HangarMachine(captured_in=battle):
                        require_among(battles, battle)
                    case Note(author=author):
                        require_among(seats, author)
                    case Result():
                        require_among(battles, row.id)
