"""Keeps a replay's work off the event loop: in a thread, and a long first reading in a job."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from fastapi import Request

from app.live.jobs import Call
from app.live.timelines import Timelines, timeline_viewer
from app.locales.language import Message
from app.store import battles
from app.store.database import Database
from app.table.viewer import Viewer
from app.views.replay import Timeline
from app.web.replay.frames import ReplayRenderer
from app.web.shared.jobs import ProgressPage, result_of

Result = TypeVar("Result")

MOST_STEPS_IN_A_THREAD = 1000


async def from_replay(
    request: Request, replay: ReplayRenderer, draw: Callable[[ReplayRenderer], Result]
) -> Result:
    site, viewer = replay.site, timeline_viewer(replay.viewer)
    unread = site.timelines.unread(
        replay.battle, viewer, with_undone=replay.with_undone, until=replay.now.step
    )
    if unread > MOST_STEPS_IN_A_THREAD:
        work = Call(_timeline, (site.database.file, replay.battle, viewer, replay.with_undone))
        shown = ProgressPage(Message("Reading the battle"), site.renderer.url_for("front"))
        timeline = await result_of(site, request, viewer.campaign, work, shown)
        site.timelines.keep(replay.battle, viewer, timeline)
        replay = replace(
            replay, now=site.registry.open(replay.battle).state
        )  # It may have gone on.
    return await site.jobs.in_thread(viewer.campaign, draw, replay)


def _timeline(file: Path, battle: str, viewer: Viewer, with_undone: bool) -> Timeline:
    with closing(Database(file)) as database:
        now = database.read(battles.newest_state, battle)
        return Timelines(database).of(battle, now, viewer, with_undone=with_undone)
