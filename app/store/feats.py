"""A campaign's feats and abilities."""

from collections.abc import Iterable

from sqlmodel import Session

from app.campaign.feats import copy_of, name_in_use, with_unused_names
from app.campaign.renaming import Renaming
from app.rules.feats import Feat
from app.store.codes import id_for, new_id
from app.store.repositories import FEATS, HANGAR, INTERMISSION, LEDGER, PILOTS, SCENARIOS


class NameTaken(Exception):
    def __init__(self, name: str) -> None:
        self.name = name


def defined(session: Session, campaign: str) -> dict[str, Feat]:
    """The campaign's feats by name, which is how sheets refer to them."""
    return {record.value.name: record.value for record in FEATS.all(session, campaign)}


def add_shipped(session: Session, campaign: str, shipped: Iterable[Feat]) -> None:
    """Gives a new campaign its own copies. Doing it again adds nothing."""
    copies = {id_for(campaign, "feat", feat.name): feat for feat in shipped}
    FEATS.add_many(session, campaign, copies)


def missing(session: Session, campaign: str, feats: Iterable[Feat]) -> list[Feat]:
    """Those whose names no feat of the campaign has, not even a deleted one."""
    records = *FEATS.all(session, campaign), *FEATS.all(session, campaign, deleted=True)
    return with_unused_names(feats, (record.value for record in records))


def add_missing(session: Session, campaign: str, feats: Iterable[Feat]) -> None:
    new = missing(session, campaign, feats)
    FEATS.add_many(session, campaign, {new_id(): feat for feat in new})


def add(session: Session, campaign: str, key: str, feat: Feat) -> None:
    _check_name(session, campaign, key, feat)
    FEATS.add(session, campaign, key, feat)


def save(session: Session, campaign: str, key: str, feat: Feat, revision: int) -> None:
    old = FEATS.get(session, campaign, key).value
    _check_name(session, campaign, key, feat)
    FEATS.change(session, campaign, key, lambda _: feat, revision)
    if feat.name != old.name:
        renaming = Renaming(old.name, feat.name)
        FEATS.change_naming(session, campaign, old.name, renaming.in_feat)
        PILOTS.change_naming(session, campaign, old.name, renaming.in_pilot)
        HANGAR.change_naming(session, campaign, old.name, renaming.in_machine)
        INTERMISSION.change_naming(session, campaign, old.name, renaming.in_intermission)
        LEDGER.change_naming(session, campaign, old.name, renaming.in_ledger)
        SCENARIOS.change_naming(session, campaign, old.name, renaming.in_scenario)


def clone(session: Session, campaign: str, key: str, copy_key: str) -> None:
    copy = copy_of(FEATS.get(session, campaign, key).value, defined(session, campaign).values())
    FEATS.add(session, campaign, copy_key, copy)


def restore(session: Session, campaign: str, key: str) -> None:
    _check_name(session, campaign, key, FEATS.get(session, campaign, key, even_deleted=True).value)
    FEATS.restore(session, campaign, key)


def _check_name(session: Session, campaign: str, key: str, feat: Feat) -> None:
    others = (record.value for record in FEATS.all(session, campaign) if record.id != key)
    if name := name_in_use(feat, others):
        raise NameTaken(name)
