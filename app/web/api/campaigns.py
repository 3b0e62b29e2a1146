"""The API's routes to create, import, export and join a campaign, and for its battles."""

from tempfile import TemporaryFile

from fastapi import Request, Response
from pydantic_core import to_json

from app.campaign.scenarios.links import origins_in
from app.formats.archive import LARGEST_ARCHIVE_MB
from app.formats.battle_file import read_scenario
from app.live import new_campaign
from app.live.rate_limits import Rate
from app.locales.language import Message
from app.store import campaigns, listings, members
from app.store.codes import new_id
from app.store.scenarios import assets_of
from app.store.snapshots import Unreadable
from app.table.viewer import Role
from app.web.access.identity import ApiMember, bearer, is_host_key, require_gm, viewer_for_token
from app.web.access.map_uploads import MapUpload
from app.web.api.openapi import NO_TOKEN, ZIP, api_router, json_body
from app.web.archives.transfer import export_response, import_upload
from app.web.incoming.bodies import parse_body, read_name
from app.web.outgoing.errors import Denied, no_token, not_found, not_yours
from app.web.site import Site, TheSite

router = api_router("/api")


@router.post("/campaigns", status_code=201, openapi_extra=json_body("Named"))
async def create_campaign(site: TheSite, request: Request) -> dict[str, str]:
    _require_host(site, request)
    name = read_name(parse_body(await request.body()))
    campaign, token = await site.database.write(new_campaign.create, new_id(), name)
    return {"id": campaign.id, "token": token, "invite": campaign.invite}


@router.post(
    "/campaigns/import",
    status_code=201,
    openapi_extra={"requestBody": {"required": True, "content": ZIP}},
)
async def import_campaign(site: TheSite, request: Request) -> dict[str, str]:
    _require_host(site, request)
    request.state.largest_body_mb, invite = LARGEST_ARCHIVE_MB, new_id()
    with TemporaryFile() as file:
        async for chunk in request.stream():
            file.write(chunk)
        arrival = await import_upload(site, request, file, invite)
    return {"id": arrival.campaign, "token": arrival.token, "invite": invite}


@router.get(
    "/campaigns/{campaign_id}/export", response_class=Response, responses={200: {"content": ZIP}}
)
async def export_campaign(
    site: TheSite, request: Request, viewer: ApiMember, rescue: bool = False
) -> Response:
    require_gm(viewer)
    try:
        return await export_response(site, request, viewer, rescuing=rescue)
    except Unreadable:
        message = Message("Part of this campaign is damaged. Add ?rescue=true to export the rest.")
        raise Denied(503, "unreadable", message) from None


@router.post("/invites/{invite}/join", status_code=201, openapi_extra=json_body("Named") | NO_TOKEN)
async def join_campaign(site: TheSite, request: Request, invite: str) -> dict[str, str]:
    body = await request.body()  # First, since the invite may be replaced while it arrives.
    campaign = site.database.read(campaigns.by_invite, invite)
    if campaign is None:
        site.guesses.wrong(request, invite)
        raise not_found()
    name, member = read_name(parse_body(body)), new_id()
    site.rate_limiter.spend(Rate.JOINS, campaign.id)
    token = await site.database.write(members.seat, member, campaign.id, name, Role.PLAYER)
    site.subscribers.wake(campaign.id)
    return {"id": member, "campaign": campaign.id, "token": token}


@router.get("/campaigns/{campaign_id}/battles", response_model=list[dict[str, object]])
async def list_battles(site: TheSite, viewer: ApiMember) -> Response:
    def whole_list() -> Response:
        listed = site.database.read(listings.battle_summaries, viewer.campaign)
        return Response(to_json(listed), media_type="application/json")

    return await site.jobs.in_thread(viewer.campaign, whole_list)


@router.post(
    "/campaigns/{campaign_id}/battles", status_code=201, openapi_extra=json_body("BattleFile")
)
async def create_battle(site: TheSite, request: Request, viewer: ApiMember) -> dict[str, str]:
    require_gm(viewer)
    battle, file = new_id(), await MapUpload(request).body()
    scenario = await site.jobs.in_thread(viewer.campaign, read_scenario, file)
    origins = origins_in(scenario, await site.read_in_thread(assets_of, viewer.campaign))
    await site.registry.start(battle, viewer.campaign, scenario, origins=origins)
    return {"id": battle}


def _require_host(site: Site, request: Request) -> None:
    if viewer_for_token(site, request, bearer(request)):
        raise not_yours()
    if not is_host_key(site, request, bearer(request)):
        raise no_token()
