"""Who is asking. The API reads a bearer token; pages, and a browser's sockets, read a cookie."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from app.live.battle import LiveBattle
from app.live.rate_limits import Rate
from app.locales.language import Message
from app.store import members
from app.table.viewer import Role, Viewer
from app.views.names import battle_title
from app.web.access.rechecks import recheck_with
from app.web.access.seats import lost_seat_error, seat_token, seat_tokens
from app.web.incoming.cookies import HOST_COOKIE
from app.web.outgoing.errors import Denied, no_token, not_found, not_yours, too_many_requests
from app.web.outgoing.responses import language_of
from app.web.site import Site, TheSite


@dataclass(frozen=True, slots=True)
class BattleAccess:
    """A member, and a battle of their campaign that they have asked for."""

    viewer: Viewer
    live: LiveBattle

    @property
    def title(self) -> str:
        return battle_title(self.live.title, self.live.labels, self.viewer.language)


def bearer(connection: HTTPConnection) -> str:
    # A header is read as Latin-1, but a host key of the host's own choosing is sent as UTF-8.
    header = connection.headers.get("authorization", "").encode("latin-1").decode(errors="replace")
    scheme, _, token = header.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def is_host_key(site: Site, connection: HTTPConnection, key: str) -> bool:
    return site.guesses.is_key(connection, key, site.host_key)


def is_host(site: Site, connection: HTTPConnection) -> bool:
    token = site.cookies.get(connection, HOST_COOKIE)
    return site.guesses.is_key(connection, token, site.host_token)


def viewer_for_token(site: Site, connection: HTTPConnection, token: str) -> Viewer | None:
    """The member whose token this is, if it still works."""
    for member, campaign, role in site.database.rows(members.token_holder(token)) if token else ():
        return Viewer(member, campaign, Role(role), language_of(connection))
    return None


def viewer_in_campaign(site: Site, connection: HTTPConnection, campaign: str) -> Viewer | None:
    viewer = viewer_for_token(site, connection, seat_token(site, connection, campaign))
    return viewer if viewer and viewer.campaign == campaign else None


def viewers_in_cookies(site: Site, connection: HTTPConnection) -> list[Viewer]:
    holders = (viewer_for_token(site, connection, token) for token in seat_tokens(site, connection))
    return [viewer for viewer in holders if viewer]


def campaigns_as_gm(site: Site, connection: HTTPConnection) -> set[str]:
    """The ids of the campaigns, deleted ones included, in which this browser has a GM's seat."""
    tokens = seat_tokens(site, connection)
    histories = (site.database.read(members.token_history, token) for token in tokens)
    return {
        campaign.id
        for token, member, campaign in filter(None, histories)
        if member.role == Role.GM and not (token.revoked or token.suspended or campaign.importing)
    }


def require_gm(viewer: Viewer) -> None:
    if not viewer.is_gm:
        raise not_yours()


def _api_caller(site: Site, connection: HTTPConnection, campaign: str | None) -> Viewer:
    by_cookie = connection.scope["type"] == "websocket" and not bearer(connection)
    tokens = seat_tokens(site, connection) if by_cookie else [bearer(connection)]
    callers = {
        token: viewer for token in tokens if (viewer := viewer_for_token(site, connection, token))
    }
    if not callers:
        site.guesses.wrong(connection, "".join(tokens))
        raise no_token()
    for token, viewer in callers.items():
        if viewer.campaign == campaign:
            recheck_with(connection, _seat_check(site, token, viewer, no_token))
            return _apply_rate_limits(site, connection, viewer)
    raise not_found()


def _seat_check(
    site: Site, token: str, viewer: Viewer, lost: Callable[[], Denied]
) -> Callable[[], None]:
    holder = members.token_holder(token)

    def require_same_seat() -> None:
        for _, _, role in site.database.rows(holder):
            if members.is_lower(role, viewer.role):
                raise not_yours()
            return
        raise lost()

    return require_same_seat


def _apply_rate_limits(site: Site, connection: HTTPConnection, viewer: Viewer) -> Viewer:
    site.rate_limiter.spend(Rate.REQUESTS, viewer.member)
    opening = connection.scope["type"] == "websocket" and site.settings.rate_limits
    if opening and site.subscribers.sockets_of(viewer) >= site.settings.sockets_per_member:
        message = Message("This seat has too many pages open. Close some of them.")
        raise too_many_requests(5, "too_many_sockets", message)
    return viewer


def _check_spectator(connection: HTTPConnection, viewer: Viewer) -> Viewer:
    """A spectator may read whatever a player may, but change nothing."""
    reading = connection.scope.get("method", "GET") in ("GET", "HEAD")
    if viewer.role is Role.SPECTATOR and not reading:
        raise Denied(403, "not_yours", Message("A spectator can only watch."))
    return viewer


async def _api_seat_holder(site: TheSite, connection: HTTPConnection, campaign_id: str) -> Viewer:
    return _api_caller(site, connection, campaign_id)


async def _api_member(site: TheSite, connection: HTTPConnection, campaign_id: str) -> Viewer:
    return _check_spectator(connection, await _api_seat_holder(site, connection, campaign_id))


def battle_access(
    site: Site, connection: HTTPConnection, viewer: Viewer, battle_id: str
) -> BattleAccess:
    access = _opened_for(site, viewer, battle_id)
    _check_spectator(connection, access.viewer)
    return access


def _opened_for(site: Site, viewer: Viewer, battle_id: str) -> BattleAccess:
    """A battle that is played alone opens only for that member, who is a player in it."""
    live = site.registry.open(battle_id)
    if solo_member := live.state.table.solo_member:
        if viewer.member != solo_member:
            raise not_found()
        viewer = replace(viewer, role=Role.PLAYER)
    return BattleAccess(viewer, live)


async def api_battle(site: TheSite, connection: HTTPConnection, battle_id: str) -> BattleAccess:
    viewer = _api_caller(site, connection, site.registry.campaign_of(battle_id))
    return battle_access(site, connection, viewer, battle_id)


async def _seat_holder(site: TheSite, connection: HTTPConnection, campaign_id: str) -> Viewer:
    token = seat_token(site, connection, campaign_id)

    def refusal() -> Denied:
        if lost := lost_seat_error(site, token):
            return lost
        site.guesses.wrong(connection, token)
        return not_found()

    viewer = viewer_for_token(site, connection, token)
    if viewer is None or viewer.campaign != campaign_id:
        raise refusal()
    recheck_with(connection, _seat_check(site, token, viewer, refusal))
    return _apply_rate_limits(site, connection, viewer)


async def _page_member(site: TheSite, connection: HTTPConnection, campaign_id: str) -> Viewer:
    return _check_spectator(connection, await _seat_holder(site, connection, campaign_id))


async def _page_gm(site: TheSite, connection: HTTPConnection, campaign_id: str) -> Viewer:
    """Anyone else is refused before any record is looked up, so the answer reveals nothing."""
    viewer = await _page_member(site, connection, campaign_id)
    require_gm(viewer)
    return viewer


async def _gm_or_not_found(site: TheSite, connection: HTTPConnection, campaign_id: str) -> Viewer:
    """Answers anyone else with 404, so that they cannot tell that the page exists."""
    viewer = await _page_member(site, connection, campaign_id)
    if not viewer.is_gm:
        raise not_found()
    return viewer


async def _seat_battle(site: TheSite, connection: HTTPConnection, battle_id: str) -> BattleAccess:
    viewer = await _seat_holder(site, connection, site.registry.campaign_of(battle_id) or "")
    access = _opened_for(site, viewer, battle_id)
    return BattleAccess(seen_as(site, connection, access.viewer), access.live)


async def _page_battle(site: TheSite, connection: HTTPConnection, battle_id: str) -> BattleAccess:
    access = await _seat_battle(site, connection, battle_id)
    _check_spectator(connection, access.viewer)
    return access


async def _gm_battle(site: TheSite, connection: HTTPConnection, battle_id: str) -> BattleAccess:
    access = await _page_battle(site, connection, battle_id)
    require_gm(access.viewer)
    return access


def seen_as(site: Site, connection: HTTPConnection, viewer: Viewer) -> Viewer:
    """With `?as=MEMBER` a GM is sent exactly what that player would be, and can change nothing."""
    if "as" not in connection.query_params:
        return viewer
    require_gm(viewer)
    if connection.scope.get("method", "GET") != "GET":
        raise Denied(
            403, "only_looking", Message("This is only a preview: nothing can be done from it.")
        )
    person = site.people(viewer.campaign).get(connection.query_params["as"])
    if person is None or person.is_gm:
        raise not_found()
    return replace(
        viewer, member=person.id, role=Role.SPECTATOR if person.is_spectator else Role.PLAYER
    )


ApiMember = Annotated[Viewer, Depends(_api_member)]
ApiBattle = Annotated[BattleAccess, Depends(api_battle)]
PageMember = Annotated[Viewer, Depends(_page_member)]
PageGm = Annotated[Viewer, Depends(_page_gm)]
GmOrNotFound = Annotated[Viewer, Depends(_gm_or_not_found)]
PageBattle = Annotated[BattleAccess, Depends(_page_battle)]
SeatHolder = Annotated[Viewer, Depends(_seat_holder)]  # Even a spectator may post.
SeatBattle = Annotated[BattleAccess, Depends(_seat_battle)]
ApiSeatHolder = Annotated[Viewer, Depends(_api_seat_holder)]
GmBattle = Annotated[BattleAccess, Depends(_gm_battle)]
