"""What a result adds to the campaign: captured machines, models met, and their abilities."""

from collections.abc import Callable
from contextlib import suppress

from sqlmodel import Session, col, select

from app.campaign.hangar import HangarMachine, Standing
from app.campaign.results.effects import ResultEffects
from app.campaign.results.result import Additions, CapturedMachine, ReturnedPrize, UnitResult
from app.rules.units import Unit
from app.store import feats
from app.store.codes import new_id
from app.store.limits import LimitReached
from app.store.repositories import FEATS, HANGAR, INTERMISSION, PILOTS, SCENARIOS
from app.store.repository import NoSuchRecord


class AdditionsWriter:
    """Makes one result's additions, starting from those that an earlier version of it made."""

    def __init__(self, session: Session, campaign: str, battle: str, earlier: Additions) -> None:
        self._session, self._campaign, self._battle = session, campaign, battle
        self._met = dict(earlier.met)
        self._abilities = list(earlier.abilities)
        self._returned = dict(earlier.returned)

    @property
    def additions(self) -> Additions:
        return Additions(self._met, tuple(self._abilities), self._returned)

    def capture(self, unit: Unit, damage: int) -> CapturedMachine:
        key = self._restored(unit, damage)
        if key is None:
            key = self._add(HangarMachine(unit.machine, damage=damage, captured_in=self._battle))
        self._define_abilities(unit)
        return CapturedMachine(key, unit.machine.name, unit.machine.labels)

    def give_back(self, taken: UnitResult, prize: CapturedMachine) -> None:
        """Soft-deletes the machine, so that it keeps any edits if it is captured again."""
        self._returned[taken.unit] = ReturnedPrize(prize.machine, prize.name, taken.damage)
        with suppress(NoSuchRecord):
            HANGAR.delete(self._session, self._campaign, prize.machine)

    def add_met_machines(self, effects: ResultEffects) -> None:
        """Adds one of each enemy model that is new to the players, unless the GM deleted it."""
        present = [each.value for each in HANGAR.all(self._session, self._campaign)]
        deleted = [each.value for each in HANGAR.all(self._session, self._campaign, deleted=True)]
        known = {each.sheet.name for each in present if each.standing is not Standing.SECRET}
        known |= {each.sheet.name for each in deleted if each.standing is Standing.MET}
        with suppress(LimitReached):  # A full hangar must not hold up the result.
            for unit in effects.new_enemies:
                if (model := unit.machine.name) not in known and model not in self._met:
                    self._met[model] = self._add(HangarMachine(unit.machine, Standing.MET))
                    self._define_abilities(unit)

    def remove_surplus(self, effects: ResultEffects, flew_since: Callable[[str], bool]) -> None:
        """Erase what this version would not have added, unless it has been edited or used."""
        session, campaign = self._session, self._campaign
        for model in self._met.keys() - {unit.machine.name for unit in effects.new_enemies}:
            met = HANGAR.find(session, campaign, self._met[model])
            if met and met.revision == 1 and not (self._mentioned(met.id) or flew_since(met.id)):
                HANGAR.erase(session, campaign, self._met.pop(model))
        machines = HANGAR.all(session, campaign)
        needed = {name for each in machines for name in each.value.upgraded.abilities}
        for key in list(self._abilities):
            ability = FEATS.find(session, campaign, key)
            if ability is None or ability.revision > 1 or ability.value.name in needed:
                continue
            if not self._mentioned(ability.value.name):
                FEATS.erase(session, campaign, key)
                self._abilities.remove(key)

    def _restored(self, unit: Unit, damage: int) -> str | None:
        """The id of the machine that this unit became before, now back in the hangar."""
        returned = self._returned.pop(unit.id, None)
        if returned is None or returned.name != unit.machine.name:
            return None

        def damaged(machine: HangarMachine) -> HangarMachine:
            return machine.with_damage(damage)

        try:
            HANGAR.restore(self._session, self._campaign, returned.machine)
        except NoSuchRecord:  # A rescue left it out.
            return None
        if damage != returned.damage:
            HANGAR.change(self._session, self._campaign, returned.machine, damaged)
        return returned.machine

    def _add(self, machine: HangarMachine) -> str:
        return HANGAR.add(self._session, self._campaign, new_id(), machine).id

    def _define_abilities(self, unit: Unit) -> None:
        defined = feats.defined(self._session, self._campaign)
        for feat in unit.feats:
            if feat.name in unit.machine.abilities and feat.name not in defined:
                self._abilities.append(FEATS.add(self._session, self._campaign, new_id(), feat).id)

    def _mentioned(self, text: str) -> bool:
        """Whether any pilot, scenario or part has it, including deleted ones and undo history."""
        return any(
            self._session.exec(
                select(table.id)
                .where(table.campaign_id == self._campaign)
                .where(col(table.data).contains(text, autoescape=True))
            ).first()
            for table in (PILOTS.table, SCENARIOS.table, INTERMISSION.table)
        )
