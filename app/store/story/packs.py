"""Adding an adventure pack to a campaign, and making one of its story."""

from collections.abc import Mapping
from functools import partial

from sqlmodel import Session

from app.campaign.scenarios.history import DraftHistory
from app.campaign.story.exporting import pack_from
from app.campaign.story.importing import with_pack, without_clashes
from app.formats.pack import Pack
from app.formats.scenario import Scenario
from app.rules.feats import Feat
from app.store import pictures
from app.store.codes import id_for
from app.store.intermission.ledger import intermission_of
from app.store.intermission.settings import switch_on
from app.store.repositories import FEATS, SCENARIOS
from app.store.scenarios import assets_of
from app.store.story.progress import change_story, story_of


def add_pack(
    session: Session, campaign: str, request: str, pack: Pack, parts: Mapping[Feat, int]
) -> dict[str, str]:
    """Returns the new names of what clashed, by the old. Repeating a request adds nothing.

    `parts` go on sale if the pack switches the intermission on.
    """
    new_id = partial(id_for, campaign, request)
    story = story_of(session, campaign)
    if new_id(pack.episodes[0].id) in story.ids:
        return {}
    if pack.intermission:
        switch_on(session, campaign, parts)
    terrains = [record.value for record in assets_of(session, campaign).terrains]
    feats = [*_feats_in_use(session, campaign), *story.feats]
    pack, renamed = without_clashes(pack, feats, terrains)
    change_story(session, campaign, partial(with_pack, pack=pack, new_id=new_id))
    for data in pack.pictures.values():
        pictures.add(session, campaign, data)
    drafts = {new_id(key): DraftHistory(battle) for key, battle in pack.battles.items()}
    SCENARIOS.add_many(session, campaign, drafts)
    return renamed


def _feats_in_use(session: Session, campaign: str) -> list[Feat]:
    """The campaign's, even the deleted, and those that only a scenario defines."""
    records = *FEATS.all(session, campaign), *FEATS.all(session, campaign, deleted=True)
    drafts = (record.value.draft for record in SCENARIOS.all(session, campaign))
    feats = {feat.name: feat for draft in drafts for feat in draft.feats}
    return list((feats | {record.value.name: record.value for record in records}).values())


def scenario_of(session: Session, campaign: str, episode: str) -> Scenario:
    return SCENARIOS.get(session, campaign, episode, even_deleted=True).value.draft


def pack_of_campaign(session: Session, campaign: str) -> Pack:
    story = story_of(session, campaign)
    scenarios = {key: scenario_of(session, campaign, key) for key in story.ids}
    intermission = intermission_of(session, campaign).on
    return pack_from(story, scenarios, assets_of(session, campaign), intermission=intermission)
