"""The checks between battles that one member may see."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from app.campaign.calls import CampaignCall
from app.campaign.kept import Kept
from app.campaign.pilots.roster import Roster
from app.rules.labels import label
from app.table.viewer import Viewer
from app.views.campaign.pilots import may_play, may_see
from app.views.checks.calls import CallView, Party, call_view

MOST_RESULTS_IN_THE_NEWS = 3


@dataclass(frozen=True, slots=True)
class Calls:
    """Each newest first."""

    news: list[CallView]  # those that are open, and those just rolled
    earlier: list[CallView]


def campaign_calls(
    calls: Sequence[Kept[CampaignCall]], roster: Roster, viewer: Viewer, now: datetime
) -> Calls:
    parties = {
        key: Party(
            label(pilot.sheet.name, pilot.sheet.labels, viewer.language),
            pilot.sheet,
            obeys=may_play(viewer, pilot),
        )
        for key, pilot in roster.pilots.items()
        if may_see(viewer, pilot)
    }
    views = [
        call_view(kept.id, kept.value.call, parties, viewer)
        for kept in reversed(calls)
        if not parties.keys().isdisjoint(kept.value.call.parties)
    ]
    results = [view for view in views if view.rolled and not view.open]
    rolled_at = {kept.id: kept.value.rolled_at or now for kept in calls if kept.value.is_news(now)}
    fresh = sorted((view.id for view in results if view.id in rolled_at), key=rolled_at.__getitem__)
    fresh = fresh[-MOST_RESULTS_IN_THE_NEWS:]
    return Calls(
        news=[view for view in views if view.open or view.id in fresh],
        earlier=[view for view in results if view.id not in fresh],
    )
