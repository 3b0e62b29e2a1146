"""Battles by post on a real database, in this process, with a clock that the test moves."""

import asyncio
from datetime import UTC, datetime, timedelta
from inspect import Parameter, signature
from random import Random
from unittest.mock import patch

from app.autopilot.tactics import with_no_stance
from app.formats.battle_file import scenario_of
from app.live.registry import BattleRegistry
from app.live.scheduler import Scheduler
from app.live.subscribers import Subscribers
from app.locales.language import Language
from app.rules.dice import FairDice
from app.store import campaigns, members, schedules
from app.store.codes import id_for, new_id
from app.store.database import Database
from app.store.schema import migrate
from app.table.commands import COMMANDS
from app.table.submissions import Submission
from app.table.table import FIGHT_BACK, Pace
from app.table.viewer import Role, Viewer
from tests.battle_files import battle_file

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
CAMPAIGN = "campaign"
GM = Viewer(id_for(CAMPAIGN), CAMPAIGN, Role.GM, Language.EN)


def player(unit):
    return Viewer(f"owner-of-{unit}", CAMPAIGN, Role.PLAYER, Language.EN)


def by_post(test):
    """Runs an async test, whose first argument is a `PostServer`."""

    def run(tmp_path, **arguments):
        migrate(tmp_path / "sortie.db")
        database = Database(tmp_path / "sortie.db")
        try:
            with patch("app.live.battle.DICE", FairDice(Random(0))):
                asyncio.run(test(PostServer(database), **arguments))
        finally:
            database.close()

    folder = Parameter("tmp_path", Parameter.POSITIONAL_OR_KEYWORD)
    _, *others = signature(test).parameters.values()
    run.__signature__ = signature(test).replace(parameters=[folder, *others])
    return run


class PostServer:
    """The services that play a battle by post. `news` holds all that they have announced."""

    def __init__(self, database):
        self.database, self.now, self.news = database, datetime(2030, 1, 1, tzinfo=UTC), []
        database.write_and_wait(campaigns.create, CAMPAIGN, "Campaign")
        self._boot()

    def _boot(self):
        self.registry = BattleRegistry(self.database, Subscribers(), clock=lambda: self.now)
        self.registry.news.listen(self.news.append)
        self.scheduler = Scheduler(self.database, self.registry)

    async def start(self, picture, *, flown=None, battle="battle", more=None, **specs):
        """Each capital letter has its own player. The others are on autopilot."""
        file = battle_file(picture, **specs) | (more or {})
        for unit in file["units"]:
            if unit["id"].isupper():
                unit["owner"] = member = player(unit["id"]).member
                await self.database.write(members.seat, member, CAMPAIGN, unit["id"], Role.PLAYER)
        if flown is None:
            flown = [unit["id"] for unit in file["units"] if "owner" not in unit]
        await self.registry.start(
            battle,
            CAMPAIGN,
            scenario_of(file),
            FIGHT_BACK,
            on_autopilot=with_no_stance(flown),
            pace=Pace.POST,
        )

    def state(self, battle="battle"):
        return self.registry.open(battle).state

    def events(self, kind, battle="battle"):
        live = self.registry.open(battle)
        steps = live.logged(0, live.state.step)
        return [event for step in steps for event in step.events if event.kind == kind]

    async def send(self, by, do, battle="battle", **fields):
        command = COMMANDS.read({"do": do, **fields})
        await self.registry.open(battle).submit(by, Submission([command], new_id()))
        await self.scheduler.play_due()

    async def wait(self, time):
        self.now += time
        await self.scheduler.play_due()

    async def wait_until(self, time):
        """Wakes the scheduler whenever something falls due on the way."""
        while (soonest := self.database.read(schedules.soonest, 1, ())) and soonest[0][1] <= time:
            await self.wait(max(soonest[0][1] - self.now, timedelta()))
        self.now = time

    async def restart(self, after):
        self.now += after
        self._boot()
        await self.scheduler.allow_for_outage()
        await self.scheduler.play_due()
