"""Stands in for the GM of a story that has none: it finishes a battle, and confirms its result."""

import asyncio
import logging
from contextlib import suppress

from sqlmodel import Session

from app.campaign.results.effects import ResultEffects
from app.campaign.story.without_gm import needs_finishing, unattended_units
from app.formats.stances import SetAutopilot
from app.live.battle import LiveBattle
from app.live.news import BattleNews
from app.live.registry import BattleRegistry
from app.locales.language import Language
from app.rules.commands import Finish
from app.rules.refusals import Refusal
from app.store import members, results
from app.store.codes import new_id
from app.store.database import Database
from app.store.snapshots import Unreadable
from app.store.story.progress import lenient_result, progress_of
from app.table.commands import AnyCommand
from app.table.driver import winning_side
from app.table.state import GameState
from app.table.submissions import StalePrompt, Submission
from app.table.viewer import Role, Viewer

_log = logging.getLogger(__name__)


class Referee:
    def __init__(self, database: Database, registry: BattleRegistry) -> None:
        self._database = database
        self._registry = registry
        self._tasks: set[asyncio.Task[None]] = set()
        registry.news.listen(self._on_news)

    async def settle(self, campaign: str) -> None:
        """Does what is due for the story's battle. Pages call it too, in case of a restart."""
        progress = self._database.read(progress_of, campaign)
        if not (progress.story.without_gm and progress.open_battle):
            return
        with suppress(
            Unreadable, Refusal, StalePrompt
        ):  # It is damaged, or another call was first.
            live = self._registry.open(progress.open_battle)
            if units := unattended_units(live.state):
                await self.send(live, SetAutopilot(units, on=True))
            if needs_finishing(live.state):
                await self.send(live, Finish(winning_side(live.state)))
            if live.state.battle.over:
                await live.conclude(live.state.step, _confirm, campaign, live.id, live.state)

    async def send(self, live: LiveBattle, command: AnyCommand) -> None:
        """Sends a command from the GM's seat, which nobody holds."""
        seat = self._database.read(members.gm_of, live.campaign)
        if seat:
            gm = Viewer(seat.id, live.campaign, Role.GM, Language.EN)
            await live.submit(gm, Submission([command], new_id()))

    def _on_news(self, news: BattleNews) -> None:
        before, after = news.before, news.after
        new_units = before is None or len(after.battle.units) > len(before.battle.units)
        if after.table.scenario and (new_units or after.battle.over or needs_finishing(after)):
            task = asyncio.create_task(self._settle_or_log(news.campaign))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def _settle_or_log(self, campaign: str) -> None:
        try:
            await self.settle(campaign)
        except Exception:  # Nobody awaits this, and the next visit to the home tries again.
            _log.exception("The result of a battle in campaign %s was not confirmed", campaign)


def _confirm(session: Session, campaign: str, battle: str, state: GameState) -> None:
    result = lenient_result(session, campaign, state, results.proposed(session, campaign, state))
    results.confirm(session, campaign, battle, ResultEffects(state, result))
