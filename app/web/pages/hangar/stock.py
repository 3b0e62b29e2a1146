"""What the hangar's pages read, and who may change it."""

from collections.abc import Iterator
from contextlib import suppress

from fastapi import Response

from app.rules.feats import Feat, FeatKind
from app.store import battles
from app.store.feats import defined
from app.store.rows import BattleRow
from app.store.shelves import HANGAR, PILOTS
from app.store.snapshots import Unreadable
from app.table.viewer import Viewer
from app.views.campaign.hangar import MachineView, Mention, hangar_of
from app.views.names import battle_title
from app.web.outgoing.errors import not_found
from app.web.outgoing.responses import go_to
from app.web.site import Site


def machines_for(site: Site, viewer: Viewer) -> list[MachineView]:
    read, campaign = site.database.read, viewer.campaign
    titles = {row.id: _title(row, viewer) for row in read(battles.of_campaign, campaign)}
    return hangar_of(viewer, read(HANGAR.all, campaign), read(PILOTS.all, campaign), titles)


def machine_for(site: Site, viewer: Viewer, machine_id: str) -> MachineView:
    for machine in machines_for(site, viewer):
        if machine.id == machine_id:
            return machine
    raise not_found()


def abilities_of(site: Site, campaign: str) -> dict[str, Feat]:
    feats = site.database.read(defined, campaign).values()
    return {feat.name: feat for feat in feats if feat.kind is FeatKind.ABILITY}


def battles_using(site: Site, viewer: Viewer, machine_id: str) -> list[Mention]:
    """The unfinished ones with a copy of its sheet. For the GM alone: that unit may be hidden."""
    return [
        Mention(row.id, _title(row, viewer))
        for row in site.database.read(battles.of_campaign, viewer.campaign)
        if row.winner is None and machine_id in _machines_in(site, row.id)
    ]


def changed(site: Site, viewer: Viewer, machine_id: str) -> Response:
    """Tell the open pages, and go to the machine's."""
    site.audience.wake(viewer.campaign)
    return go_to(site, "machine", campaign_id=viewer.campaign, machine_id=machine_id)


def _machines_in(site: Site, battle: str) -> Iterator[str | None]:
    with suppress(Unreadable):  # Its own page says so.
        for origin in site.hall.open(battle).moment.table.origins.values():
            yield origin.machine


def _title(row: BattleRow, viewer: Viewer) -> str:
    return battle_title(row.title, tuple(row.labels.items()), viewer.language)
