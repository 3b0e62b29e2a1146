"""Changes to the hangar that touch more than one row."""

from collections.abc import Mapping, Sequence
from functools import partial

from sqlmodel import Session

from app.campaign.hangar import HangarMachine, Update, updated
from app.formats.notation.regeneration import regenerations_of
from app.store import feats
from app.store.codes import id_for
from app.store.pilots import assign, roster
from app.store.repositories import HANGAR, PILOTS
from app.store.repository import EditConflict


def add_copies(
    session: Session, campaign: str, request: str, machine: HangarMachine, copies: int
) -> None:
    """Repeating the same request adds nothing."""
    for number in range(copies):
        HANGAR.add(session, campaign, id_for(request, str(number)), machine)


def apply_paste(
    session: Session, campaign: str, added: Mapping[str, HangarMachine], updates: Sequence[Update]
) -> None:
    """Adds and updates pasted machines. Nothing is saved if one to be updated has changed."""
    for key, machine in added.items():
        HANGAR.add(session, campaign, key, machine)
    for each in updates:
        change = partial(updated, new=each.sheet)
        HANGAR.change(session, campaign, each.machine, change, each.revision)
    sheets = [*(each.sheet for each in added.values()), *(each.sheet for each in updates)]
    feats.add_missing(session, campaign, regenerations_of(sheets).values())


def clone(session: Session, campaign: str, key: str, new_key: str) -> None:
    HANGAR.add(session, campaign, new_key, HANGAR.get(session, campaign, key).value.cloned())


def assign_if_free(session: Session, campaign: str, key: str, pilot: str) -> None:
    if key not in roster(session, campaign).free_machines(pilot):
        raise EditConflict
    assign(session, campaign, pilot, key)


def unassign(session: Session, campaign: str, key: str, pilot: str) -> None:
    """Takes the pilot out of the machine, unless they have moved to another meanwhile."""
    if PILOTS.get(session, campaign, pilot).value.machine == key:
        assign(session, campaign, pilot, None)
