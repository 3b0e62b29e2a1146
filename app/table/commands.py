"""Commands that change the table and leave the battle alone."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from app.formats.commands import CommandReader
from app.rules.commands import Command
from app.table.table import CoverOrder, ReactionOrder


@dataclass(frozen=True, slots=True)
class Assign:
    unit: str
    owner: str | None
    do: Literal["assign"] = "assign"


@dataclass(frozen=True, slots=True)
class SetOrders:
    unit: str
    reaction: ReactionOrder | None = None
    cover: CoverOrder | None = None
    do: Literal["orders"] = "orders"


@dataclass(frozen=True, slots=True)
class SetSideOrders:
    side: str
    reaction: ReactionOrder | None = None
    cover: CoverOrder | None = None
    do: Literal["side_orders"] = "side_orders"


@dataclass(frozen=True, slots=True)
class SetTimeLimit:
    seconds: Annotated[int, Field(ge=1, le=86_400)] | None
    do: Literal["time_limit"] = "time_limit"


TableCommand = Assign | SetOrders | SetSideOrders | SetTimeLimit
AnyCommand = Command | TableCommand

COMMANDS = CommandReader[AnyCommand](AnyCommand)
