"""Posting to chat: resolve the speaker, roll any dice, commit, and then notify subscribers."""

import asyncio
from datetime import UTC, datetime

from app.campaign.chat.drafts import ChatDraft, with_dice_rolled, with_recipient
from app.campaign.chat.messages import ChatMessage, masked_pilots, pilots_of, speaker_for
from app.campaign.chat.whispers import EVERY_GM
from app.formats.problems import Problem
from app.live.battle import DICE, LiveBattle
from app.live.rate_limits import Rate, RateLimiter
from app.live.registry import BattleRegistry
from app.live.subscribers import Subscribers
from app.locales.language import Message
from app.rules.pilots import Pilot
from app.store import battles, chat, members
from app.store.codes import new_id
from app.store.database import Database
from app.store.repositories import PILOTS
from app.store.repository import NoSuchRecord
from app.store.snapshots import Unreadable
from app.table.viewer import Viewer
from app.views.people import People, people_from


class Chat:
    def __init__(
        self,
        database: Database,
        subscribers: Subscribers,
        registry: BattleRegistry,
        rate_limiter: RateLimiter,
    ) -> None:
        self._database = database
        self._subscribers = subscribers
        self._registry = registry
        self._rate_limiter = rate_limiter

    async def say(self, viewer: Viewer, draft: ChatDraft) -> tuple[ChatMessage, bool]:
        """The message, and whether it is new."""
        if earlier := self._database.read(chat.by_key, viewer.member, draft.key):
            return earlier, False
        roll = tuple(self._database.rows(members.member_list(viewer.campaign)))
        draft = _addressed(draft, people_from(roll, online=frozenset()))
        live = self._battle(viewer, draft.battle)
        masked = masked_pilots(live.state if live else None)
        pilots = self._likely_speakers(viewer, draft.speaking_as, live)
        speaker = speaker_for(viewer, draft.speaking_as, pilots, masked)
        typed = ChatMessage(
            id=new_id(),
            author=viewer.member,
            time=datetime.now(UTC),
            text=draft.text,
            voice=speaker.voice,
            to=None if draft.to == EVERY_GM else draft.to,
            hidden=draft.to == EVERY_GM,
            battle=live.id if live else None,
            step=live.state.step if live else None,
            key=draft.key,
        )
        message = with_dice_rolled(typed, speaker.pilot, DICE)
        self._rate_limiter.spend(Rate.MESSAGES, viewer.member)
        # A cancelled request must not leave a stored message unannounced.
        stored = await asyncio.shield(self._store(viewer.campaign, message))
        return stored, stored is message

    async def remove(self, viewer: Viewer, message: str) -> None:
        await asyncio.shield(self._remove(viewer, message))

    async def pilots(self, viewer: Viewer, battle: str | None) -> list[Pilot]:
        """The pilots that the member may speak as."""
        live = self._battle(viewer, battle)
        records = await asyncio.to_thread(self._database.read, PILOTS.all, viewer.campaign)
        return pilots_of(viewer, (each.value for each in records), live.state if live else None)

    async def _store(self, campaign: str, message: ChatMessage) -> ChatMessage:
        stored = await self._database.write(chat.add, campaign, message)
        self._subscribers.announce_message(campaign)
        return stored

    async def _remove(self, viewer: Viewer, message: str) -> None:
        removed = await self._database.write(chat.remove, viewer, message)
        self._subscribers.announce_removal(viewer.campaign, removed)

    def _likely_speakers(
        self, viewer: Viewer, name: str | None, live: LiveBattle | None
    ) -> list[Pilot]:
        """Reads only a player's own pilots, or those with the name that a GM gives."""
        clue = name if viewer.is_gm else viewer.member
        records = self._database.read(PILOTS.naming, viewer.campaign, clue) if clue else []
        return pilots_of(viewer, (each.value for each in records), live.state if live else None)

    def _battle(self, viewer: Viewer, named: str | None) -> LiveBattle | None:
        """The battle that a message belongs to: the one named, or else the one under way."""
        if named is not None:
            if self._registry.campaign_of(named) != viewer.campaign:
                raise NoSuchRecord
            live = self._registry.open(named)
            return None if live.state.table.solo_member else live
        newest = self._database.rows(battles.underway_in(viewer.campaign))
        try:
            return self._registry.open(newest[0][0]) if newest else None
        except Unreadable:
            return None


def _addressed(draft: ChatDraft, people: People) -> ChatDraft:
    # Include former members, or a whisper to one could reach somebody with a similar name.
    everyone = (*people.former.values(), *people.values())
    draft = with_recipient(draft, {each.name: each.id for each in everyone})
    if draft.to not in (None, EVERY_GM, *people):
        raise Problem(Message("Whoever this whisper is for is not in the campaign."))
    return draft
