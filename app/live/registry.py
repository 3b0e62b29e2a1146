"""Starts and opens battles. A battle stays in memory only while somebody is using it."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from weakref import WeakValueDictionary

from sqlmodel import Session

from app.autopilot.tactics import FOLLOW_MISSION, Tactics
from app.formats.overrides import Origin
from app.formats.scenario import Scenario
from app.live.battle import DICE, LiveBattle
from app.live.clock import Clock, system_clock
from app.live.news import BattleNews, News
from app.live.owners import check_owner
from app.live.subscribers import Subscribers
from app.settings import USUAL_PACE
from app.store import battles, campaigns, house_rules, schedules
from app.store.database import Database
from app.store.rows import BattleRow
from app.table.schedule import schedule_after
from app.table.steps import first_step, table_for
from app.table.table import USUAL_DEADLINE, Pace, StandingOrders


class BattleRegistry:
    def __init__(
        self,
        database: Database,
        subscribers: Subscribers,
        pace: float = USUAL_PACE,
        clock: Clock = system_clock,
    ) -> None:
        self.news = News()
        self.clock = clock
        self._scheduling: set[asyncio.Task[None]] = set()
        self._pace = pace
        self._database = database
        self._subscribers = subscribers
        self._open: WeakValueDictionary[str, LiveBattle] = WeakValueDictionary()

    def campaign_of(self, battle_id: str) -> str | None:
        if live := self._open.get(battle_id):
            return live.campaign
        row = self._database.read(battles.by_id, battle_id)
        return row.campaign_id if row else None

    def open(self, battle_id: str) -> LiveBattle:
        """Call it on the event loop only: that is what keeps a battle from being opened twice."""
        live = self._open.get(battle_id)
        if live is None:
            row = self._database.read(battles.by_id, battle_id)
            assert row
            live = self._open[battle_id] = LiveBattle(
                row, self._database, self._subscribers, self.news, self.clock, self._pace
            )
            if live.unscheduled:
                task = asyncio.create_task(live.wake())
                self._scheduling.add(task)
                task.add_done_callback(self._scheduling.discard)
        return live

    async def start(
        self,
        battle_id: str,
        campaign: str,
        scenario: Scenario,
        gm_orders: StandingOrders | None = None,
        origins: Mapping[str, Origin] | None = None,
        on_autopilot: Tactics | None = None,
        source: str | None = None,
        pace: Pace | None = None,
        solo_member: str | None = None,
    ) -> None:
        """With no `pace`, the battle has the campaign's. A `solo_member` owns every seat."""
        pace = pace or self._database.read(campaigns.usual_pace, campaign)
        for unit, owner in scenario.owners.items():
            place = ("units", scenario.listed.index(unit), "owner")
            check_owner(self._database, campaign, owner, place)
        scenario = scenario.under(self._database.read(house_rules.of_campaign, campaign))
        unowned = (unit for unit in scenario.listed if unit not in scenario.owners)
        on_autopilot = on_autopilot or {}
        tactics = {unit: each for unit, each in on_autopilot.items() if each != FOLLOW_MISSION}
        table = replace(
            table_for(scenario),
            orders=dict.fromkeys(unowned, gm_orders) if gm_orders else {},
            origins=origins or {},
            flown=tuple(on_autopilot),
            tactics=tactics | scenario.tactics,
            scenario=source,
            pace=pace,
            deadline=USUAL_DEADLINE if pace is Pace.POST else None,
        )
        if solo_member:
            owners = dict.fromkeys(scenario.seats, solo_member)
            table = replace(table, owners=owners, solo_member=solo_member)
        first = first_step(scenario.battle, table, DICE, scenario.starting_mission)
        row = BattleRow(
            id=battle_id,
            campaign_id=campaign,
            title=scenario.title,
            labels=dict(scenario.labels),
            solo_member=solo_member,
            **battles.summary_of(first.after.battle),
        )
        schedule = schedule_after(None, first.after, (), self.clock())

        def create(session: Session) -> bool:
            if battles.by_id(session, battle_id):  # The form was sent twice.
                return False
            battles.create(session, row, first)
            session.connection().execute(*schedules.storing(campaign, battle_id, schedule))
            return True

        if await self._database.write(create):
            started = replace(first.after, waits=schedule.waits if schedule else ())
            self._subscribers.wake(campaign)
            self.news.tell(BattleNews(campaign, battle_id, None, started))
