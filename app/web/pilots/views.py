"""A campaign's pilots and their checks, as one member sees them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from app.campaign.calls import CampaignCall
from app.campaign.hangar import Standing
from app.campaign.pilots.pilot import (
    Budget,
    CampaignPilot,
    Fate,
    ServiceRecord,
    affordable,
    budget_left,
    may_play,
    may_see,
)
from app.campaign.pilots.roster import Roster
from app.campaign.records import Record
from app.rules.feats import Feat
from app.rules.labels import label
from app.rules.machines import Machine
from app.rules.pilots import Attribute
from app.store import pilots as stored
from app.store.repositories import CALLS
from app.table.viewer import Viewer
from app.table.visibility.calls import Party, VisibleCall, visible_call
from app.views.people import People, Person
from app.views.portraits import Portrait, portrait_of
from app.web.site import Site

MOST_RECENT_RESULTS = 3


@dataclass(frozen=True, slots=True)
class ScoreView:
    attribute: Attribute
    value: int
    raisable: bool


@dataclass(frozen=True, slots=True)
class PilotCard:
    id: str
    name: str
    portrait: Portrait
    named: bool
    secret: bool
    fate: Fate
    owner: Person | None
    mine: bool
    scores: tuple[ScoreView, ...]
    left: Budget | None  # None for the GM's pilots, which have no budget
    feats: tuple[Feat, ...]
    machine_id: str | None
    machine: Machine | None
    record: ServiceRecord
    notes: str

    @property
    def played(self) -> bool:
        """Whether the pilot belongs to a player."""
        return self.left is not None


def visible_machine(roster: Roster, pilot: CampaignPilot, viewer: Viewer) -> str | None:
    machine = roster.machines.get(pilot.machine or "")
    seen = machine is not None and (viewer.is_gm or machine.standing is not Standing.SECRET)
    return pilot.machine if seen else None


def pilot_cards(roster: Roster, viewer: Viewer, people: People) -> list[PilotCard]:
    """Oldest first, with the dead last."""
    cards = [
        pilot_card(key, pilot, roster, viewer, people)
        for key, pilot in roster.pilots.items()
        if may_see(viewer, pilot)
    ]
    return sorted(cards, key=lambda card: card.fate is Fate.DEAD)


def pilot_card(
    key: str, pilot: CampaignPilot, roster: Roster, viewer: Viewer, people: People
) -> PilotCard:
    sheet, machine = pilot.sheet, visible_machine(roster, pilot, viewer)
    growing = pilot.owner is not None and pilot.fate is not Fate.DEAD
    return PilotCard(
        id=key,
        name=label(sheet.name, sheet.labels, viewer.language),
        portrait=portrait_of(sheet),
        named=sheet.named,
        secret=pilot.secret,
        fate=pilot.fate,
        owner=people.get(pilot.owner or "") or people.former.get(pilot.owner or ""),
        mine=pilot.owner == viewer.member,
        scores=tuple(
            ScoreView(
                attribute,
                sheet.score(attribute),
                growing and affordable(pilot, attribute, roster.starting) > sheet.score(attribute),
            )
            for attribute in Attribute
        ),
        left=budget_left(pilot, roster.starting) if pilot.owner else None,
        feats=tuple(map(roster.feat, sheet.feats)),
        machine_id=machine,
        machine=roster.machines[machine].upgraded if machine else None,
        record=pilot.record,
        notes=pilot.notes,
    )


@dataclass(frozen=True, slots=True)
class Calls:
    """The checks and contests between battles. Both lists are newest first."""

    news: list[VisibleCall]  # those that are open, and those just rolled
    earlier: list[VisibleCall]


def campaign_calls(
    calls: Sequence[Record[CampaignCall]], roster: Roster, viewer: Viewer, now: datetime
) -> Calls:
    parties = {
        key: Party(
            label(pilot.sheet.name, pilot.sheet.labels, viewer.language),
            pilot.sheet,
            may_command=may_play(viewer, pilot),
        )
        for key, pilot in roster.pilots.items()
        if may_see(viewer, pilot)
    }
    views = [
        visible_call(record.id, record.value.call, parties, viewer)
        for record in reversed(calls)
        if not parties.keys().isdisjoint(record.value.call.parties)
    ]
    results = [view for view in views if view.rolled and not view.open]
    rolled_at = {
        record.id: record.value.rolled_at or now for record in calls if record.value.is_recent(now)
    }
    fresh = sorted((view.id for view in results if view.id in rolled_at), key=rolled_at.__getitem__)
    fresh = fresh[-MOST_RECENT_RESULTS:]
    return Calls(
        news=[view for view in views if view.open or view.id in fresh],
        earlier=[view for view in results if view.id not in fresh],
    )


def cards_for(site: Site, viewer: Viewer) -> list[PilotCard]:
    """Loads the pilots that `pilots/card.html` draws."""
    roster = site.database.read(stored.roster, viewer.campaign)
    return pilot_cards(roster, viewer, site.people(viewer.campaign))


def calls_for(site: Site, viewer: Viewer) -> Calls:
    """Loads the checks that `campaign/calls.html` draws."""
    calls = site.database.read(CALLS.all, viewer.campaign)
    roster = site.database.read(stored.roster, viewer.campaign)
    return campaign_calls(calls, roster, viewer, datetime.now(UTC))
