"""An episode's scenes, rewards and where it leads: the same in a pack and in a campaign."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from app.formats.documents import Name, PictureId, Remark
from app.formats.overrides import Line
from app.locales.language import Language
from app.rules.pilots import Face

MOST_EPISODES = 100
MOST_LINES = 100  # in one scene
MOST_SPEAKERS = 200
MOST_REWARDS = 20  # of each kind
MOST_READY_MADE = 20
MOST_PLAYERS = 4  # of a story with no GM

# What may stand in `on_win` and `on_loss`, besides an episode's id.
NEXT, AGAIN, END = "next", "again", "end"


@dataclass(frozen=True, slots=True)
class Speaker:
    name: Name
    labels: dict[Language, Name] = field(default_factory=dict)
    face: Face | None = None
    portrait: PictureId | None = None
    enemy: bool = False  # speaks from the other side of the screen


@dataclass(frozen=True, slots=True)
class SceneLine:
    text: Line
    texts: dict[Language, Line] = field(default_factory=dict)  # `text` in each language
    speaker: Name | None = None  # a key of the story's speakers; none for narration


Scene = Annotated[tuple[SceneLine, ...], Field(max_length=MOST_LINES)]


@dataclass(frozen=True, slots=True)
class Rewards:
    """What the first win gives: keys of machines, and of abilities that come as parts."""

    machines: Annotated[tuple[Name, ...], Field(max_length=MOST_REWARDS)] = ()
    parts: Annotated[tuple[Name, ...], Field(max_length=MOST_REWARDS)] = ()


NO_REWARDS = Rewards()


@dataclass(frozen=True, slots=True)
class Episode:
    id: Name
    before: Scene = ()
    after_win: Scene = ()
    after_loss: Scene = ()  # after a draw too
    on_win: Name = NEXT
    on_loss: Name = AGAIN
    rewards: Rewards = NO_REWARDS

    @property
    def scenes(self) -> dict[str, Scene]:
        return {"before": self.before, "after_win": self.after_win, "after_loss": self.after_loss}


@dataclass(frozen=True, slots=True)
class ReadyMade:
    """A pilot and a starting machine that a new player may pick, by their keys."""

    pilot: Name
    machine: Name
    text: Remark | None = None  # how they play
    texts: dict[Language, Remark] = field(default_factory=dict)
