"""The terrains that a campaign's GM has defined or edited."""

from collections.abc import Mapping
from dataclasses import replace

from sqlmodel import Session

from app.campaign.terrains import CampaignTerrain, campaign_terrains, name_in_use
from app.formats.writing import unused_name
from app.locales.language import Language
from app.rules.board import CustomTerrain
from app.rules.labels import label
from app.store.codes import new_id
from app.store.repositories import TERRAINS
from app.store.repository import NoSuchRecord

Shipped = Mapping[str, CustomTerrain]


class NameTaken(Exception):
    def __init__(self, language: Language) -> None:
        self.language = language


def listed(session: Session, campaign: str, shipped: Shipped) -> dict[str, CampaignTerrain]:
    return campaign_terrains(TERRAINS.all(session, campaign), shipped)


def get(session: Session, campaign: str, shipped: Shipped, key: str) -> CampaignTerrain:
    if found := listed(session, campaign, shipped).get(key):
        return found
    raise NoSuchRecord


def add(session: Session, campaign: str, shipped: Shipped, key: str, new: CustomTerrain) -> None:
    """A renamed or deleted terrain keeps its key, so a new one of that name gets a numbered key."""
    _check_name(session, campaign, shipped, key, new)
    keys = {each.terrain.name for each in listed(session, campaign, shipped).values()}
    keys |= {record.value.name for record in TERRAINS.all(session, campaign, deleted=True)}
    TERRAINS.add(
        session, campaign, key, _keyed(new, unused_name(new.name, keys, "{name} {number}"))
    )


def save(
    session: Session,
    campaign: str,
    shipped: Shipped,
    key: str,
    terrain: CustomTerrain,
    revision: int | None,
) -> None:
    old = get(session, campaign, shipped, key)
    _check_name(session, campaign, shipped, key, terrain)
    terrain = _keyed(terrain, old.terrain.name)
    if old.record:
        TERRAINS.change(session, campaign, old.record.id, lambda _: terrain, revision)
    elif terrain != old.terrain:
        TERRAINS.add(session, campaign, new_id(), terrain)


def delete(session: Session, campaign: str, shipped: Shipped, key: str) -> None:
    """Only the GM's own can be deleted. Deleting one again does nothing."""
    if TERRAINS.get(session, campaign, key, even_deleted=True).value.name in (
        each.name for each in shipped.values()
    ):
        raise NoSuchRecord
    TERRAINS.delete(session, campaign, key)


def restore(session: Session, campaign: str, shipped: Shipped, key: str) -> None:
    """Brings back a deleted terrain, or a shipped one's own figures."""
    if key in shipped:
        # Saved and not deleted, so that scenarios which took the edit are reset too.
        save(session, campaign, shipped, key, shipped[key], None)
    else:
        deleted = TERRAINS.get(session, campaign, key, even_deleted=True).value
        _check_name(session, campaign, shipped, key, deleted)
        TERRAINS.restore(session, campaign, key)


def _keyed(terrain: CustomTerrain, key: str) -> CustomTerrain:
    """The terrain with `key` as its name, and labels that keep what readers see."""
    shown = ((each.value, label(terrain.name, terrain.labels, each)) for each in Language)
    return replace(terrain, name=key, labels=tuple(each for each in shown if each[1] != key))


def _check_name(
    session: Session, campaign: str, shipped: Shipped, key: str, terrain: CustomTerrain
) -> None:
    others = (
        each.terrain for each in listed(session, campaign, shipped).values() if each.id != key
    )
    if language := name_in_use(terrain, others):
        raise NameTaken(language)
