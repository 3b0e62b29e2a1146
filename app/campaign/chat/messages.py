"""A message in a campaign's chat, and who may see it."""

from dataclasses import dataclass
from datetime import datetime

from app.formats.dice.terms import Rolled
from app.formats.notation.spelling import visible
from app.rules.labels import Labels
from app.table.viewer import Viewer


@dataclass(frozen=True, slots=True)
class Voice:
    """Whom the author speaks as. It is a copy, so renaming a pilot rewrites nothing."""

    name: str
    labels: Labels = ()


@dataclass(frozen=True, slots=True)
class ChatMessage:
    id: str
    author: str  # a member
    time: datetime
    text: str  # as typed, a dice command too
    voice: Voice | None = None
    to: str | None = None  # the member it is whispered to
    hidden: bool = False  # a roll for its author and the GM
    battle: str | None = None
    step: int | None = None  # that battle's newest when this was said
    rolls: tuple[Rolled, ...] = ()
    reason: str = ""  # of the rolls
    key: str | None = None  # the author's own, so that sending it twice says it once

    @property
    def out_of_character(self) -> bool:
        return visible(self.text).startswith(("(", "（"))

    @property
    def public(self) -> bool:
        return self.to is None and not self.hidden


def may_read(viewer: Viewer, message: ChatMessage) -> bool:
    """A whisper between players is not the GM's to read."""
    party = viewer.member in (message.author, message.to)
    return message.public or party or (message.hidden and viewer.is_gm)
