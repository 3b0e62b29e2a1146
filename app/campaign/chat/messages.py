"""A chat message, who may read it, and whom its author may speak as."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from datetime import datetime

from app.campaign.pilots.faces import face_of
from app.campaign.pilots.pilot import CampaignPilot, Fate
from app.formats.dice.terms import Rolled
from app.formats.problems import Problem
from app.formats.text import visible
from app.locales.language import Message
from app.rules.labels import Labels
from app.rules.pilots import Face, Pilot
from app.table.state import GameState
from app.table.submissions import NotYours
from app.table.viewer import Role, Viewer


@dataclass(frozen=True, slots=True)
class Voice:
    """Whom the author speaks as. It is a copy, so renaming a pilot rewrites nothing."""

    name: str
    labels: Labels = ()
    face: Face | None = None  # None if it is no pilot, or a masked one
    portrait: str | None = None


@dataclass(frozen=True, slots=True)
class ChatMessage:
    id: str
    author: str  # a member
    time: datetime
    text: str  # as typed, a dice command too; empty once it is removed
    voice: Voice | None = None
    to: str | None = None  # the member it is whispered to
    hidden: bool = False  # for its author and every GM: a hidden roll, or a whisper to them
    battle: str | None = None
    step: int | None = None  # that battle's latest step when this was sent
    rolls: tuple[Rolled, ...] = ()
    reason: str = ""  # of the rolls
    key: str | None = None  # chosen by the sender, so that a retry is not posted twice

    @property
    def out_of_character(self) -> bool:
        return visible(self.text).startswith(("(", "（"))

    @property
    def removed(self) -> bool:
        return not self.text

    @property
    def private(self) -> bool:
        return self.to is not None or self.hidden

    @property
    def public(self) -> bool:
        """Whether anyone may read it, and so whether it is in replays and reports."""
        return not (self.private or self.removed)


def may_read(viewer: Viewer, message: ChatMessage) -> bool:
    return was_sent_to(viewer, message) and not message.removed


def was_sent_to(viewer: Viewer, message: ChatMessage) -> bool:
    """Not even the GM may read a whisper between players."""
    party = viewer.member in (message.author, message.to)
    return not message.private or party or (message.hidden and viewer.is_gm)


def may_remove(viewer: Viewer, message: ChatMessage) -> bool:
    """Assumes that the viewer may read the message."""
    return not message.rolls and (viewer.is_gm or viewer.member == message.author)


def removed_by(viewer: Viewer, message: ChatMessage) -> ChatMessage:
    """Erases what was typed. The rest stays as a cursor, and so that a retry is not posted."""
    if message.rolls:
        raise Problem(Message("A roll stays on record."))
    if not may_remove(viewer, message):
        raise NotYours
    return replace(message, text="", voice=None)


@dataclass(frozen=True, slots=True)
class Speaker:
    voice: Voice | None
    pilot: Pilot | None  # whose attributes a roll adds


def pilots_of(
    viewer: Viewer, pilots: Iterable[CampaignPilot], battle: GameState | None
) -> list[Pilot]:
    """The pilots to speak as: a player's own, then those they play in the battle; a GM has all."""
    if viewer.role is Role.SPECTATOR:
        return []
    sheets = [
        pilot.sheet
        for pilot in sorted(pilots, key=lambda pilot: pilot.fate is Fate.DEAD)
        if viewer.is_gm or (pilot.owner == viewer.member and not pilot.secret)
    ]
    if battle:
        units = battle.battle.units.values()
        sheets += [unit.pilot for unit in units if battle.table.may_command(viewer, unit.id)]
    by_name: dict[str, Pilot] = {}
    for sheet in sheets:
        by_name.setdefault(sheet.name, sheet)
    return list(by_name.values())


def masked_pilots(battle: GameState | None) -> set[str]:
    """The names of those whose faces are secret."""
    if battle is None:
        return set()
    units = battle.battle.everyone.values()
    return {unit.pilot.name for unit in units if unit.id in battle.table.masked}


def speaker_for(
    viewer: Viewer, name: str | None, pilots: list[Pilot], masked: Container[str]
) -> Speaker:
    if name is None:
        return Speaker(None, pilots[0] if pilots and not viewer.is_gm else None)
    for pilot in pilots:
        if name in (pilot.name, *dict(pilot.labels).values()):
            looks = () if pilot.name in masked else (face_of(pilot), pilot.portrait)
            return Speaker(Voice(pilot.name, pilot.labels, *looks), pilot)
    if not viewer.is_gm:
        raise NotYours
    return Speaker(Voice(name), None)
