"""Runs a route in its campaign's page thread, so that the event loop stays free for play."""

from collections.abc import Callable, Coroutine
from functools import wraps
from typing import ParamSpec, TypeVar

from app.table.viewer import Viewer
from app.web.access.identity import BattleAccess
from app.web.site import Site

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def in_page_thread(
    route: Callable[Arguments, Result],
) -> Callable[Arguments, Coroutine[None, None, Result]]:
    """For a route or a dependency that takes the site, and a member or a battle.

    FastAPI's own threads would let one campaign run 40 at once. It must not open a battle, wake
    subscribers or spend from a rate limit, which are for the event loop only.
    """

    @wraps(route)
    async def run(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        given = [
            each.viewer if isinstance(each, BattleAccess) else each for each in kwargs.values()
        ]
        (site,) = (each for each in given if isinstance(each, Site))
        (viewer,) = (each for each in given if isinstance(each, Viewer))
        return await site.jobs.in_thread(viewer.campaign, route, *args, **kwargs)

    return run
