"""How a request waits for a job, and what a browser is shown if that takes long."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from fastapi import Request, Response
from starlette.requests import ClientDisconnect, HTTPConnection

from app.live.battle import LiveBattle
from app.live.jobs import Job, Work
from app.live.rate_limits import Rate
from app.locales.language import Message
from app.table.viewer import Viewer
from app.views.people import People
from app.views.scene import Scene
from app.web.outgoing.responses import page
from app.web.site import Site

Result = TypeVar("Result")

PATIENCE_SECONDS = 3.0  # until a browser is shown the progress
_MOST_RENDERED_ON_THE_LOOP = 100  # units and members


@dataclass(frozen=True, slots=True)
class ProgressPage:
    heading: Message
    back: str  # the address of its way out
    address: str = ""  # what it asks for again, if not the request's own address
    download: bool = False  # The page stays open, so it must first say that the file is ready.


class StillWorking(Exception):
    """Ends a request with a progress page."""

    def __init__(self, response: Response) -> None:
        self.response = response


async def answer_with_progress(_connection: HTTPConnection, working: StillWorking) -> Response:
    return working.response


async def members_result(
    site: Site, request: Request, viewer: Viewer, work: Work[Result], shown: ProgressPage | None
) -> Result:
    """`result_of`, within the member's rate limit. A progress page's own requests are free."""
    if not ((job := site.jobs.find(work)) and job.promised):
        site.rate_limiter.spend(Rate.COSTLY, viewer.member)
    return await result_of(site, request, viewer.campaign, work, shown)


async def result_of(
    site: Site, request: Request, campaign: str, work: Work[Result], shown: ProgressPage | None
) -> Result:
    """Waits until the job is done or the client has gone. Read the request's body first.

    Only a browser that is loading a page is sent `shown`. A script just waits.
    """
    if "text/html" not in request.headers.get("accept", "") or "hx-request" in request.headers:
        shown = None
    with site.jobs.waiting_for(campaign, work) as job:
        gone = asyncio.create_task(_disconnection(request))
        try:
            patience = None if shown is None else 1 if job.promised else PATIENCE_SECONDS
            either = job.outcome, gone
            await asyncio.wait(either, timeout=patience, return_when=asyncio.FIRST_COMPLETED)
            if gone.done():
                raise ClientDisconnect
        finally:
            gone.cancel()
        if shown and (not job.outcome.done() or _must_announce(job, shown)):
            job.promised, job.announced = True, job.outcome.done()
            raise StillWorking(_progress_page(request, job, shown))
        job.promised = False
        return await job.result()


async def _disconnection(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


def _must_announce(job: Job[Result], shown: ProgressPage) -> bool:
    return shown.download and job.promised and not (job.announced or job.outcome.exception())


def _progress_page(request: Request, job: Job[Result], shown: ProgressPage) -> Response:
    query = f"?{request.url.query}" if request.url.query else ""
    address = shown.address or request.url.path + query
    context = {"shown": shown, "job": job, "here": address}
    response = page(request, "progress.html", context, 202)
    response.headers["refresh"] = f"1; url={shown.address}" if shown.address else "1"
    return response


async def battle_scene(site: Site, live: LiveBattle, viewer: Viewer, people: People) -> Scene:
    """A large battle's is first built off the event loop."""
    if len(live.state.battle.units) > _MOST_RENDERED_ON_THE_LOOP:
        await site.jobs.in_thread(viewer.campaign, live.scenes.of, live.state, viewer, people)
    return live.scenes.of(live.state, viewer, people)  # A step may have come meanwhile.


async def render_battle(site: Site, scene: Scene, render: Callable[[], Result]) -> Result:
    """Renders a part of a battle's page, off the event loop if that may be slow.

    It is for a large battle, and while its templates are still to be compiled.
    """
    viewer, size = scene.state.viewer, len(scene.units) + len(scene.people)
    if size <= _MOST_RENDERED_ON_THE_LOOP and site.preloader.has_finished(viewer.language):
        return render()
    return await site.jobs.in_thread(viewer.campaign, render)
