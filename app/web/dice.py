"""The dice record: the page that shows whether a campaign's dice have been fair."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, fields, is_dataclass, replace
from datetime import datetime
from pathlib import Path

from cachetools import LRUCache, cached
from fastapi import APIRouter, Request, Response
from sqlmodel import Session

from app.campaign.pilots.pilot import may_see
from app.live.jobs import Call
from app.locales.language import Message
from app.odds.fairness import FaceCounts, Luck
from app.rules.dice import D20, Roll
from app.store import battles, chat, members
from app.store.database import Database
from app.store.limits import MOST_BATTLES
from app.store.repositories import CALLS, PILOTS
from app.store.snapshots import Unreadable
from app.table.events import Assigned
from app.table.state import GameState, LoggedStep
from app.table.steps import FIRST_STEP
from app.table.viewer import Viewer
from app.table.visibility.log import visible_steps
from app.table.visibility.state import visible
from app.views.names import battle_title
from app.views.people import People, Person, people_from
from app.views.units import unit_views
from app.web.access.identity import PageMember
from app.web.shared.jobs import ProgressPage, members_result
from app.web.shared.layout import campaign_page
from app.web.shared.paging import Paged, PageNumber, paged
from app.web.site import TheSite
from app.workers import counted, expect

Face = tuple[str | None, int]  # who rolled a d20 (None for the GM's units), and its face

UNDONE_ON_A_PAGE = 100
PLOTS_ON_A_PAGE = 23  # With the whole table's, they fill rows of two, three or four.

router = APIRouter(prefix="/c/{campaign_id}")


@dataclass(frozen=True, slots=True)
class UndoneRoll:
    time: datetime
    unit: str  # its name
    player: str | None
    roll: Roll


@dataclass(frozen=True, slots=True)
class BattleDice:
    d20s: list[Face]
    undone: list[UndoneRoll]


@dataclass(frozen=True, slots=True)
class UndoneInBattle:
    battle: str
    title: str
    rolls: list[UndoneRoll]


@dataclass(frozen=True, slots=True)
class DicePlot:
    person: Person | None  # none for the whole table
    faces: FaceCounts
    luck: Luck


@dataclass(frozen=True, slots=True)
class DiceRecord:
    table: DicePlot
    members: Paged[DicePlot]
    undone: Paged[UndoneInBattle]  # paged by rolls, the newest first


def battle_dice(
    steps: Iterable[LoggedStep], first_owners: Mapping[str, str], newest: GameState, viewer: Viewer
) -> BattleDice:
    """Credits each roll to the unit's player at the time, whoever gave the command."""
    owners: dict[str, str | None] = dict(first_owners)
    units, dice = unit_views(visible(newest, viewer), People()), BattleDice([], [])
    for step in steps:
        owners |= {each.unit: each.owner for each in step.events if isinstance(each, Assigned)}
        for roll in _rolls_in(visible_steps([step], newest, viewer)[0].events):
            player = owners.get(roll.unit)
            if roll.sides == D20.sides:
                dice.d20s.extend((player, face) for face in roll.faces)
            if step.undone:
                dice.undone.append(UndoneRoll(step.time, units[roll.unit].name, player, roll))
    return dice


def plots_of(d20s: Iterable[Face], people: People) -> list[DicePlot]:
    """The whole table's, and then each member's."""
    faces: dict[str, list[int]] = {key: [] for key, each in people.items() if each.can_own}
    for member, face in d20s:
        faces.setdefault(member or people.gm.id, []).append(face)

    def plot(person: Person | None, rolled: Iterable[int]) -> DicePlot:
        counts = FaceCounts.of(rolled)
        return DicePlot(person, counts, counts.luck(among=len(faces) + 1))

    return [
        plot(None, (face for own in faces.values() for face in own)),
        *(plot(people[key], faces[key]) for key in sorted(faces, key=lambda key: not faces[key])),
    ]


def _undone_on_page(undone: list[UndoneInBattle], number: int) -> Paged[UndoneInBattle]:
    newest_first = [(each, roll) for each in undone for roll in reversed(each.rolls)]
    page = paged(newest_first, number, UNDONE_ON_A_PAGE)
    shown: dict[str, UndoneInBattle] = {}
    for each, roll in page:
        shown.setdefault(each.battle, replace(each, rolls=[])).rolls.insert(0, roll)
    return page.holding(list(shown.values()))


def _rolls_in(value: object) -> Iterator[Roll]:
    if isinstance(value, Roll):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from _rolls_in(item)
    elif is_dataclass(value):
        for each in fields(value):
            yield from _rolls_in(getattr(value, each.name))


def dice_record(file: Path, viewer: Viewer, plots_page: int, undone_page: int) -> DiceRecord:
    """A worker's task, since it reads every battle."""
    with closing(Database(file)) as database:
        d20s, undone = database.read(_between_battles, viewer), []
        rows = database.read(battles.of_campaign, viewer.campaign)
        any_member = replace(viewer, member="")  # so that members of one role share the cache
        expect(len(rows))
        for row in counted(rows):
            with suppress(Unreadable):  # The battle's own page reports this.
                step = database.read(battles.newest_step, row.id)
                dice = _of_battle(database, row.id, step, any_member)
                d20s += dice.d20s
                if dice.undone:
                    title = battle_title(row.title, tuple(row.labels.items()), viewer.language)
                    undone.append(UndoneInBattle(row.id, title, dice.undone))
        roll = tuple(database.rows(members.member_list(viewer.campaign)))
    table, *plots = plots_of(d20s, people_from(roll, frozenset()))
    return DiceRecord(
        table, paged(plots, plots_page, PLOTS_ON_A_PAGE), _undone_on_page(undone, undone_page)
    )


# Room for the GM's and the players' view of the largest campaign. It lasts as long as the worker.
@cached(LRUCache(2 * MOST_BATTLES), key=lambda _database, *others: others)
def _of_battle(database: Database, battle: str, step: int, viewer: Viewer) -> BattleDice:
    """Steps are only appended, so a battle is read again only once it has moved on."""
    first = database.read(battles.state_at, battle, FIRST_STEP)
    newest = database.read(battles.state_at, battle, step)
    steps = database.read(battles.logged, battle, 0, step)
    return battle_dice(steps, first.table.owners, newest, viewer)


def _between_battles(session: Session, viewer: Viewer) -> list[Face]:
    in_chat = [
        (message.author, die.face)
        for message in chat.with_rolls(session, viewer)
        for roll in message.rolls
        for die in roll.dice
        if die.sides == D20.sides
    ]
    return [*in_chat, *_in_checks(session, viewer)]


def _in_checks(session: Session, viewer: Viewer) -> Iterator[Face]:
    campaign = viewer.campaign
    pilots = [*PILOTS.all(session, campaign), *PILOTS.all(session, campaign, deleted=True)]
    known = {pilot.id for pilot in pilots if may_see(viewer, pilot.value)}
    for record in CALLS.all(session, campaign):
        players = dict(record.value.players)
        for check in record.value.call.checks:
            if check.roll.unit in known:
                yield players.get(check.roll.unit), check.roll.total


@router.get("/dice")
async def campaign_dice(
    site: TheSite, request: Request, viewer: PageMember, page: PageNumber = 1, plots: PageNumber = 1
) -> Response:
    work = Call(dice_record, (site.database.file, viewer, plots, page))
    home = site.renderer.url_for("campaign", campaign_id=viewer.campaign)
    shown = ProgressPage(Message("Counting the dice"), home)
    record = await members_result(site, request, viewer, work, shown)
    return campaign_page(site, request, viewer, "dice/page.html", {"record": record})
