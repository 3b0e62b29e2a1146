"""The intermission's settings: its switch, whether funds are pooled, prices and spare parts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from app.campaign.upgrades import Upgradable

MOST_FUNDS = 9_999_999  # in one price or one amount
MOST_STEPS = 10
MOST_GAIN = 10_000
MOST_SLOTS = 4
MOST_SPARES = 200

Price = Annotated[int, Field(ge=0, le=MOST_FUNDS)]


@dataclass(frozen=True, slots=True)
class Rates:
    """What a result pays and bills. None depends on an enemy's sheet, which may be masked."""

    objective: Price = 4000
    kill: Price = 600  # twice this for a large machine, and four times for a ship
    capture: Price = 400  # likewise, on top of the kill
    repair: Price = 1  # for each HP


@dataclass(frozen=True, slots=True)
class Steps:
    gain: Annotated[int, Field(ge=1, le=MOST_GAIN)]
    prices: Annotated[tuple[Price, ...], Field(max_length=MOST_STEPS)]  # one for each step


USUAL_STEPS = {
    Upgradable.HP: Steps(80, (800, 1200, 1600, 2000, 2400)),
    Upgradable.EN: Steps(15, (500, 750, 1000, 1250, 1500)),
    Upgradable.ATTACK: Steps(1, (1000, 1500, 2000, 2500, 3000)),
    Upgradable.DEFENSE: Steps(1, (1000, 1500, 2000, 2500, 3000)),
    # AC counts half of mobility, so a gain of 1 would do nothing at every other step.
    Upgradable.MOBILITY: Steps(2, (1000, 1500, 2000, 2500, 3000)),
}
NO_STEPS = Steps(1, ())


@dataclass(frozen=True, slots=True)
class Prices:
    rates: Rates = field(default_factory=Rates)
    steps: Mapping[Upgradable, Steps] = field(default_factory=USUAL_STEPS.copy)
    sale: Price = 2  # for each HP that a captured machine has left
    slots: Annotated[int, Field(ge=0, le=MOST_SLOTS)] = 2
    parts: Mapping[str, Price] = field(default_factory=dict)  # the abilities on sale, by name

    def steps_for(self, stat: Upgradable) -> Steps:
        return self.steps.get(stat, NO_STEPS)


@dataclass(frozen=True, slots=True)
class Intermission:
    on: bool = False
    own_purses: bool = False  # each pilot has one, instead of the group
    prices: Prices = field(default_factory=Prices)
    spares: tuple[str, ...] = ()  # the parts that are in no machine, by their ability's name

    @property
    def known_parts(self) -> set[str]:
        """The abilities that the players can read because they are spare or on sale."""
        return {*self.spares, *self.prices.parts}
