"""The rules page, with a campaign's or a battle's house rules, and the GM's page for those."""

from dataclasses import asdict, dataclass

from fastapi import APIRouter, Request, Response

from app.formats.house_rules import Switches, changed_switches
from app.rules.house_rules import DEFAULT_RULES, HouseRules
from app.store import campaigns, house_rules
from app.store.repository import EditConflict
from app.table.viewer import Viewer
from app.table.visibility.state import visible
from app.web.access.identity import PageBattle, PageGm, PageMember, viewers_in_cookies
from app.web.incoming.forms import TypedForm, typed_form
from app.web.incoming.switch_form import read_switches, switch_fields
from app.web.outgoing.responses import page, redirect_to
from app.web.shared.layout import campaign_page
from app.web.shared.page_threads import in_page_thread
from app.web.site import Site, TheSite

router = APIRouter()


@dataclass(frozen=True, slots=True)
class RulesInForce:
    """The house rules of one campaign or battle."""

    name: str
    address: str
    switches: Switches  # those that differ from their defaults
    editor: str | None = None  # the address at which the viewer can change them


@router.get("/rules")
async def rules(site: TheSite, request: Request) -> Response:
    """A member also sees the house rules of each campaign in which this browser has a seat."""
    viewers = viewers_in_cookies(site, request)
    return _rules_page(request, *(_of_campaign(site, viewer) for viewer in viewers))


@router.get("/c/{campaign_id}/rules")
@in_page_thread
def campaign_rules(site: TheSite, request: Request, viewer: PageMember) -> Response:
    return _rules_page(request, _of_campaign(site, viewer))


@router.get("/b/{battle_id}/rules")
@in_page_thread
def battle_rules(site: TheSite, request: Request, place: PageBattle) -> Response:
    address = site.renderer.url_for("battle", battle_id=place.live.id)
    battle = visible(place.live.state, place.viewer).battle
    return _rules_page(request, RulesInForce(place.title, address, changed_switches(battle.rules)))


@router.get("/c/{campaign_id}/house-rules")
async def edit_house_rules(site: TheSite, request: Request, viewer: PageGm) -> Response:
    return _editor_page(site, request, viewer, _saved_form(site, viewer))


@router.post("/c/{campaign_id}/house-rules")
async def save_house_rules(site: TheSite, request: Request, viewer: PageGm) -> Response:
    form = await typed_form(request)
    switches = read_switches(form)
    if switches is None:
        return _editor_page(site, request, viewer, form, 422)
    changed = changed_switches(HouseRules(**switches))
    try:
        await site.database.write(house_rules.save, viewer.campaign, changed, form.revision)
    except EditConflict:
        form.mark_conflict(_saved_form(site, viewer))
        return _editor_page(site, request, viewer, form, 409)
    return redirect_to(site, "edit_house_rules", "?saved", campaign_id=viewer.campaign)


def _rules_page(request: Request, *in_force: RulesInForce) -> Response:
    return page(request, "rules/page.html", {"in_force": in_force})


def _of_campaign(site: Site, viewer: Viewer) -> RulesInForce:
    read, url_for, campaign = site.database.read, site.renderer.url_for, viewer.campaign
    return RulesInForce(
        name=read(campaigns.by_id, campaign).name,
        address=url_for("campaign", campaign_id=campaign),
        switches=read(house_rules.of_campaign, campaign),
        editor=url_for("edit_house_rules", campaign_id=campaign) if viewer.is_gm else None,
    )


def _saved_form(site: Site, viewer: Viewer) -> TypedForm:
    record = site.database.read(house_rules.record_of, viewer.campaign)
    fields = switch_fields(asdict(HouseRules(**record.value) if record else DEFAULT_RULES))
    return TypedForm.showing(fields | {"revision": record.revision if record else 0})


def _editor_page(
    site: Site, request: Request, viewer: Viewer, form: TypedForm, status: int = 200
) -> Response:
    context = {"form": form, "saved": "saved" in request.query_params and not form.errors}
    return campaign_page(site, request, viewer, "campaign/house-rules.html", context, status)
