"""Whether an imported campaign is one that Sortie could have written, and so can open."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from pydantic import TypeAdapter, ValidationError
from sqlmodel import Session, col, select

from app.formats.archive import NEWER, picture_file
from app.formats.documents import Name, validate
from app.formats.pictures import check_kept_picture
from app.formats.problems import Problem, first_problem, quoted
from app.locales.language import Message
from app.store import members, shelves, snapshots
from app.store.rows import BattleRow, CampaignRow, PictureRow, SetupRow, StepRow
from app.store.shelf import Shelf
from app.table.events import Assigned
from app.table.moment import Moment
from app.table.viewer import Role

_NAME = TypeAdapter(Name)
_ROLE = TypeAdapter(Role)
_INCOMPLETE = Message("this is incomplete")


def check_campaign(session: Session) -> str:
    """The session's database must hold it alone. Returns its id."""
    campaign = session.exec(select(CampaignRow)).first()
    if campaign is None:
        raise Problem(Message("this holds no campaign"))
    with _in("campaign", "name"):
        validate(_NAME, campaign.name)
    seats = _check_members(session, campaign.id)
    _check_records(session, seats)
    for picture in session.exec(select(PictureRow).execution_options(yield_per=1)):
        with _in(picture_file(picture.id)):
            check_kept_picture(picture.data)
    for battle in session.exec(select(BattleRow.id)).all():
        _check_battle(session, battle, seats)
    return campaign.id


def _check_members(session: Session, campaign: str) -> set[str]:
    everyone = members.past_and_present(session, campaign)
    for member in everyone:
        with _in("member", member.id):
            validate(_NAME, member.name)
            validate(_ROLE, member.role)
    if members.gm_of(session, campaign) is None:
        raise Problem(Message("this campaign has no GM"))
    return {member.id for member in everyone}


def _check_records(session: Session, seats: Collection[str]) -> None:
    machines = set(session.exec(select(shelves.HANGAR.table.id)))
    for shelf in (each for each in vars(shelves).values() if isinstance(each, Shelf)):
        for row in session.exec(select(shelf.table).execution_options(yield_per=1)):
            with _in(str(shelf.table.__tablename__), row.id):
                value = shelf.shape.validate_json(row.data)
                if shelf is shelves.PILOTS:
                    _require_among(seats, value.owner)
                    _require_among(machines, value.machine)


def _check_battle(session: Session, battle: str, seats: Collection[str]) -> None:
    steps = select(StepRow).where(StepRow.battle_id == battle).order_by(col(StepRow.number))
    setups = select(SetupRow.since).where(SetupRow.battle_id == battle)
    unused = set(session.exec(setups))
    setup, number = None, 0
    for number, step in enumerate(session.exec(steps.execution_options(yield_per=1)), start=1):
        with _in("battle", battle, "step", number):
            if number in unused:
                unused.remove(number)
                setup = session.get_one(SetupRow, (battle, number))
            if setup is None or step.number != number:
                raise Problem(_INCOMPLETE)
            moment = _moment_of(setup, step)
            owners = [
                event.owner
                for event in snapshots.unpack_events(step.version, step.events)
                if isinstance(event, Assigned)
            ]
            _require_among(seats, *owners, *moment.table.owners.values())
            units = {*moment.battle.units, *moment.battle.hidden}
            _require_among(units, *moment.battle.order, *(each.unit for each in moment.prompts))
    if number == 0 or unused:
        raise Problem(_INCOMPLETE, ["battle", battle])


def _moment_of(setup: SetupRow, step: StepRow) -> Moment:
    try:
        moment = snapshots.unpack_moment((setup.version, setup.data), (step.version, step.snapshot))
    except (KeyError, TypeError, AttributeError):  # Its two halves do not fit together.
        raise Problem(_INCOMPLETE) from None
    if moment.step != step.number:
        raise Problem(_INCOMPLETE)
    return moment


def _require_among(known: Collection[str], *keys: str | None) -> None:
    for key in keys:
        if key is not None and key not in known:
            raise Problem(Message("%(id)s is not in this campaign", id=quoted(key)))


@contextmanager
def _in(*place: str | int) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        raise problem.within(*place) from None
    except ValidationError as invalid:
        raise first_problem(invalid).within(*place) from None
    except snapshots.Unreadable:
        raise Problem(NEWER) from None
