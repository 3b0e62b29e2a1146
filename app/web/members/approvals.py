"""The GM's side of a request for a seat: it is pushed to any page that has a socket."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Form, Request
from starlette.requests import HTTPConnection

from app.store import claims
from app.store.story.progress import story_of
from app.table.viewer import Viewer
from app.views.people import Person
from app.web.access.identity import PageMember, is_host
from app.web.outgoing.errors import not_yours
from app.web.outgoing.sockets import Feed, Frame
from app.web.shared.regions import Regions
from app.web.site import Site, TheSite

router = APIRouter(prefix="/c/{campaign_id}/claims")


@dataclass(frozen=True, slots=True)
class Claim:
    id: str
    seat: Person
    code: int


@router.post("/{claim_id}", status_code=204)
async def answer_claim(
    site: TheSite,
    request: Request,
    viewer: PageMember,
    claim_id: str,
    approved: Annotated[bool, Form()],
    warned: Annotated[bool, Form()] = False,
) -> None:
    if not _may_answer(site, request, viewer):
        raise not_yours()
    await site.database.write(
        claims.answer, viewer.campaign, claim_id, approved=approved, warned=warned
    )
    site.subscribers.wake(viewer.campaign)


def _may_answer(site: Site, connection: HTTPConnection, viewer: Viewer) -> bool:
    """Where there is no GM the host answers, from a player's seat."""
    return viewer.is_gm or (
        is_host(site, connection) and site.database.read(story_of, viewer.campaign).without_gm
    )


def claims_feed(site: Site, connection: HTTPConnection, viewer: Viewer) -> Feed | None:
    """A GM's frames gain `claims`, the region that lists the requests, whenever it changes."""
    regions = Regions(site.renderer, viewer)

    async def next_frame() -> Frame | None:
        html = regions.changed(["members/claims.html"], {"claims": _waiting(site, viewer.campaign)})
        return {"claims": html} if html else None

    return next_frame if _may_answer(site, connection, viewer) else None


def _waiting(site: Site, campaign: str) -> list[Claim]:
    if not site.database.rows(claims.any_unanswered(campaign)):  # It is asked for every frame.
        return []
    rows = site.database.read(claims.waiting, campaign)
    people = site.people(campaign)
    return [Claim(row.id, people[row.member_id], row.code) for row in rows]
