"""A campaign's feats and abilities, as one member may see them."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass

from app.campaign.hangar import HangarMachine, Standing
from app.campaign.pilots.pilot import CampaignPilot
from app.campaign.records import Record
from app.rules.feats import Feat, FeatKind
from app.rules.labels import label
from app.rules.machines import Machine
from app.rules.pilots import Pilot
from app.table.viewer import Viewer


@dataclass(frozen=True, slots=True)
class FeatView:
    id: str
    feat: Feat
    shipped: bool
    edited: bool  # since it was shipped
    secret: bool
    bearers: list[str]


@dataclass(frozen=True, slots=True)
class _Bearer:
    name: str
    carries: tuple[str, ...]
    secret: bool


def feats_for(
    viewer: Viewer,
    feats: Iterable[Record[Feat]],
    pilots: Sequence[CampaignPilot],
    hangar: Sequence[HangarMachine],
    shipped: Mapping[str, Feat],
    parts: Container[str],
) -> list[FeatView]:
    """The GM's own ability is secret until a machine or a pilot that the players know has it."""
    bearers_of = defaultdict(list)
    for bearer in _bearers(viewer, pilots, hangar):
        for name in bearer.carries:
            bearers_of[name].append(bearer)

    def view(record: Record[Feat]) -> FeatView:
        feat = record.value
        bearers = bearers_of[feat.name]
        known = feat.name in shipped or feat.name in parts or any(not b.secret for b in bearers)
        names = (each.name for each in bearers if viewer.is_gm or not each.secret)
        return FeatView(
            id=record.id,
            feat=feat,
            shipped=feat.name in shipped,
            edited=shipped.get(feat.name, feat) != feat,
            secret=feat.kind is FeatKind.ABILITY and not known,
            bearers=list(dict.fromkeys(names)),
        )

    return [each for each in map(view, feats) if viewer.is_gm or not each.secret]


def _bearers(
    viewer: Viewer, pilots: Iterable[CampaignPilot], hangar: Iterable[HangarMachine]
) -> list[_Bearer]:
    sheets: list[tuple[Pilot | Machine, tuple[str, ...], bool]] = [
        *((each.sheet, each.sheet.feats, each.secret) for each in pilots),
        *((m.sheet, m.upgraded.abilities, m.standing is Standing.SECRET) for m in hangar),
    ]
    return [
        _Bearer(label(sheet.name, sheet.labels, viewer.language), carries, secret)
        for sheet, carries, secret in sheets
    ]
