"""Suggested ways to spend a new pilot's points and picks. They are not in the game's rules."""

from dataclasses import dataclass, replace

from app.campaign.feats import unmet
from app.campaign.pilots import building
from app.campaign.pilots.pilot import CampaignPilot, budget_left
from app.campaign.pilots.roster import Roster
from app.locales.language import Message
from app.rules.pilots import HIGHEST, Attribute, Pilot

MELEE, SHOOTING, EVASION, AWAKENING = Attribute


@dataclass(frozen=True, slots=True)
class Style:
    """A suggested build. Its goals and feats are taken in order, as far as the budget allows."""

    name: Message
    gist: Message
    goals: tuple[tuple[Attribute, int], ...]
    feats: tuple[str, ...]


STYLES = (
    Style(
        Message("Vanguard"),
        Message("Closes in and hits hard."),
        ((MELEE, 10), (EVASION, 10), (MELEE, 13), (SHOOTING, 10)),
        ("duelist", "riposte", "hot_blooded", "keen_eye", "last_stand", "slippery"),
    ),
    Style(
        Message("Marksman"),
        Message("Fires from a distance."),
        ((SHOOTING, 10), (EVASION, 10), (SHOOTING, 13), (MELEE, 10)),
        ("sniper", "keen_eye", "energy_saver", "wingman", "hot_blooded", "slippery"),
    ),
    Style(
        Message("Bulwark"),
        Message("Hard to bring down."),
        ((EVASION, 10), (MELEE, 10), (EVASION, 12), (SHOOTING, 10), (MELEE, 12)),
        ("shield_expert", "last_stand", "guardian", "slippery", "riposte", "duelist"),
    ),
    Style(
        Message("All-rounder"),
        Message("At home in any machine."),
        ((AWAKENING, 10), (SHOOTING, 10), (EVASION, 10), (MELEE, 10)),
        ("newtype", "energy_saver", "psycommu_adept", "keen_eye", "slippery", "hot_blooded"),
    ),
)


def starting_builds(saved: CampaignPilot, roster: Roster) -> list[tuple[Style, CampaignPilot]]:
    """The list is empty once the pilot has flown, or if there is nothing to spend."""
    if saved.record.sorties:
        return []
    lowest = {each: building.lowest(saved, each) for each in Attribute}
    blank = replace(saved, sheet=replace(_with_scores(saved.sheet, lowest), feats=saved.gifts))
    builds = [_with_feats(_raised(blank, style, roster), style, roster) for style in STYLES]
    return [
        (style, build)
        for style, build in zip(STYLES, builds, strict=True)
        if build != blank and not any(building.objections(saved, build, roster))
    ]


def _raised(blank: CampaignPilot, style: Style, roster: Roster) -> CampaignPilot:
    # Points left after the goals are spread over the attributes, the style's own first.
    favoured = dict.fromkeys((*(attribute for attribute, _ in style.goals), *Attribute))
    beyond = [(attribute, goal) for goal in range(10, HIGHEST + 1, 2) for attribute in favoured]
    pilot = blank
    for attribute, goal in (*style.goals, *beyond):
        score = min(goal, building.highest_affordable(blank, pilot, attribute, roster))
        if score > pilot.sheet.score(attribute):
            pilot = replace(pilot, sheet=_with_scores(pilot.sheet, {attribute: score}))
    return pilot


def _with_feats(pilot: CampaignPilot, style: Style, roster: Roster) -> CampaignPilot:
    offered = building.on_offer(roster)
    for name in style.feats:
        sheet = pilot.sheet
        may_pick = name in offered and not unmet(offered[name].requires, sheet)
        if may_pick and name not in sheet.feats and budget_left(pilot, roster.starting).feats > 0:
            pilot = replace(pilot, sheet=replace(sheet, feats=(*sheet.feats, name)))
    return pilot


def _with_scores(sheet: Pilot, scores: dict[Attribute, int]) -> Pilot:
    melee, shooting, evasion, awakening = (
        scores.get(each, sheet.score(each)) for each in Attribute
    )
    return replace(sheet, melee=melee, shooting=shooting, evasion=evasion, awakening=awakening)
