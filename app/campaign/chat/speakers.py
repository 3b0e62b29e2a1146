"""Whom a member may speak as."""

from collections.abc import Iterable
from dataclasses import dataclass

from app.campaign.chat.messages import Voice
from app.campaign.pilots.pilot import CampaignPilot, Fate
from app.rules.pilots import Pilot
from app.table.moment import Moment
from app.table.submissions import NotYours
from app.table.viewer import Role, Viewer


@dataclass(frozen=True, slots=True)
class Speaker:
    voice: Voice | None
    pilot: Pilot | None  # whose attributes a roll adds


def pilots_of(
    viewer: Viewer, pilots: Iterable[CampaignPilot], battle: Moment | None
) -> list[Pilot]:
    """A player's own, and then those that they play in the battle. The GM has them all."""
    if viewer.role is Role.SPECTATOR:
        return []
    sheets = [
        pilot.sheet
        for pilot in sorted(pilots, key=lambda pilot: pilot.fate is Fate.DEAD)
        if viewer.is_gm or (pilot.owner == viewer.member and not pilot.secret)
    ]
    if battle:
        units = battle.battle.units.values()
        sheets += [unit.pilot for unit in units if battle.table.obeys(viewer, unit.id)]
    by_name: dict[str, Pilot] = {}
    for sheet in sheets:
        by_name.setdefault(sheet.name, sheet)
    return list(by_name.values())


def speaker_for(viewer: Viewer, name: str | None, pilots: list[Pilot]) -> Speaker:
    if name is None:
        return Speaker(None, pilots[0] if pilots and not viewer.is_gm else None)
    for pilot in pilots:
        if name in (pilot.name, *dict(pilot.labels).values()):
            return Speaker(Voice(pilot.name, pilot.labels), pilot)
    if not viewer.is_gm:
        raise NotYours
    return Speaker(Voice(name), None)
