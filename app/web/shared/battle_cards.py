"""A campaign's battles, as its pages list them."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from fastapi import APIRouter, Response

from app.campaign.results.result import BattleVerdict, CapturedMachine, Result
from app.store import battles, listings, schedules
from app.store.repositories import RESULTS
from app.store.rows import BattleRow
from app.store.snapshots import Unreadable
from app.table.viewer import Viewer
from app.table.waits import Wait, most_pressing
from app.views.names import battle_title
from app.views.scene import Scene
from app.web.access.identity import PageBattle
from app.web.shared.paging import Paged, read_page
from app.web.site import Site, TheSite

BATTLES_ON_A_PAGE = 20
_RECENT = 5  # enough for the home: the current battle, and four others

router = APIRouter()


@dataclass(frozen=True, slots=True)
class Summary:
    """The short version of a confirmed result."""

    verdict: BattleVerdict
    line: str
    prizes: tuple[CapturedMachine, ...]
    points: tuple[int, int] | None  # the least and the most that a pilot was awarded


@dataclass(frozen=True, slots=True)
class BattleCard:
    id: str
    title: str
    round: int
    over: bool
    winner: str | None
    started: datetime
    summary: Summary | None = None

    @property
    def awaits_result(self) -> bool:
        return self.over and self.summary is None


@dataclass(frozen=True, slots=True)
class AwaitingBattle:
    """A battle by post that is waiting for this member."""

    card: BattleCard
    wait: Wait | None  # their most pressing decision; none if it has stopped until the GM acts


@dataclass(frozen=True, slots=True)
class Battles:
    current: BattleCard | None
    scene: Scene | None  # of the current one
    others: list[BattleCard]
    awaiting: list[AwaitingBattle]


def summary_of(result: Result) -> Summary:
    points = [award.points for award in result.awards if award.points]
    spread = (min(points), max(points)) if points else None
    return Summary(result.verdict, result.line, result.prizes, spread)


def current_battle(newest_first: list[BattleCard]) -> BattleCard | None:
    """The battle that just ended, until its result is confirmed, or else an unfinished one."""
    if newest_first and newest_first[0].awaits_result:
        return newest_first[0]
    return next((card for card in newest_first if not card.over), None)


@router.get("/b/{battle_id}/thumbnail")
async def battle_thumbnail(site: TheSite, place: PageBattle) -> Response:
    """Served as a separate image, so that listing battles loads none of them."""
    viewer = place.viewer
    scene = site.scene(place.live, viewer)
    drawing = site.renderer.render("campaign/thumbnail.html", viewer.language, {"scene": scene})
    return Response(drawing, media_type="image/svg+xml")


def battle_underway(site: Site, viewer: Viewer) -> BattleCard | None:
    """The newest battle, unless it is over. An older unfinished battle does not count."""
    for (battle,) in site.database.rows(battles.underway_in(viewer.campaign)):
        if row := site.database.read(battles.by_id, battle):
            return _card(row, viewer, None)
    return None


def recent_battles(site: Site, viewer: Viewer) -> list[BattleCard]:
    """The newest few, and the newest unfinished one however old it is. Newest first."""
    cards = _cards_at(site, viewer, None, range(_RECENT))
    if len(cards) == _RECENT and all(card.over for card in cards):
        cards += _cards_at(site, viewer, False, range(1))
    return cards


def page_of_battles(site: Site, viewer: Viewer, number: int, *, over: bool) -> Paged[BattleCard]:
    total = site.database.read(listings.count_battles, viewer.campaign, over)
    return read_page(partial(_cards_at, site, viewer, over), total, number, BATTLES_ON_A_PAGE)


def _cards_at(site: Site, viewer: Viewer, over: bool | None, places: range) -> list[BattleCard]:
    rows = site.database.read(listings.battles_at, viewer.campaign, over, places)
    return [_card(row, viewer, _summary(site, row)) for row in rows]


def _summary(site: Site, row: BattleRow) -> Summary | None:
    with suppress(Unreadable):  # Every page tells the GM of damaged records.
        if record := site.database.read(RESULTS.find, row.campaign_id, row.id):
            return summary_of(record.value)
    return None


def battles_awaiting(site: Site, viewer: Viewer) -> list[AwaitingBattle]:
    """Read from the schedules, so that no battle is opened."""
    found = []
    for battle, schedule in site.database.read(schedules.of_campaign, viewer.campaign).items():
        wait = most_pressing(schedule.waits, viewer)
        if wait or (viewer.is_gm and schedule.stands_still):
            row = site.database.read(battles.by_id, battle)
            assert row
            found.append(AwaitingBattle(_card(row, viewer, None), wait))
    return found


def _card(row: BattleRow, viewer: Viewer, summary: Summary | None) -> BattleCard:
    return BattleCard(
        id=row.id,
        title=battle_title(row.title, tuple(row.labels.items()), viewer.language),
        round=row.round,
        over=row.over,
        winner=row.winner,
        started=row.created_at,
        summary=summary,
    )
