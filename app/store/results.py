"""Confirming a result: all that it changes, at once and only once."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from sqlmodel import Session

from app.campaign.hangar.machine import HangarMachine, Standing
from app.campaign.results.aftermath import Aftermath
from app.campaign.results.result import Prize, Result, UnitResult
from app.rules.units import Unit
from app.store import feats
from app.store.ceilings import NoRoom
from app.store.codes import new_id
from app.store.pilots import roster
from app.store.shelves import FEATS, HANGAR, PILOTS, RESULTS


def confirm(session: Session, campaign: str, battle: str, aftermath: Aftermath) -> Result:
    """The result that stands, which is an earlier one if there is any."""
    if earlier := RESULTS.find(session, campaign, battle):
        return earlier.value
    found = roster(session, campaign)
    for pilot in found.pilots:
        PILOTS.change(session, campaign, pilot, partial(aftermath.pilot_after, pilot))
    for machine in found.machines:
        HANGAR.change(session, campaign, machine, partial(aftermath.machine_after, machine))
        if aftermath.writes_off(machine):
            HANGAR.delete(session, campaign, machine)
    prizes = tuple(capture(session, campaign, battle, aftermath, each) for each in aftermath.taken)
    meet_strangers(session, campaign, aftermath)
    result = replace(aftermath.result, prizes=prizes, before=aftermath.before(found))
    return RESULTS.add(session, campaign, battle, result).value


def capture(
    session: Session, campaign: str, battle: str, aftermath: Aftermath, taken: UnitResult
) -> Prize:
    unit = aftermath.moment.battle.units[taken.unit]
    machine = HangarMachine(unit.machine, damage=taken.damage, captured_in=battle)
    return Prize(_take_in(session, campaign, unit, machine), unit.machine.name, unit.machine.labels)


def meet_strangers(session: Session, campaign: str, aftermath: Aftermath) -> None:
    """One of each model that the players cannot read yet, unless the GM has deleted it before."""
    kept = [each.value for each in HANGAR.all(session, campaign)]
    deleted = [each.value for each in HANGAR.all(session, campaign, deleted=True)]
    known = {each.sheet.name for each in kept if each.standing is not Standing.SECRET}
    known |= {each.sheet.name for each in deleted if each.standing is Standing.MET}
    with suppress(NoRoom):  # A full hangar must not hold up the result.
        for unit in aftermath.strangers:
            if unit.machine.name not in known:
                known.add(unit.machine.name)
                _take_in(session, campaign, unit, HangarMachine(unit.machine, Standing.MET))


def _take_in(session: Session, campaign: str, unit: Unit, machine: HangarMachine) -> str:
    defined = feats.defined(session, campaign)
    for feat in unit.feats:
        if feat.name in machine.sheet.abilities and feat.name not in defined:
            FEATS.add(session, campaign, new_id(), feat)
    return HANGAR.add(session, campaign, new_id(), machine).id
