from dataclasses import dataclass

import pytest

from app.campaign.hangar import Standing
from app.campaign.pilots.pilot import ServiceRecord
from app.store.repositories import HANGAR, PILOTS
from tests.battle_files import battle_file
from tests.drivers.debriefs import SHOCKER, StoredRecords, confirm
from tests.servers import Campaign, Member, Visitor


@dataclass
class Fought:
    """Mei's `A` has disabled `b`, and Bo's `C` was hurt before. Fields are numbered A, b, C."""

    campaign: Campaign
    id: str
    records: StoredRecords
    origins: dict
    gm: Visitor
    mei: Member

    def pilot(self, unit):
        return self.records.all(PILOTS)[self.origins[unit].pilot]

    def machine(self, unit):
        return self.records.all(HANGAR).get(self.origins[unit].machine)

    def award_field(self, name, unit):
        return f"{name}-{self.origins[unit].pilot}"

    @property
    def prizes(self):
        return [each for each in self.records.all(HANGAR).values() if each.captured_in == self.id]

    @property
    def address(self):
        return f"/b/{self.id}/result"

    def confirm(self, changes=()):
        return confirm(self.gm, self.id, changes)


@pytest.fixture
def fought(campaign):
    mei, bo, records = campaign.join("Mei"), campaign.join("Bo"), StoredRecords(campaign)
    file = battle_file(
        "Ab.C",
        A={"owner": mei.id, "machine": SHOCKER},
        b={"machine": {"name": "Picket"}},
        C={"owner": bo.id, "hp": 600},
    )
    origins = {
        "A": records.origin(file, "A", machine={"damage": 30}),
        "b": records.origin(file, "b", machine={"standing": Standing.MET}),
        "C": records.origin(
            file, "C", pilot={"record": ServiceRecord(4, 3, 2), "awarded_points": 1}
        ),
    }
    battle = records.start(file, **origins)
    campaign.gm.do(battle, "area_attack", unit="A", weapon="shock")
    campaign.gm.do(battle, "finish", winner="blue")
    return Fought(campaign, battle, records, origins, campaign.gm.visitor(), mei)
