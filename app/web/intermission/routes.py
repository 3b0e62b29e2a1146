"""The intermission's page and the upgrade screen, with their one-tap actions."""

from collections import Counter
from collections.abc import Callable
from typing import Annotated, Concatenate, ParamSpec
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Request, Response
from sqlmodel import Session

from app.campaign.intermission.matchup import Sparring
from app.campaign.pilots.pilot import may_see
from app.campaign.scenarios.edits import STAND_IN
from app.campaign.upgrades import Upgradable
from app.rules.house_rules import HouseRules
from app.store import house_rules
from app.store.codes import id_for
from app.store.intermission import shop as stored
from app.store.repositories import LEDGER
from app.table.viewer import Viewer
from app.web.access.identity import PageMember
from app.web.hangar.views import machine_for, machines_for
from app.web.intermission.upgrade_views import opponents_of, part_rows, stat_rows
from app.web.intermission.views import ledger_lines, pilot_names, purses_of
from app.web.outgoing.errors import Denied, not_found
from app.web.outgoing.responses import redirect_to
from app.web.shared.layout import campaign_page
from app.web.shared.page_threads import in_page_thread
from app.web.shared.paging import PageNumber, paged
from app.web.site import Site, TheSite

LINES_A_PAGE = 30
MACHINES_A_PAGE = 48

Arguments = ParamSpec("Arguments")
Text = Annotated[str, Form()]
Whole = Annotated[int, Form()]

router = APIRouter(prefix="/c/{campaign_id}")


# The pages are not coroutines, so that a long ledger and the odds stay off the event loop.
@router.get("/intermission")
@in_page_thread
def intermission(
    site: TheSite,
    request: Request,
    viewer: PageMember,
    page: PageNumber = 1,
    machines_page: PageNumber = 1,
) -> Response:
    shop = site.database.read(stored.shop_of, viewer.campaign)
    if not shop.intermission.on:
        return campaign_page(site, request, viewer, "intermission/off.html", {})
    records = paged(shop.ledger[::-1], page, LINES_A_PAGE)
    ours = [each for each in machines_for(site, viewer) if each.id in shop.ours]
    context = {
        "shop": shop,
        "purses": purses_of(shop, pilot_names(site, viewer)),
        "machines": paged(ours, machines_page, MACHINES_A_PAGE),
        "spares": Counter(map(shop.roster.feat, shop.intermission.spares)),
        "lines": records.holding(ledger_lines(site, viewer, shop, records.items)),
    }
    return campaign_page(site, request, viewer, "intermission/page.html", context)


@router.get("/machines/{machine_id}/upgrades")
@in_page_thread
def upgrades(
    site: TheSite, request: Request, viewer: PageMember, machine_id: str, against: str = ""
) -> Response:
    shop = site.database.read(stored.shop_of, viewer.campaign)
    if machine_id not in shop.ours:
        raise not_found()
    if not shop.intermission.on:
        return redirect_to(site, "intermission", campaign_id=viewer.campaign)
    opponents = opponents_of(shop)
    against = against if against in opponents else next(iter(opponents))
    flier = shop.roster.pilots.get(shop.pilot_of(machine_id) or "")
    pilot = flier.sheet if flier and may_see(viewer, flier) else STAND_IN
    rules = HouseRules(**site.database.read(house_rules.of_campaign, viewer.campaign))
    sparring = Sparring(pilot, opponents[against], STAND_IN, shop.roster.feats, rules)
    now = sparring.matchup(shop.roster.machines[machine_id].upgraded)
    payer = shop.purse_for(machine_id)
    context = {
        "shop": shop,
        "machine": machine_for(site, viewer, machine_id),
        "may_work": shop.may_work_on(viewer, machine_id),
        "funds": shop.balances.get(payer, 0) if payer else None,
        "opponents": opponents,
        "against": against,
        "now": now,
        "rows": list(stat_rows(shop, viewer, machine_id, sparring, now)),
        "parts": part_rows(shop, machine_id),
    }
    return campaign_page(site, request, viewer, "intermission/upgrades.html", context)


@router.post("/machines/{machine_id}/upgrades")
async def buy_upgrade(
    site: TheSite,
    viewer: PageMember,
    machine_id: str,
    once: Text,
    stat: Annotated[Upgradable, Form()],
    step: Whole,
    price: Whole,
    against: str = "",
) -> Response:
    key = id_for(viewer.member, once, machine_id, stat, str(step))
    await _change(site, stored.buy_step, viewer, key, machine_id, stat, step, price)
    return _upgrade_screen(site, viewer, machine_id, against)


@router.post("/machines/{machine_id}/parts/purchase")
async def buy_part(
    site: TheSite,
    viewer: PageMember,
    machine_id: str,
    once: Text,
    part: Text,
    price: Whole,
    against: str = "",
) -> Response:
    key = id_for(viewer.member, once, machine_id, part)
    await _change(site, stored.buy_part, viewer, key, machine_id, part, price)
    return _upgrade_screen(site, viewer, machine_id, against)


@router.post("/machines/{machine_id}/parts/fitting")
async def fit_part(
    site: TheSite, viewer: PageMember, machine_id: str, part: Text, against: str = ""
) -> Response:
    await _change(site, stored.fit_part, viewer, machine_id, part)
    return _upgrade_screen(site, viewer, machine_id, against)


@router.post("/machines/{machine_id}/parts/removal")
async def remove_part(
    site: TheSite, viewer: PageMember, machine_id: str, part: Text, against: str = ""
) -> Response:
    await _change(site, stored.remove_part, viewer, machine_id, part)
    return _upgrade_screen(site, viewer, machine_id, against)


@router.post("/machines/{machine_id}/sale")
async def sell_machine(
    site: TheSite, viewer: PageMember, machine_id: str, once: Text, price: Whole
) -> Response:
    key = id_for(viewer.member, once, machine_id)
    await _change(site, stored.sell, viewer, key, machine_id, price)
    return redirect_to(site, "intermission", campaign_id=viewer.campaign)


@router.post("/ledger/{entry_id}/reversal")
async def take_back_purchase(
    site: TheSite, viewer: PageMember, entry_id: str, against: str = ""
) -> Response:
    """With `against`, it was sent from the upgrade screen, and returns there."""
    await _change(site, stored.take_back, viewer, entry_id)
    machine = site.database.read(LEDGER.get, viewer.campaign, entry_id).value.machine
    if against and machine:
        return _upgrade_screen(site, viewer, machine, against)
    return redirect_to(site, "intermission", campaign_id=viewer.campaign)


async def _change(
    site: Site,
    change: Callable[Concatenate[Session, Viewer, Arguments], None],
    viewer: Viewer,
    *args: Arguments.args,
    **kwargs: Arguments.kwargs,
) -> None:
    try:
        await site.database.write(change, viewer, *args, **kwargs)
    except stored.Declined as declined:
        raise Denied(409, "declined", declined.message) from None
    site.subscribers.wake(viewer.campaign)


def _upgrade_screen(site: Site, viewer: Viewer, machine: str, against: str) -> Response:
    query = f"?{urlencode({'against': against})}" if against else ""
    return redirect_to(site, "upgrades", query, campaign_id=viewer.campaign, machine_id=machine)
