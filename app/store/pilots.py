"""Changes to pilots that touch more than one row, and their checks between battles."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import UTC, datetime

from sqlmodel import Session

from app.campaign.calls import CampaignCall
from app.campaign.pilots.pilot import NO_RECORD, Award, Budget, CampaignPilot, Fate, awarded
from app.campaign.pilots.roster import Roster, rivals
from app.rules.checks import rolled, withdrawn
from app.rules.dice import Dice
from app.store import campaigns, feats
from app.store.repositories import CALLS, FEATS, HANGAR, PILOTS


def roster(session: Session, campaign: str) -> Roster:
    row = campaigns.by_id(session, campaign)
    return Roster(
        pilots={record.id: record.value for record in PILOTS.all(session, campaign)},
        machines={record.id: record.value for record in HANGAR.all(session, campaign)},
        feats=feats.defined(session, campaign),
        starting=Budget(row.starting_points, row.starting_feats),
        deleted_feats={
            record.value.name: record.value for record in FEATS.all(session, campaign, deleted=True)
        },
    )


def assign(session: Session, campaign: str, key: str, machine: str | None) -> None:
    """Put a pilot in a machine, or in none. Whoever cannot share it gets out."""
    if machine is not None:
        HANGAR.get(session, campaign, machine)
    PILOTS.change(session, campaign, key, lambda pilot: replace(pilot, machine=machine))
    _unseat_rivals(session, campaign, key)


def save(
    session: Session, campaign: str, key: str, edit: Callable[[Roster], CampaignPilot]
) -> None:
    """`edit` sees the roster within the transaction, so what it has checked still holds."""
    pilot = edit(roster(session, campaign))
    PILOTS.add(session, campaign, key, pilot)
    PILOTS.change(session, campaign, key, lambda _: pilot)
    _unseat_rivals(session, campaign, key)


def award(session: Session, campaign: str, keys: Iterable[str], given: Award) -> None:
    for key in keys:
        PILOTS.change(session, campaign, key, lambda pilot: awarded(pilot, given))


def clone(session: Session, campaign: str, key: str, copy_key: str) -> None:
    """The copy is the GM's, has no service record, and is secret."""
    pilot = PILOTS.get(session, campaign, key).value
    copy = replace(pilot, owner=None, secret=True, record=NO_RECORD, fate=Fate.FIT, awards=())
    PILOTS.add(session, campaign, copy_key, copy)
    _unseat_if_taken(session, campaign, copy_key)


def restore(session: Session, campaign: str, key: str) -> None:
    PILOTS.restore(session, campaign, key)
    _unseat_if_taken(session, campaign, key)


def _rivals(session: Session, campaign: str, key: str) -> list[str]:
    pilot = PILOTS.get(session, campaign, key).value
    others = PILOTS.naming(session, campaign, pilot.machine) if pilot.machine else []
    return rivals(key, pilot, {record.id: record.value for record in others})


def _unseat_rivals(session: Session, campaign: str, key: str) -> None:
    for rival in _rivals(session, campaign, key):
        PILOTS.change(session, campaign, rival, _without_machine)


def _unseat_if_taken(session: Session, campaign: str, key: str) -> None:
    if _rivals(session, campaign, key):
        PILOTS.change(session, campaign, key, _without_machine)


def _without_machine(pilot: CampaignPilot) -> CampaignPilot:
    return replace(pilot, machine=None)


def roll(session: Session, campaign: str, key: str, pilot: str, dice: Dice) -> None:
    """Rolls the pilot's check for a call. Asking again changes nothing."""
    roller = PILOTS.get(session, campaign, pilot).value

    def once(stored: CampaignCall) -> CampaignCall:
        if stored.call.checks_of(pilot):
            return stored
        call = rolled(stored.call, pilot, roller.sheet, dice)
        return CampaignCall(call, datetime.now(UTC), (*stored.players, (pilot, roller.owner)))

    CALLS.change(session, campaign, key, once)


def withdraw(session: Session, campaign: str, key: str) -> None:
    CALLS.change(session, campaign, key, lambda old: replace(old, call=withdrawn(old.call)))
