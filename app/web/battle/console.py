"""Works out a console for a page, a request or a frame."""

from collections.abc import Sequence
from functools import partial

from starlette.concurrency import run_in_threadpool

from app.views.console.console import console_after, needs_no_odds
from app.views.console.plan import Plan
from app.views.scene import Scene
from app.web.access.identity import BattleAccess

CONSOLE_TEMPLATE = "battle/console/refreshed.html"


async def console_context(
    place: BattleAccess, scene: Scene, plan: Plan, later_picks: Sequence[str] = ()
) -> dict[str, object]:
    work_out = partial(console_after, scene.state, scene.units, plan, later_picks)
    quick = not later_picks and needs_no_odds(scene.state, plan)
    return {
        "viewer": place.viewer,
        "battle_id": place.live.id,
        "scene": scene,
        "seconds_left": place.live.countdown.seconds_left,
        # Exact odds can take a while, so they are worked out off the event loop.
        "console": work_out() if quick else await run_in_threadpool(work_out),
    }
