"""Confirming a result: all that it changes, at once and only once."""

from dataclasses import replace
from functools import partial

from sqlmodel import Session

from app.campaign.hangar.machine import HangarMachine
from app.campaign.results.aftermath import Aftermath
from app.campaign.results.result import Prize, Result
from app.rules.units import Unit
from app.store import feats
from app.store.codes import id_for
from app.store.shelves import FEATS, HANGAR, PILOTS, RESULTS


def confirm(session: Session, campaign: str, battle: str, aftermath: Aftermath) -> Result:
    """The result that stands, which is an earlier one if there is any."""
    if earlier := RESULTS.find(session, campaign, battle):
        return earlier.value
    for pilot in PILOTS.all(session, campaign):
        PILOTS.change(session, campaign, pilot.id, partial(aftermath.pilot_after, pilot.id))
    for machine in HANGAR.all(session, campaign):
        HANGAR.change(session, campaign, machine.id, partial(aftermath.machine_after, machine.id))
        if aftermath.writes_off(machine.id):
            HANGAR.delete(session, campaign, machine.id)
    units = aftermath.moment.battle.units
    prizes = tuple(
        _take_in(session, campaign, battle, units[each.unit], each.damage)
        for each in aftermath.taken
    )
    return RESULTS.add(session, campaign, battle, replace(aftermath.result, prizes=prizes)).value


def _take_in(session: Session, campaign: str, battle: str, unit: Unit, damage: int) -> Prize:
    sheet = unit.machine
    defined = feats.defined(session, campaign)
    for feat in unit.feats:
        if feat.name in sheet.abilities and feat.name not in defined:
            FEATS.add(session, campaign, id_for(battle, "ability", feat.name), feat)
    machine = HangarMachine(sheet, damage=damage, captured_in=battle)
    kept = HANGAR.add(session, campaign, id_for(battle, "prize", unit.id), machine)
    return Prize(kept.id, sheet.name, sheet.labels)
