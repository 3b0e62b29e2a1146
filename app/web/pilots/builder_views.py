"""What the builder shows: what may be raised or picked next, and the resulting AB and AC."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from app.campaign.feats import unmet
from app.campaign.pilots import building
from app.campaign.pilots.pilot import Budget, CampaignPilot, budget_left
from app.campaign.pilots.roster import Roster
from app.campaign.pilots.starting_builds import Style, starting_builds
from app.rules.accuracy import ab_terms, ac_terms
from app.rules.board import Board, Terrain
from app.rules.dice import D20
from app.rules.feats import Feat, Prerequisites, Stat
from app.rules.machines import Environment, Machine
from app.rules.modifiers import AttackContext, modifier_terms
from app.rules.morale import STARTING_MP
from app.rules.pilots import HIGHEST, TRAINED, Attribute, Pilot, cost_to_raise, points_spent
from app.rules.terms import total
from app.rules.units import Unit, feats_of
from app.rules.weapons import Effect, Method, Weapon
from app.table.viewer import Viewer
from app.web.pilots.views import visible_machine


@dataclass(frozen=True, slots=True)
class WeaponAccuracy:
    weapon: Weapon
    ab: int
    usable: bool


@dataclass(frozen=True, slots=True)
class CombatStats:
    machine: Machine
    aims: tuple[WeaponAccuracy, ...]
    ac: Mapping[Method, int]  # by the method of the attack


def combat_stats(pilot: Pilot, machine: Machine, feats: Mapping[str, Feat]) -> CombatStats:
    board = Board((Terrain.SPACE * machine.span,) * machine.span)
    unit = Unit(
        id="",
        side="",
        machine=replace(machine, suited=(Environment.SPACE,)),
        pilot=pilot,
        at=(0, 0),
        hp=machine.hp,
        en=machine.en,
        mp=STARTING_MP if pilot.named else None,
        feats=feats_of(machine, pilot, feats),
    )
    aims = tuple(
        WeaponAccuracy(
            weapon,
            ab=total(ab_terms(unit, weapon, mercy=False))
            + _from_feats(board, unit, Stat.AB, weapon),
            usable=pilot.awakened or weapon.method is not Method.AWAKENING,
        )
        for weapon in machine.aimed_weapons
    )
    return CombatStats(machine, aims, {method: _least_ac(board, unit, method) for method in Method})


def _least_ac(board: Board, unit: Unit, method: Method) -> int:
    """The lower of its ACs against beam and against physical weapons."""
    weapons = (Weapon("", effect, method, (1, 1), D20, 0) for effect in Effect)
    bonus = min(_from_feats(board, unit, Stat.AC, weapon) for weapon in weapons)
    return total(ac_terms(board, unit, method, evading=False)) + bonus


def _from_feats(board: Board, unit: Unit, stat: Stat, weapon: Weapon) -> int:
    return total(modifier_terms(board, unit, stat, AttackContext(weapon)))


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
    chosen: bool  # whether the form now matches this build


@dataclass(frozen=True, slots=True)
class Builder:
    starting_builds: tuple[BuildChoice, ...]
    steppers: tuple[Stepper, ...]
    feats: tuple[FeatChoice, ...]
    spent: int
    left: Budget | None  # none for the GM's pilots
    stats: CombatStats
    before: CombatStats  # of the saved sheet, in the same machine
    stand_in: bool  # whether the machine is an example, since the pilot has none


def builder_of(
    saved: CampaignPilot, draft: CampaignPilot, roster: Roster, viewer: Viewer, example: Machine
) -> Builder:
    flown = visible_machine(roster, draft, viewer)
    machine = roster.machines[flown].upgraded if flown else example
    offered = building.on_offer(roster)
    names = dict.fromkeys((*saved.sheet.feats, *offered))
    builds = [] if viewer.is_gm else starting_builds(saved, roster)
    return Builder(
        starting_builds=tuple(_build(style, build, draft) for style, build in builds),
        steppers=tuple(_stepper(each, saved, draft, roster, viewer) for each in Attribute),
        feats=tuple(_choice(name, saved, draft, roster, viewer) for name in names),
        spent=points_spent(draft.sheet),
        left=budget_left(draft, roster.starting) if draft.owner else None,
        stats=combat_stats(draft.sheet, machine, roster.feats),
        before=combat_stats(saved.sheet, machine, roster.feats),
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
    most = building.highest_affordable(saved, draft, attribute, roster)
    return Stepper(attribute, value, building.lowest(saved, attribute), most, cost)


def _choice(
    name: str, saved: CampaignPilot, draft: CampaignPilot, roster: Roster, viewer: Viewer
) -> FeatChoice:
    feat = roster.feat(name)
    gift, lacking = name in saved.gifts, unmet(feat.requires, draft.sheet)
    has_a_pick = budget_left(draft, roster.starting).feats > 0
    return FeatChoice(
        feat=feat,
        picked=name in draft.sheet.feats,
        gift=gift,
        fixed=not viewer.is_gm and (gift or name in building.locked_picks(saved, roster)),
        withdrawn=not building.is_on_offer(roster, name),
        unmet=lacking,
        open=viewer.is_gm or name in saved.picks or (has_a_pick and not lacking),
    )
