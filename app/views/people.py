"""The members of a campaign, as each other sees them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Protocol

from app.table.viewer import Role
from app.views.names import numbers_for


class Member(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def role(self) -> str: ...
    @property
    def removed_at(self) -> object: ...


class _Listed(NamedTuple):
    id: str
    name: str
    role: str
    removed_at: str | None


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    name: str
    is_gm: bool
    online: bool
    is_spectator: bool = False
    removed: bool = False

    @property
    def is_player(self) -> bool:
        return not (self.is_gm or self.is_spectator or self.removed)

    @property
    def can_own(self) -> bool:
        return not (self.is_spectator or self.removed)


class People(dict[str, Person]):
    """The present members. Only `people[id]` finds a removed one, so that a log can name them."""

    def __init__(self, everyone: Collection[Person] = ()) -> None:
        super().__init__({person.id: person for person in everyone if not person.removed})
        self.former = {person.id: person for person in everyone if person.removed}

    def __missing__(self, member: str) -> Person:
        return self.former[member]


@lru_cache(maxsize=512)
def people_on(roll: tuple[tuple[str, str, str, str | None], ...], online: frozenset[str]) -> People:
    """The same object while nothing changes, so that telling that from frame to frame is quick."""
    return people_of(map(_Listed._make, roll), online)


def people_of(members: Iterable[Member], online: Collection[str]) -> People:
    by_id = {member.id: member for member in members}
    numbers = numbers_for({key: each.name for key, each in by_id.items() if not each.removed_at})
    everyone = [
        Person(
            id=key,
            name=member.name if numbers.get(key, 1) == 1 else f"{member.name} ({numbers[key]})",
            is_gm=member.role == Role.GM,
            online=key in online,
            is_spectator=member.role == Role.SPECTATOR,
            removed=member.removed_at is not None,
        )
        for key, member in by_id.items()
    ]
    return People(everyone)
