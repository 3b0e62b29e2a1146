"""The host starts a campaign with no GM, and joins it as a player."""

from dataclasses import replace

from fastapi import APIRouter, Request, Response
from sqlmodel import Session

from app.content.packs import shipped_pack
from app.content.parts import shipped_parts
from app.formats.pack import LARGEST_PACK_MB, Pack
from app.formats.problems import Problem
from app.live import new_campaign
from app.rules.labels import label
from app.store import campaigns, members
from app.store.codes import id_for
from app.store.rows import CampaignRow
from app.store.story.gifts import take_ready_made
from app.store.story.packs import add_pack
from app.store.story.progress import change_story
from app.table.viewer import Role
from app.web.access.identity import is_host
from app.web.incoming.form_models import NameField, read_form
from app.web.incoming.forms import NOT_A_CHOICE, TypedForm, typed_form
from app.web.members.joining import take_seat
from app.web.outgoing.errors import not_yours
from app.web.outgoing.responses import language_of, page
from app.web.site import TheSite
from app.web.story.packs import PackUpload, digest_of
from app.web.story.views import choice_of

router = APIRouter(prefix="/new-story")


@router.get("")
def new_story(site: TheSite, request: Request) -> Response:
    if not is_host(site, request):
        raise not_yours()
    return _page(request, TypedForm.showing({}))


@router.post("")
async def found_story(site: TheSite, request: Request) -> Response:
    """The form names a pilot of the shipped story, or has another pack's file."""
    if not is_host(site, request):
        raise not_yours()
    form = await typed_form(request, LARGEST_PACK_MB + 1)
    fields, data = read_form(form, NameField), await form.file("file")
    digest = await digest_of(data)
    campaign = id_for(site.host_key, form["once"], form["name"], digest)
    pack, pilot = shipped_pack(), form["pilot"] or None
    if form.has_file("file"):
        try:
            pack, pilot = await site.jobs.run(campaign, PackUpload(campaign, digest, data)), None
        except Problem as problem:
            form.refuse("file", problem.message)
    elif pilot not in (None, *(pick.pilot for pick in pack.ready_made)):
        form.refuse("pilot", NOT_A_CHOICE)
    if fields is None or form.errors:
        return _page(request, form, 422)
    title = label(pack.title, pack.labels, language_of(request))
    token = await site.database.write(_create_campaign, campaign, title, pack, fields.name, pilot)
    return take_seat(site, request, campaign, token)


def _create_campaign(
    session: Session, campaign: str, title: str, pack: Pack, name: str, pilot: str | None
) -> str:
    """Returns the player's token. The GM's is given to nobody, so that seat stays empty."""
    if session.get(CampaignRow, campaign) is None:
        new_campaign.create(session, campaign, campaigns.unused_name(session, title))
        add_pack(session, campaign, campaign, pack, shipped_parts())
        change_story(session, campaign, lambda story: replace(story, without_gm=True))
    player = id_for(campaign, name)
    token = members.seat(session, player, campaign, name, Role.PLAYER)
    if pilot:
        take_ready_made(session, campaign, player, id_for(campaign, campaign, pilot))
    return token


def _page(request: Request, form: TypedForm, status: int = 200) -> Response:
    pack, language = shipped_pack(), language_of(request)
    context = {
        "form": form,
        "title": label(pack.title, pack.labels, language),
        "summary": label(pack.summary, pack.summaries, language),
        "choices": [
            choice_of(pick, pack.pilots[pick.pilot], pack.machines[pick.machine], language)
            for pick in pack.ready_made
        ],
    }
    return page(request, "story/new.html", context, status)
