"""What a campaign's hangar holds, read for one member."""

from app.rules.feats import Feat, FeatKind
from app.store import battles
from app.store.shelves import FEATS, HANGAR, PILOTS
from app.table.viewer import Viewer
from app.views.hangar import MachineView, hangar_of
from app.views.names import battle_title
from app.web.errors import not_found
from app.web.site import Site


def machines_for(site: Site, viewer: Viewer) -> list[MachineView]:
    read, campaign = site.database.read, viewer.campaign
    titles = {
        row.id: battle_title(row.title, tuple(row.labels.items()), viewer.language)
        for row in read(battles.of_campaign, campaign)
    }
    return hangar_of(viewer, read(HANGAR.all, campaign), read(PILOTS.all, campaign), titles)


def machine_for(site: Site, viewer: Viewer, machine_id: str) -> MachineView:
    for machine in machines_for(site, viewer):
        if machine.id == machine_id:
            return machine
    raise not_found()


def abilities_of(site: Site, campaign: str) -> dict[str, Feat]:
    feats = (kept.value for kept in site.database.read(FEATS.all, campaign))
    return {feat.name: feat for feat in feats if feat.kind is FeatKind.ABILITY}
