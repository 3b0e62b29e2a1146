"""Reads the campaign's pilots, machines, feats and members for a scenario, in one session."""

from sqlmodel import Session

from app.campaign.scenarios.assets import CampaignAssets
from app.store import house_rules, members
from app.store.repositories import FEATS, HANGAR, PILOTS, TERRAINS
from app.table.viewer import Role


def assets_of(session: Session, campaign: str) -> CampaignAssets:
    present = members.of_campaign(session, campaign)
    deleted_pilots = PILOTS.all(session, campaign, deleted=True)
    deleted_machines = HANGAR.all(session, campaign, deleted=True)
    return CampaignAssets(
        pilots={record.id: record.value for record in PILOTS.all(session, campaign)},
        hangar={record.id: record.value for record in HANGAR.all(session, campaign)},
        feats=tuple(record.value for record in FEATS.all(session, campaign)),
        players=tuple(member.id for member in present if member.role == Role.PLAYER),
        gms=tuple(member.id for member in present if member.role == Role.GM),
        rules=house_rules.of_campaign(session, campaign),
        deleted_pilots={record.id: record.value.sheet for record in deleted_pilots},
        deleted_machines={record.id: record.value.sheet for record in deleted_machines},
        terrains=(*TERRAINS.all(session, campaign), *TERRAINS.all(session, campaign, deleted=True)),
    )
