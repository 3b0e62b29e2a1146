"""A campaign's intermission, used through its pages."""

from app.store.codes import new_id
from app.store.intermission.shop import shop_of
from app.store.repositories import HANGAR
from tests.battle_files import battle_file
from tests.drivers.debriefs import SHOCKER, StoredRecords
from tests.drivers.forms import form_in
from tests.drivers.pilots import stored


class IntermissionDriver:
    """One member at the intermission. Each action returns the response, whatever it is."""

    def __init__(self, campaign, member):
        self.campaign, self.member, self.visitor = campaign, member, member.visitor()

    @property
    def shop(self):
        with stored(self.campaign) as session:
            return shop_of(session, self.campaign.id)

    @property
    def last_entry(self):
        return self.shop.ledger[-1].id

    def page(self, path="intermission"):
        return self.visitor.get(f"/c/{self.campaign.id}/{path}")

    def post(self, path, **fields):
        return self.visitor.post(f"/c/{self.campaign.id}/{path}", data={"once": new_id(), **fields})

    def switch(self, on=True):
        return self.post("intermission/switch", on=on)

    def give(self, amount, **fields):
        return self.post("intermission/gifts", amount=amount, **fields)

    def set_prices(self, changes):
        form = form_in(self.page("intermission/prices"), "prices")
        return self.post("intermission/prices", **form | changes)

    def upgrade(self, machine, stat="attack", step=1, price=1000, **fields):
        return self.post(
            f"machines/{machine}/upgrades", stat=stat, step=step, price=price, **fields
        )

    def buy_part(self, machine, part="booster_pack", price=1500, **fields):
        return self.post(f"machines/{machine}/parts/purchase", part=part, price=price, **fields)

    def fit(self, machine, part="booster_pack"):
        return self.post(f"machines/{machine}/parts/fitting", part=part)

    def take_out(self, machine, part="booster_pack"):
        return self.post(f"machines/{machine}/parts/removal", part=part)

    def sell(self, machine, price, **fields):
        return self.post(f"machines/{machine}/sale", price=price, **fields)

    def take_back(self, entry):
        return self.post(f"ledger/{entry}/reversal")


class Squad:
    """Mei flies `A`, and Bo flies `C`. The intermission is on, and the purse is empty."""

    def __init__(self, campaign):
        self.campaign, self.records = campaign, StoredRecords(campaign)
        mei, bo = campaign.join("Mei"), campaign.join("Bo")
        self.file = battle_file(
            "Ab.C",
            A={"owner": mei.id, "machine": SHOCKER},
            b={"machine": {"name": "Picket"}},
            C={"owner": bo.id, "hp": 600},
        )
        self.origins = {unit: self.records.origin(self.file, unit) for unit in "AC"}
        self.meis, self.bos = (origin.machine for origin in self.origins.values())
        self.gm, self.mei, self.bo = (
            IntermissionDriver(campaign, member) for member in (campaign.gm, mei, bo)
        )
        assert self.gm.switch().is_redirect

    @property
    def funds(self):
        """By the purse's holder: `group`, or the pilot's unit."""
        units = {origin.pilot: unit for unit, origin in self.origins.items()}
        return {units.get(key, key): amount for key, amount in self.gm.shop.balances.items()}

    @property
    def prize(self):
        return next(key for key, each in self.records.all(HANGAR).items() if each.captured_in)

    def machine(self, key):
        return self.records.all(HANGAR).get(key)

    def win(self):
        """`A` disables `b`, and `C` ends 264 HP short. The result's fields are numbered A, b, C."""
        battle = self.records.start(self.file, **self.origins)
        self.campaign.gm.do(battle, "area_attack", unit="A", weapon="shock")
        self.campaign.gm.do(battle, "finish", winner="blue")
        return battle
