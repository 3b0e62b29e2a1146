"""The members of a campaign, as each other sees them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Protocol

from app.table.viewer import Role
from app.views.names import numbers_for


class Member(Protocol):
    id: str
    name: str
    role: str


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    name: str
    is_gm: bool
    online: bool


People = dict[str, Person]


def people_of(members: Iterable[Member], online: Collection[str]) -> People:
    by_id = {member.id: member for member in members}
    numbers = numbers_for({key: member.name for key, member in by_id.items()})
    return {
        key: Person(
            id=key,
            name=member.name if numbers.get(key, 1) == 1 else f"{member.name} ({numbers[key]})",
            is_gm=member.role == Role.GM,
            online=key in online,
        )
        for key, member in by_id.items()
    }
