"""The server's settings and services, which routes receive as one dependency."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, TypeVar

from fastapi import Depends
from sqlmodel import Session
from starlette.requests import HTTPConnection

from app.live.battle import LiveBattle
from app.live.chat import Chat
from app.live.jobs import Jobs
from app.live.rate_limits import RateLimiter
from app.live.referee import Referee
from app.live.registry import BattleRegistry
from app.live.subscribers import Subscribers
from app.live.timelines import Timelines
from app.settings import Settings
from app.store import members
from app.store.backups.scheduler import BackupScheduler
from app.store.database import Database
from app.table.viewer import Viewer
from app.views.people import People, people_from
from app.views.scene import Scene
from app.web.incoming.cookies import Cookies
from app.web.incoming.guesses import Guesses
from app.web.preloading import Preloader
from app.web.rendering import Renderer

Result = TypeVar("Result")


@dataclass(frozen=True, slots=True)
class Site:
    settings: Settings
    host_key: str
    host_token: str  # for the host's cookie: it does not reveal the key, and changes with it
    cookies: Cookies
    database: Database
    subscribers: Subscribers
    registry: BattleRegistry
    renderer: Renderer
    preloader: Preloader
    rate_limiter: RateLimiter
    guesses: Guesses
    chat: Chat
    timelines: Timelines
    backups: BackupScheduler
    referee: Referee
    jobs: Jobs = field(default_factory=Jobs)

    def people(self, campaign: str) -> People:
        roll = tuple(self.database.rows(members.member_list(campaign)))
        return people_from(roll, frozenset(self.subscribers.online(campaign)))

    async def read_in_thread(
        self, query: Callable[[Session, str], Result], campaign: str
    ) -> Result:
        """For a query that reads all of a kind, such as every pilot."""
        return await self.jobs.in_thread(campaign, self.database.read, query, campaign)

    def scene(self, live: LiveBattle, viewer: Viewer) -> Scene:
        return live.scenes.of(live.state, viewer, self.people(live.campaign))


async def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


TheSite = Annotated[Site, Depends(site_of)]
