"""A campaign's records, battles that draw on them, and the result's form as a browser sends it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from app.campaign.hangar import HangarMachine
from app.campaign.pilots.pilot import CampaignPilot
from app.formats.battle_file import scenario_of
from app.formats.overrides import Origin
from app.live.registry import BattleRegistry
from app.live.subscribers import Subscribers
from app.store.codes import new_id
from app.store.database import Database
from app.store.repositories import HANGAR, PILOTS
from tests.battle_files import HAWK
from tests.drivers.forms import form_in
from tests.drivers.pilots import stored

# With no roll, it disables a Zaku II next to it.
SHOCK = {"name": "shock", "method": "area", "shape": "ring", "reach": 1, "damage": 900, "en": 0}
SHOCKER = {"name": "Lancer", "weapons": [HAWK, SHOCK]}


def _awaited(work):
    """In another thread, since Playwright may be running this one's event loop."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()


class StoredRecords:
    """Reaches into a running server's database."""

    def __init__(self, campaign):
        self.campaign = campaign

    def add(self, repository, value):
        with stored(self.campaign) as session:
            session.connection(execution_options={"begin": "BEGIN IMMEDIATE"})
            return repository.add(session, self.campaign.id, new_id(), value).id

    def all(self, repository, **options):
        with stored(self.campaign) as session:
            kept = repository.all(session, self.campaign.id, **options)
        return {each.id: each.value for each in kept}

    def origin(self, file, unit, pilot=(), machine=()):
        """Stores a unit's sheets. `pilot` and `machine` give the rest of what is kept."""
        scenario = scenario_of(file)
        sheets = scenario.battle.everyone[unit]
        flown = self.add(HANGAR, HangarMachine(sheets.machine, **dict(machine)))
        kept = CampaignPilot(sheets.pilot, scenario.owners.get(unit), flown, **dict(pilot))
        return Origin(self.add(PILOTS, kept), flown)

    def start(self, file, **origins):
        battle = new_id()
        with closing(Database(self.campaign.server.data / "sortie.db")) as database:
            registry = BattleRegistry(database, Subscribers())
            _awaited(registry.start(battle, self.campaign.id, scenario_of(file), origins=origins))
        return battle


def confirm(gm_page, battle, changes=()):
    """Send the proposal with these changes, where none unticks a box."""
    return _send(gm_page, f"/b/{battle}/result", changes)


def correct(gm_page, battle, changes=()):
    return _send(gm_page, f"/b/{battle}/result/correction", changes)


def withdraw(gm_page, battle):
    form = form_in(gm_page.get(f"/b/{battle}/result"))
    return gm_page.post(f"/b/{battle}/result/withdrawal", data=form)


def _send(gm_page, address, changes):
    form = form_in(gm_page.get(address)) | dict(changes)
    form = {field: value for field, value in form.items() if value is not None}
    return gm_page.post(address, data=form)
