"""Renames a feat in everything that refers to it."""

from dataclasses import dataclass, replace

from app.campaign.hangar import HangarMachine
from app.campaign.intermission.ledger import LedgerEntry
from app.campaign.intermission.settings import Intermission
from app.campaign.pilots.pilot import CampaignPilot
from app.campaign.scenarios.history import DraftHistory
from app.rules.feats import Feat
from app.rules.machines import Machine
from app.rules.pilots import Pilot


@dataclass(frozen=True, slots=True)
class Renaming:
    old: str
    new: str

    def in_feat(self, feat: Feat) -> Feat:
        return replace(feat, requires=replace(feat.requires, feats=self._in(feat.requires.feats)))

    def in_pilot(self, pilot: CampaignPilot) -> CampaignPilot:
        return replace(pilot, sheet=self._in_pilot(pilot.sheet), gifts=self._in(pilot.gifts))

    def in_machine(self, machine: HangarMachine) -> HangarMachine:
        return replace(
            machine, sheet=self._in_machine(machine.sheet), parts=self._in(machine.parts)
        )

    def in_intermission(self, intermission: Intermission) -> Intermission:
        parts = {self._of(name): price for name, price in intermission.prices.parts.items()}
        spares = tuple(map(self._of, intermission.spares))
        return replace(
            intermission, prices=replace(intermission.prices, parts=parts), spares=spares
        )

    def in_ledger(self, entry: LedgerEntry) -> LedgerEntry:
        return replace(entry, part=entry.part and self._of(entry.part))

    def in_scenario(self, history: DraftHistory) -> DraftHistory:
        draft = history.draft
        pilots = {key: self._in_pilot(sheet) for key, sheet in draft.pilots.items()}
        machines = {key: self._in_machine(sheet) for key, sheet in draft.machines.items()}
        return replace(history, draft=replace(draft, pilots=pilots, machines=machines))

    def _in_pilot(self, sheet: Pilot) -> Pilot:
        return replace(sheet, feats=self._in(sheet.feats))

    def _in_machine(self, sheet: Machine) -> Machine:
        return replace(sheet, abilities=self._in(sheet.abilities))

    def _in(self, names: tuple[str, ...]) -> tuple[str, ...]:
        if self.old not in names:
            return names
        return tuple(dict.fromkeys(map(self._of, names)))

    def _of(self, name: str) -> str:
        return self.new if name == self.old else name
