"""A campaign's feats and abilities."""

from collections.abc import Collection

from sqlmodel import Session, col, select

from app.rules.feats import Feat
from app.store.codes import id_for
from app.store.rows import CampaignRow
from app.store.shelves import FEATS


def defined(session: Session, campaign: str) -> dict[str, Feat]:
    """By name, as sheets refer to them."""
    return {kept.value.name: kept.value for kept in FEATS.all(session, campaign)}


def stock(session: Session, shipped: Collection[Feat]) -> None:
    """Give copies to each campaign that has never had them, so that a deleted one stays deleted."""
    for campaign in session.exec(select(CampaignRow).where(~col(CampaignRow.stocked))).all():
        own = defined(session, campaign.id)
        for feat in shipped:
            if feat.name not in own:
                FEATS.add(session, campaign.id, id_for(campaign.id, "feat", feat.name), feat)
        campaign.stocked = True
