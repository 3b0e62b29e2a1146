"""Starts and opens battles. A battle stays in memory only while somebody is using it."""

from collections.abc import Mapping
from dataclasses import replace
from weakref import WeakValueDictionary

from app.autopilot.tactics import ATTACK, Flown
from app.formats.overrides import Origin
from app.formats.scenario import Scenario
from app.live.battle import DICE, LiveBattle
from app.live.owners import check_owner
from app.live.subscribers import Subscribers
from app.settings import USUAL_PACE
from app.store import battles
from app.store.database import Database
from app.store.rows import BattleRow
from app.table.steps import first_step, table_for
from app.table.table import StandingOrders


class BattleRegistry:
    def __init__(
        self, database: Database, subscribers: Subscribers, pace: float = USUAL_PACE
    ) -> None:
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
                row, self._database, self._subscribers, self._pace
            )
        return live

    async def start(
        self,
        battle_id: str,
        campaign: str,
        scenario: Scenario,
        gm_orders: StandingOrders | None = None,
        origins: Mapping[str, Origin] | None = None,
        flown: Flown | None = None,
        source: str | None = None,
    ) -> None:
        for unit, owner in scenario.owners.items():
            place = ("units", scenario.listed.index(unit), "owner")
            check_owner(self._database, campaign, owner, place)
        unowned = (unit for unit in scenario.listed if unit not in scenario.owners)
        flown = flown or {}
        tactics = {unit: tactic for unit, tactic in flown.items() if tactic != ATTACK}
        table = replace(
            table_for(scenario),
            orders=dict.fromkeys(unowned, gm_orders) if gm_orders else {},
            origins=origins or {},
            flown=tuple(flown),
            tactics=tactics | scenario.tactics,
            scenario=source,
        )
        first = first_step(scenario.battle, table, DICE, scenario.starting_mission)
        row = BattleRow(
            id=battle_id,
            campaign_id=campaign,
            title=scenario.title,
            labels=dict(scenario.labels),
            **battles.summary_of(first.after.battle),
        )
        await self._database.write(battles.create, row, first)
        self._subscribers.wake(campaign)
