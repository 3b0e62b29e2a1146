"""A request for a seat, as a GM sees it."""

from dataclasses import dataclass

from app.views.people import Person


@dataclass(frozen=True, slots=True)
class Claim:
    id: str
    seat: Person
    code: int
