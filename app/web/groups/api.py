"""The API's routes for the bot's token and the members' codes."""

from fastapi import Request

from app.store import groups
from app.store.codes import new_secret
from app.web.access.identity import ApiMember, ApiSeatHolder, require_gm
from app.web.api.openapi import api_router
from app.web.groups.announcer import TheAnnouncer
from app.web.incoming.addresses import shareable_address
from app.web.site import Site, TheSite

router = api_router("/api/campaigns/{campaign_id}/bot")


@router.post("", status_code=201)
async def create_bot_token(
    site: TheSite, announcer: TheAnnouncer, request: Request, viewer: ApiMember
) -> dict[str, str]:
    require_gm(viewer)
    token = new_secret()
    await site.database.write(groups.set_token, viewer.campaign, token, viewer.language)
    announcer.bots.dismiss(viewer.campaign)
    return {"url": bot_url(site, request), "token": token}


@router.delete("", status_code=204)
async def delete_bot_token(site: TheSite, announcer: TheAnnouncer, viewer: ApiMember) -> None:
    require_gm(viewer)
    await site.database.write(groups.end_token, viewer.campaign)
    announcer.bots.dismiss(viewer.campaign)


@router.post("/code", status_code=201)
async def create_link_code(site: TheSite, viewer: ApiSeatHolder) -> dict[str, str]:
    now = site.registry.clock()
    return {"code": await site.database.write(groups.new_code, viewer.campaign, viewer.member, now)}


def bot_url(site: Site, request: Request) -> str:
    origin = shareable_address(site.settings, request).origin
    return origin.replace("http", "ws", 1) + site.renderer.url_for("onebot_socket")
