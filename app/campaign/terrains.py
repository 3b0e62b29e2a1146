"""A campaign's terrains: the shipped ones, and the GM's own.

A terrain's `name` is a key that never changes; renaming it changes its labels. A campaign stores
a shipped terrain only once the GM has edited it.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from app.campaign.records import Record
from app.locales.language import Language
from app.rules.board import Board, CustomTerrain
from app.rules.labels import label


@dataclass(frozen=True, slots=True)
class CampaignTerrain:
    id: str  # a shipped terrain's key, or else its record's id
    terrain: CustomTerrain
    record: Record[CustomTerrain] | None = None
    shipped: CustomTerrain | None = None

    @property
    def edited(self) -> bool:
        return self.shipped not in (None, self.terrain)


def campaign_terrains(
    records: Iterable[Record[CustomTerrain]], shipped: Mapping[str, CustomTerrain]
) -> dict[str, CampaignTerrain]:
    """By id, the GM's own first."""
    own = {record.value.name: record for record in records}
    ours = []
    for key, terrain in shipped.items():
        record = own.pop(terrain.name, None)
        ours.append(CampaignTerrain(key, record.value if record else terrain, record, terrain))
    theirs = [CampaignTerrain(record.id, record.value, record) for record in own.values()]
    return {each.id: each for each in (*theirs, *ours)}


def following(board: Board, terrains: Iterable[CustomTerrain]) -> Board:
    """The board, with each of its terrains replaced by the one of these that has its name."""
    named = {terrain.name: terrain for terrain in terrains}
    newest = {sign: named.get(each.name, each) for sign, each in board.terrains.items()}
    return board if newest == board.terrains else replace(board, terrains=newest)


def name_in_use(terrain: CustomTerrain, others: Iterable[CustomTerrain]) -> Language | None:
    """A language in which a reader would take it for one of the others."""
    taken = {shown for other in others for shown in _shown_names(other)}
    return next((each for each, name in _shown_names(terrain) if (each, name) in taken), None)


def _shown_names(terrain: CustomTerrain) -> list[tuple[Language, str]]:
    return [(each, label(terrain.name, terrain.labels, each).casefold()) for each in Language]
