"""Chat messages as a member is shown them, on a page and in the API."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from app.campaign.chat.messages import ChatMessage, may_remove
from app.formats.dice.terms import Rolled, RolledTerm, ScoreTerm, Thrown
from app.formats.documents import Document
from app.rules.labels import label
from app.table.viewer import Viewer
from app.table.visibility.log import VisibleStep
from app.views.people import People, Person
from app.views.portraits import Portrait


@dataclass(frozen=True, slots=True)
class ChatLine:
    id: str
    author: Person
    mine: bool
    removable: bool
    key: str | None  # None unless the viewer wrote it
    voice: str | None
    portrait: Portrait | None
    to: Person | None
    hidden: bool
    out_of_character: bool
    time: datetime
    text: str
    rolls: tuple[Rolled, ...]
    reason: str


@dataclass(frozen=True, slots=True)
class ChatPage:
    lines: list[ChatLine]
    has_earlier: bool


def line_of(message: ChatMessage, viewer: Viewer, people: People) -> ChatLine:
    mine, voice = message.author == viewer.member, message.voice
    return ChatLine(
        id=message.id,
        author=people[message.author],
        mine=mine,
        removable=may_remove(viewer, message),
        key=message.key if mine else None,
        voice=label(voice.name, voice.labels, viewer.language) if voice else None,
        portrait=Portrait(face=voice.face, picture=voice.portrait)
        if voice and voice.face
        else None,
        to=people[message.to] if message.to else None,
        hidden=message.hidden,
        out_of_character=message.out_of_character,
        time=message.time,
        text=message.text,
        rolls=message.rolls,
        reason=message.reason,
    )


def with_chat_lines(
    steps: Iterable[VisibleStep], messages: Iterable[ChatMessage], viewer: Viewer, people: People
) -> list[VisibleStep | ChatLine]:
    """Merges public chat into a log. Whispers and hidden rolls stay out, even the viewer's own."""
    entries: list[tuple[int, VisibleStep | ChatLine]] = [(step.number, step) for step in steps]
    entries += [(each.step or 0, line_of(each, viewer, people)) for each in messages if each.public]
    return [entry for _, entry in sorted(entries, key=lambda entry: entry[0])]


def term_kind(term: RolledTerm) -> str:
    return {Thrown: "dice", ScoreTerm: "score", int: "number", str: "sign"}[type(term)]


def message_view(message: ChatMessage, people: People) -> Document:
    view: Document = {
        "id": message.id,
        "author": message.author,
        "name": people[message.author].name,
        "as": message.voice.name if message.voice else None,
        "to": message.to,
        "hidden": message.hidden,
        "out_of_character": message.out_of_character,
        "battle": message.battle,
        "step": message.step,
        "time": message.time,
        "text": message.text,
    }
    if message.rolls:
        view |= {"rolls": [_roll_view(roll) for roll in message.rolls], "reason": message.reason}
    return view


def _roll_view(roll: Rolled) -> Document:
    dice = roll.dice
    return {
        "expression": roll.expression,
        "total": roll.total,
        "dice": [[die.sides, die.face] for die in dice],
        "dropped": [place for place, die in enumerate(dice) if not die.kept],
    }
