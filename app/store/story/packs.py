"""Adding an adventure pack to a campaign, and making one of its story."""

from collections.abc import Mapping
from dataclasses import dataclass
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
from app.store.feats import missing
from app.store.intermission.ledger import intermission_of
from app.store.intermission.settings import switch_on
from app.store.repositories import FEATS, INTERMISSION, SCENARIOS, TERRAINS
from app.store.scenarios import assets_of
from app.store.story.progress import change_story, story_of


@dataclass(frozen=True, slots=True)
class FittedPack:
    pack: Pack  # with no name that the campaign uses for something else
    renamed: dict[str, str]  # the new names of what clashed, by the old


def fit_pack(
    session: Session, campaign: str, request: str, pack: Pack, parts: Mapping[Feat, int]
) -> FittedPack | None:
    """It only reads, and is slow in a large campaign. None if the request was already carried out.

    It raises if there is no room, so that the pictures can be stored before the rest.
    """
    new_id = partial(id_for, campaign, request)
    story = story_of(session, campaign)
    if new_id(pack.episodes[0].id) in story.ids:
        return None
    terrains = (*TERRAINS.all(session, campaign), *TERRAINS.all(session, campaign, deleted=True))
    feats = [*_feats_in_use(session, campaign), *story.feats]
    if pack.intermission and not INTERMISSION.all(session, campaign):
        feats += missing(session, campaign, parts)  # They are about to be added.
    pack, renamed = without_clashes(pack, feats, [record.value for record in terrains])
    with_pack(story, pack, new_id)
    SCENARIOS.require_room_for(session, campaign, len(pack.battles))
    pictures.require_room_for(session, campaign, pack.pictures.values())
    return FittedPack(pack, renamed)


def add_fitted_pack(
    session: Session, campaign: str, request: str, pack: Pack, parts: Mapping[Feat, int]
) -> None:
    """All but its pictures. `parts` go on sale if the pack switches the intermission on."""
    new_id = partial(id_for, campaign, request)
    if new_id(pack.episodes[0].id) in story_of(session, campaign).ids:
        return
    if pack.intermission:
        switch_on(session, campaign, parts)
    change_story(session, campaign, partial(with_pack, pack=pack, new_id=new_id))
    drafts = {new_id(key): DraftHistory(battle) for key, battle in pack.battles.items()}
    SCENARIOS.add_many(session, campaign, drafts)


def add_pack(
    session: Session, campaign: str, request: str, pack: Pack, parts: Mapping[Feat, int]
) -> None:
    """The whole of it in one transaction, for a new campaign."""
    if fitted := fit_pack(session, campaign, request, pack, parts):
        for data in pack.pictures.values():
            pictures.add(session, campaign, data)
        add_fitted_pack(session, campaign, request, fitted.pack, parts)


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
