"""What a player may do to their pilot's sheet (rules 1.4, 1.6). The GM is not limited by this."""

from collections.abc import Iterator

from app.campaign.feats import unmet
from app.campaign.pilots.pilot import CampaignPilot, affordable, budget_left
from app.campaign.pilots.roster import Roster
from app.locales.language import Message
from app.rules.feats import Feat, FeatKind
from app.rules.pilots import HIGHEST, TRAINED, Attribute

Objection = tuple[str, Message]  # an attribute, "points" or "feats", and what is wrong


def lowest(saved: CampaignPilot, attribute: Attribute) -> int:
    """The lowest score allowed. Spent points can be refunded only before the first sortie."""
    score = saved.sheet.score(attribute)
    return score if saved.record.sorties else min(score, TRAINED)


def highest(saved: CampaignPilot, attribute: Attribute) -> int:
    """The rules give no price below a trained pilot's score, so there only the GM can raise it."""
    score = saved.sheet.score(attribute)
    return score if score < TRAINED else HIGHEST


def highest_affordable(
    saved: CampaignPilot, draft: CampaignPilot, attribute: Attribute, roster: Roster
) -> int:
    return min(highest(saved, attribute), affordable(draft, attribute, roster.starting))


def on_offer(roster: Roster) -> dict[str, Feat]:
    return {name: feat for name, feat in roster.feats.items() if is_on_offer(roster, name)}


def is_on_offer(roster: Roster, name: str) -> bool:
    return name in roster.feats and roster.feats[name].kind is FeatKind.FEAT


def locked_picks(saved: CampaignPilot, roster: Roster) -> list[str]:
    """The picks that cannot be taken back. One that the GM has since deleted always can."""
    return [name for name in saved.picks if saved.record.sorties and is_on_offer(roster, name)]


def objections(saved: CampaignPilot, draft: CampaignPilot, roster: Roster) -> Iterator[Objection]:
    """Checks only what the player has changed, since the GM may have set the rest freely."""
    yield from _score_objections(saved, draft, roster)
    yield from (("feats", cause) for cause in _feat_objections(saved, draft, roster))


def _score_objections(
    saved: CampaignPilot, draft: CampaignPilot, roster: Roster
) -> Iterator[Objection]:
    changed = [each for each in Attribute if draft.sheet.score(each) != saved.sheet.score(each)]
    for attribute in changed:
        score, least = draft.sheet.score(attribute), lowest(saved, attribute)
        if score < least:
            yield attribute, Message("This cannot go below %(score)s.", score=least)
        elif score > highest(saved, attribute):
            yield attribute, Message("Only the GM can raise this.")
    over = -budget_left(draft, roster.starting).points
    if changed and over > 0:
        yield "points", Message("That costs %(points)s more than you have.", points=over)


def _feat_objections(
    saved: CampaignPilot, draft: CampaignPilot, roster: Roster
) -> Iterator[Message]:
    offered = on_offer(roster)
    added = [name for name in draft.picks if name not in saved.picks]
    if not set(locked_picks(saved, roster)) <= set(draft.picks):
        yield Message("A pilot who has flown keeps every feat.")
    for feat in (offered[name] for name in draft.picks if name in offered):
        excused = feat.name in saved.picks and unmet(feat.requires, saved.sheet)
        if unmet(feat.requires, draft.sheet) and not excused:
            yield Message("A feat that you picked needs more than this pilot has.")
    over = -budget_left(draft, roster.starting).feats
    if added and over > 0:
        yield Message("That is %(feats)s more than you may pick.", feats=over)
