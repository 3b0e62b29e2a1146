"""The pilots and their checks, as any page reads them."""

from datetime import UTC, datetime

from app.store import pilots as stored
from app.store.shelves import CALLS
from app.table.viewer import Viewer
from app.views.campaign.checks import Calls, campaign_calls
from app.views.campaign.pilots import PilotCard, pilot_cards
from app.web.site import Site


def cards_for(site: Site, viewer: Viewer) -> list[PilotCard]:
    """For `pilots/card.html`."""
    roster = site.database.read(stored.roster, viewer.campaign)
    return pilot_cards(roster, viewer, site.people(viewer.campaign))


def calls_for(site: Site, viewer: Viewer) -> Calls:
    """For `campaign/calls.html`."""
    calls = site.database.read(CALLS.all, viewer.campaign)
    roster = site.database.read(stored.roster, viewer.campaign)
    return campaign_calls(calls, roster, viewer, datetime.now(UTC))
