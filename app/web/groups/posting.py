"""Sends one post to a group, if the battle has anything that the group has not been told."""

import asyncio
import logging
from collections.abc import Collection
from dataclasses import dataclass

from app.live.apprise_posts import send_in_thread
from app.live.battle import LiveBattle
from app.locales.language import Language, Message
from app.store import battles, groups
from app.store.groups import Channel
from app.table.driver import is_decided
from app.table.state import GameState
from app.table.viewer import anonymous_spectator
from app.table.visibility.log import visible_steps
from app.table.visibility.state import visible
from app.views.groups.board import pictured_board
from app.views.groups.notices import Notice, notices_in
from app.views.groups.posts import Post
from app.views.names import battle_title, listed
from app.views.scene import scene_of
from app.web.groups.bots import Bots
from app.web.groups.picture import board_png
from app.web.site import Site

_MOST_STEPS_TO_READ = 1000

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Posting:
    """What is announced is stored before it is sent: a crash can lose a post, but not repeat it."""

    site: Site
    bots: Bots
    live: LiveBattle
    state: GameState
    channel: Channel

    async def send(self, asked: bool) -> None:
        """If the group has `asked`, it gets a post even with nothing new in it."""
        if not (self._qq_group() if self.channel is Channel.QQ else self._addresses()):
            return
        last = self.site.database.read(groups.announced, self.live.id, self.channel)
        step, before = (last.step, set(last.notices)) if last else (0, set())
        notices = notices_in(self.state)
        new = {
            key: notice
            for key, notice in notices.items()
            if not (key in before or notice.held or self._is_watching(notice.member))
        }
        # A member who was watching is not told of the ending later, but may be of an open decision.
        told = set(notices) if self.state.battle.over else (before & set(notices)) | set(new)
        if new or asked:
            post = await asyncio.to_thread(self._post, step, new.values(), asked)
            if self.channel is Channel.QQ:
                await self._send_to_qq(post, new.values(), told)
            else:
                await self._send_to_addresses(post, told)
        elif told != before:
            await self._store(step, told)

    def _is_watching(self, member: str | None) -> bool:
        subscribers, live = self.site.subscribers, self.live
        if member is None:
            return subscribers.gm_is_at(live.campaign, live.id)
        return subscribers.member_is_at(live.campaign, live.id, member)

    def _post(self, after: int, new: Collection[Notice], asked: bool) -> Post:
        site, live, state = self.site, self.live, self.state
        language = Language(site.database.read(groups.of_campaign, live.campaign).language)
        reader, origin = anonymous_spectator(live.campaign, language), site.settings.public_origin
        since = max(after, state.step - _MOST_STEPS_TO_READ)
        steps = site.database.read(battles.logged, live.id, since, state.step)
        return Post(
            title=battle_title(live.title, live.labels, language),
            scene=scene_of(visible(state, reader), site.people(live.campaign)),
            steps=visible_steps(steps, state, reader),
            now=site.registry.clock(),
            running_out={notice.unit for notice in new if notice.reminder and notice.unit},
            with_objectives=asked or not after,
            decided=is_decided(state),
            link=origin and origin + site.renderer.url_for("battle", battle_id=live.id),
        )

    async def _send_to_qq(self, post: Post, new: Collection[Notice], told: set[str]) -> None:
        shown, language = pictured_board(post.scene), post.scene.state.viewer.language
        png = await board_png(self.site, post.scene, shown)
        lines = [post.text(), *post.commands()]
        if png and shown.legend:
            marks = listed((f"{mark} {name}" for mark, name in shown.legend.items()), language)
            lines.append(Message("In the picture: %(marks)s", marks=marks).say(language))
        # The bot may have gone while the picture was drawn. It is then told when it returns.
        if (bot := self.bots.of(self.live.campaign)) and (group := self._qq_group()):
            await self._store(self.state.step, told)
            await bot.post(group, self._mentions(new), "\n".join(lines), png)

    def _qq_group(self) -> int | None:
        if self.bots.of(self.live.campaign) is None:
            return None
        return self.site.database.read(groups.of_campaign, self.live.campaign).qq_group

    def _mentions(self, new: Collection[Notice]) -> list[int]:
        awaited = set() if self.state.battle.over else {notice.member for notice in new}
        if None in awaited:
            people = self.site.people(self.live.campaign).values()
            awaited |= {person.id for person in people if person.is_gm}
        numbers = self.site.database.read(groups.numbers, self.live.campaign)
        return [number for member, number in numbers.items() if member in awaited]

    async def _send_to_addresses(self, post: Post, told: set[str]) -> None:
        await self._store(self.state.step, told)
        campaign, addresses = self.live.campaign, self._addresses()
        if addresses and not await send_in_thread(addresses, post.text()):
            _log.warning("A post was not delivered: try `sortie notify %s --test`.", campaign)

    def _addresses(self) -> list[str]:
        rows = self.site.database.rows(groups.addresses_of(self.live.campaign))
        return [address for (lines,) in rows for address in lines.splitlines()]

    async def _store(self, step: int, told: set[str]) -> None:
        await self.site.database.write(groups.set_announced, self.live.id, self.channel, step, told)
