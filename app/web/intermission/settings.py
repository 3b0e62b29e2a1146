"""The GM's side of the intermission: the switch, the prices, and giving funds or parts."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from pydantic import Field
from sqlmodel import Session

from app.campaign.intermission.ledger import GROUP
from app.campaign.intermission.settings import MOST_FUNDS
from app.campaign.records import Record
from app.campaign.upgrades import Upgradable
from app.content.parts import shipped_parts
from app.rules.feats import Feat, FeatKind
from app.store.codes import id_for
from app.store.intermission import settings as stored
from app.store.intermission.ledger import intermission_of
from app.store.intermission.shop import shop_of
from app.store.repositories import FEATS
from app.store.repository import EditConflict
from app.table.viewer import Viewer
from app.web.access.identity import PageGm
from app.web.incoming.form_models import ALLOWED, FormModel, Name, Number, read_form
from app.web.incoming.forms import TypedForm, typed_form
from app.web.intermission.prices_form import prices_form, read_prices, revision_of_prices
from app.web.intermission.views import Purse, pilot_names, purses_of
from app.web.outgoing.responses import redirect_to
from app.web.shared.layout import campaign_page
from app.web.shared.page_threads import in_page_thread
from app.web.site import Site, TheSite

router = APIRouter(prefix="/c/{campaign_id}/intermission")


class _AdjustmentFields(FormModel):
    amount: Number = Field(ge=-MOST_FUNDS, le=MOST_FUNDS)
    to: Annotated[str, ALLOWED] = GROUP
    note: Name = ""


@router.post("/switch")
async def switch_intermission(
    site: TheSite, viewer: PageGm, on: Annotated[bool, Form()]
) -> Response:
    if on:
        await site.database.write(stored.switch_on, viewer.campaign, shipped_parts())
    else:
        await site.database.write(stored.switch_off, viewer.campaign)
    return _after_change(site, viewer)


@router.get("/prices")
@in_page_thread
def prices(site: TheSite, request: Request, viewer: PageGm) -> Response:
    if not site.database.read(intermission_of, viewer.campaign).on:
        return redirect_to(site, "intermission", campaign_id=viewer.campaign)
    return _prices_page(site, request, viewer, _saved_form(site, viewer))


@router.post("/prices")
async def save_prices(site: TheSite, request: Request, viewer: PageGm) -> Response:
    form = await typed_form(request)
    typed = read_prices(form, _abilities(site, viewer))
    if typed is None:
        return _prices_page(site, request, viewer, form, 422)

    def save(session: Session) -> None:
        now = intermission_of(session, viewer.campaign)
        if typed != (now.prices, now.own_purses) and form.revision != revision_of_prices(now):
            raise EditConflict
        stored.set_prices(session, viewer.campaign, typed[0], own_purses=typed[1])

    try:
        await site.database.write(save)
    except EditConflict:
        form.mark_conflict(_saved_form(site, viewer))
        return _prices_page(site, request, viewer, form, 409)
    return _after_change(site, viewer)


@router.get("/gifts")
@in_page_thread
def gifts(site: TheSite, request: Request, viewer: PageGm) -> Response:
    return _gifts_page(site, request, viewer, TypedForm.showing({}))


@router.post("/gifts")
async def adjust_funds(site: TheSite, request: Request, viewer: PageGm) -> Response:
    form = await typed_form(request)
    purses = {GROUP, *(purse.id for purse in _purses(site, viewer))}
    fields = read_form(form, _AdjustmentFields, allowed={"to": purses})
    if fields is None:
        return _gifts_page(site, request, viewer, form, 422)
    key = id_for(viewer.campaign, form["once"], repr(fields))
    await site.database.write(
        stored.adjust, viewer.campaign, key, fields.amount, fields.to, fields.note
    )
    return _after_change(site, viewer)


@router.post("/gifts/parts")
async def give_part(
    site: TheSite, viewer: PageGm, once: Annotated[str, Form()], feat: Annotated[str, Form()]
) -> Response:
    part = site.database.read(FEATS.get, viewer.campaign, feat).value.name
    key = id_for(viewer.campaign, once, feat)
    await site.database.write(stored.give_part, viewer.campaign, key, part)
    return _after_change(site, viewer)


def _abilities(site: Site, viewer: Viewer) -> list[Record[Feat]]:
    feats = site.database.read(FEATS.all, viewer.campaign)
    return [record for record in feats if record.value.kind is FeatKind.ABILITY]


def _purses(site: Site, viewer: Viewer) -> list[Purse]:
    return purses_of(site.database.read(shop_of, viewer.campaign), pilot_names(site, viewer))


def _saved_form(site: Site, viewer: Viewer) -> TypedForm:
    saved = site.database.read(intermission_of, viewer.campaign)
    return prices_form(saved, _abilities(site, viewer))


def _prices_page(
    site: Site, request: Request, viewer: Viewer, form: TypedForm, status: int = 200
) -> Response:
    context = {"form": form, "abilities": _abilities(site, viewer), "upgradable": list(Upgradable)}
    return campaign_page(site, request, viewer, "intermission/prices.html", context, status)


def _gifts_page(
    site: Site, request: Request, viewer: Viewer, form: TypedForm, status: int = 200
) -> Response:
    context = {
        "form": form,
        "abilities": _abilities(site, viewer),
        "pilots": {purse.id: purse.pilot for purse in _purses(site, viewer) if purse.pilot},
    }
    return campaign_page(site, request, viewer, "intermission/gifts.html", context, status)


def _after_change(site: Site, viewer: Viewer) -> Response:
    site.subscribers.wake(viewer.campaign)
    return redirect_to(site, "intermission", campaign_id=viewer.campaign)
