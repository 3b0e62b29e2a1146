"""Builds the FastAPI application and the services that its routes use."""

import gc
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import lru_cache

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Route, WebSocketRoute

from app.live.chat import Chat
from app.live.rate_limits import RateLimiter
from app.live.referee import Referee
from app.live.registry import BattleRegistry
from app.live.scheduler import Scheduler
from app.live.subscribers import Subscribers
from app.live.timelines import Timelines
from app.settings import Settings
from app.store.archives.pieces import discard_killed_imports
from app.store.backups.scheduler import BackupScheduler
from app.store.codes import id_for, secret_for
from app.store.database import Database
from app.store.erasing import finish_erasures
from app.web.access.guards import Guards, answer_unexpected_error
from app.web.access.seats import SeatLost, answer_lost_seat
from app.web.groups.announcer import Announcer
from app.web.incoming.cookies import Cookies
from app.web.incoming.guesses import Guesses
from app.web.outgoing import assets
from app.web.outgoing.draft_receipts import DraftReceipts
from app.web.outgoing.errors import add_error_handlers
from app.web.preloading import Preloader
from app.web.rendering import Renderer
from app.web.routers import routers
from app.web.shared.jobs import StillWorking, answer_with_progress
from app.web.site import Site


def create_app(
    settings: Settings, database: Database, host_key: str, cookie_secret: str
) -> FastAPI:
    backups = BackupScheduler(database.file, settings)

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        with suppress(OSError):
            tempfile.gettempdir()  # It is found by writing a file, so ask before the disk fills.
        gc.freeze()  # Otherwise each full collection walks every module, and delays a command.
        # At the usual 700 it walks values that are about to be dropped. The middle generation is
        # collected often, so that no pause is long.
        gc.set_threshold(4_000, 1, 250)
        gc.enable()
        sys.setswitchinterval(0.0005)  # At the usual 5 ms, a page's thread delays each command.
        finish_erasures(database)
        discard_killed_imports(database)
        with backups.running():
            async with Scheduler(database, registry).running():
                yield
        await app.state.announcer.stop()
        await app.state.site.jobs.close()
        database.close()

    app = FastAPI(
        title="Sortie",
        lifespan=lifespan,
        openapi_url=None,
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    for router in routers():
        # Not `include_router`, which builds each route a second time and is slower to match.
        app.router.routes.extend(router.routes)
    app.add_middleware(DraftReceipts)
    app.add_middleware(GZipMiddleware, compresslevel=5)
    app.add_middleware(Guards, settings=settings)
    add_error_handlers(app)
    app.exception_handler(Exception)(answer_unexpected_error)
    app.exception_handler(SeatLost)(answer_lost_seat)
    app.exception_handler(StillWorking)(answer_with_progress)

    # `app.url_path_for` would try each route in turn, and raise an exception for every miss.
    named = {route.name: route for route in app.routes if isinstance(route, Route | WebSocketRoute)}

    @lru_cache(maxsize=1024)
    def url_for(route: str, **parameters: str) -> str:
        """A path without a host, so that it is right behind any tunnel or proxy."""
        if route == "static":
            parameters["version"] = assets.current_version()
        return settings.path_prefix + named[route].url_path_for(route, **parameters)

    subscribers = Subscribers()
    registry = BattleRegistry(database, subscribers, settings.autopilot_pace)
    rate_limiter = RateLimiter(settings)
    chat = Chat(database, subscribers, registry, rate_limiter)
    renderer = Renderer(url_for)
    app.state.site = Site(
        settings,
        host_key,
        secret_for(cookie_secret, host_key),
        Cookies(id_for(cookie_secret)[:8]),
        database,
        subscribers,
        registry,
        renderer,
        Preloader(renderer),
        rate_limiter,
        Guesses(rate_limiter),
        chat,
        Timelines(database),
        backups,
        Referee(database, registry),
    )
    app.state.announcer = Announcer(app.state.site)
    return app
