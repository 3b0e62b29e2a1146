"""A pilot as it is being built: what may be raised or picked next, and what comes of it."""

from dataclasses import dataclass

from app.campaign.feats import unmet
from app.campaign.pilots import building
from app.campaign.pilots.budget import Budget, left_to
from app.campaign.pilots.pilot import CampaignPilot
from app.campaign.pilots.roster import Roster
from app.campaign.pilots.starting_builds import Style, starting_builds
from app.rules.feats import Feat, Prerequisites
from app.rules.machines import Machine
from app.rules.pilots import HIGHEST, TRAINED, Attribute, cost_to_raise, points_spent
from app.table.viewer import Viewer
from app.views.campaign.pilots import machine_seen
from app.views.campaign.prowess import Prowess, prowess_of


@dataclass(frozen=True, slots=True)
class Stepper:
    attribute: Attribute
    value: int
    least: int
    most: int
    cost: int | None  # of the next raise, where it has one


@dataclass(frozen=True, slots=True)
class FeatChoice:
    feat: Feat
    picked: bool
    gift: bool
    fixed: bool  # it cannot be dropped
    withdrawn: bool  # the campaign no longer offers it
    unmet: Prerequisites
    open: bool  # it can be picked


@dataclass(frozen=True, slots=True)
class BuildChoice:
    style: Style
    scores: dict[Attribute, int]
    feats: tuple[str, ...]
    chosen: bool  # the form holds just this


@dataclass(frozen=True, slots=True)
class Builder:
    starting_builds: tuple[BuildChoice, ...]
    steppers: tuple[Stepper, ...]
    feats: tuple[FeatChoice, ...]
    spent: int
    left: Budget | None  # none for the GM's pilots
    prowess: Prowess
    before: Prowess  # of the saved sheet, in the same machine
    stand_in: bool  # whether the machine is only there to give figures


def builder_of(
    saved: CampaignPilot, draft: CampaignPilot, roster: Roster, viewer: Viewer, stand_in: Machine
) -> Builder:
    flown = machine_seen(roster, draft, viewer)
    machine = roster.machines[flown].sheet if flown else stand_in
    offered = building.on_offer(roster)
    names = dict.fromkeys((*saved.sheet.feats, *offered))
    builds = [] if viewer.is_gm else starting_builds(saved, roster)
    return Builder(
        starting_builds=tuple(_build(style, build, draft) for style, build in builds),
        steppers=tuple(_stepper(each, saved, draft, roster, viewer) for each in Attribute),
        feats=tuple(_choice(name, saved, draft, roster, viewer) for name in names),
        spent=points_spent(draft.sheet),
        left=left_to(draft, roster.starting) if draft.owner else None,
        prowess=prowess_of(draft.sheet, machine, roster.feats),
        before=prowess_of(saved.sheet, machine, roster.feats),
        stand_in=flown is None,
    )


def _build(style: Style, build: CampaignPilot, draft: CampaignPilot) -> BuildChoice:
    scores = {each: build.sheet.score(each) for each in Attribute}
    same_scores = all(draft.sheet.score(each) == score for each, score in scores.items())
    return BuildChoice(style, scores, build.picks, same_scores and {*build.picks} == {*draft.picks})


def _stepper(
    attribute: Attribute, saved: CampaignPilot, draft: CampaignPilot, roster: Roster, viewer: Viewer
) -> Stepper:
    value = draft.sheet.score(attribute)
    cost = cost_to_raise(value) if TRAINED <= value < HIGHEST else None
    if viewer.is_gm:
        return Stepper(attribute, value, 0, HIGHEST, cost)
    most = building.within_reach(saved, draft, attribute, roster)
    return Stepper(attribute, value, building.lowest(saved, attribute), most, cost)


def _choice(
    name: str, saved: CampaignPilot, draft: CampaignPilot, roster: Roster, viewer: Viewer
) -> FeatChoice:
    feat = roster.feat(name)
    gift, lacking = name in saved.gifts, unmet(feat.requires, draft.sheet)
    has_a_pick = left_to(draft, roster.starting).feats > 0
    return FeatChoice(
        feat=feat,
        picked=name in draft.sheet.feats,
        gift=gift,
        fixed=not viewer.is_gm and (gift or name in building.for_good(saved, roster)),
        withdrawn=name not in building.on_offer(roster),
        unmet=lacking,
        open=viewer.is_gm or name in saved.picks or (has_a_pick and not lacking),
    )
