"""What may be bought, sold and taken back just now. The pages and the store both ask this."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from app.campaign.hangar import Standing
from app.campaign.intermission.ledger import GROUP, LedgerEntry, Reason, standing, total
from app.campaign.intermission.settings import MOST_FUNDS, Intermission
from app.campaign.pilots.pilot import Fate
from app.campaign.pilots.roster import Roster
from app.campaign.records import Record
from app.campaign.upgrades import Upgradable, steps_of
from app.formats.sheets import MOST_ABILITIES
from app.table.viewer import Role, Viewer


@dataclass(frozen=True)
class Shop:
    """Methods take the id of a machine in the hangar."""

    intermission: Intermission
    roster: Roster
    ledger: Sequence[Record[LedgerEntry]]
    last_sortie: datetime | None  # when the newest battle began

    @cached_property
    def balances(self) -> dict[str, int]:
        return total(record.value.amounts for record in self.ledger)

    @cached_property
    def ours(self) -> list[str]:
        machines = self.roster.machines.items()
        return [key for key, machine in machines if machine.standing is Standing.OURS]

    @cached_property
    def parts_on_sale(self) -> dict[str, int]:
        prices = self.intermission.prices.parts
        return {name: price for name, price in prices.items() if name in self.roster.feats}

    def pilot_of(self, machine: str) -> str | None:
        """The player's living pilot who flies it."""
        return self._pilots_by_machine.get(machine)

    def may_work_on(self, viewer: Viewer, machine: str) -> bool:
        """A player works on their own pilot's machine, and on any that no player flies."""
        pilot = self.pilot_of(machine)
        theirs = pilot is None or self.roster.pilots[pilot].owner == viewer.member
        return viewer.is_gm or (viewer.role is Role.PLAYER and theirs)

    def purse_for(self, machine: str) -> str | None:
        """None if each pilot has a purse and nobody flies it."""
        return self.pilot_of(machine) if self.intermission.own_purses else GROUP

    def can_pay(self, machine: str, price: int) -> bool:
        purse = self.purse_for(machine)
        return purse is not None and price <= max(0, self.balances.get(purse, 0))

    def next_price(self, machine: str, stat: Upgradable) -> int | None:
        """None once every step is bought."""
        prices = self.intermission.prices.steps_for(stat).prices
        bought = steps_of(self.roster.machines[machine].upgrades, stat)
        return prices[bought] if bought < len(prices) else None

    def has_ability(self, machine: str, part: str) -> bool:
        """A second copy of an ability would do nothing."""
        return part in self.roster.machines[machine].upgraded.abilities

    def free_slots(self, machine: str) -> int:
        fitted = self.roster.machines[machine]
        slots = min(self.intermission.prices.slots, MOST_ABILITIES - len(fitted.sheet.abilities))
        return max(0, slots - len(fitted.parts))

    def sale_price(self, machine: str) -> int | None:
        """None unless it is a capture that no player flies."""
        prize = self.roster.machines[machine]
        if prize.captured_in is None or self.pilot_of(machine):
            return None
        hp = max(1, prize.sheet.hp - prize.damage)
        return min(hp * self.intermission.prices.sale, MOST_FUNDS)

    @cached_property
    def returnable(self) -> dict[str, LedgerEntry]:
        """The purchases and sales that can be taken back now, by their id in the ledger."""
        return {
            record.id: record.value
            for record in standing(self.ledger)
            if self.last_sortie is None or record.created_at > self.last_sortie
            if record.value.reason is not Reason.UPGRADE or self._is_top_step(record.value)
        }

    def may_take_back(self, viewer: Viewer, entry: LedgerEntry) -> bool:
        """Whoever made it may, and so may the player who now flies the machine."""
        pilot = self.pilot_of(entry.machine or "")
        members = entry.member, self.roster.pilots[pilot].owner if pilot else None
        return viewer.is_gm or (viewer.role is Role.PLAYER and viewer.member in members)

    def _is_top_step(self, entry: LedgerEntry) -> bool:
        """Only the last step bought can be taken back, so each is refunded at its own price."""
        machine = self.roster.machines.get(entry.machine or "")
        if machine is None or entry.stat is None:
            return False
        return 0 < entry.step == steps_of(machine.upgrades, entry.stat)

    @cached_property
    def _pilots_by_machine(self) -> dict[str | None, str]:
        return {
            pilot.machine: key
            for key, pilot in self.roster.pilots.items()
            if pilot.owner and pilot.fate is not Fate.DEAD
        }
