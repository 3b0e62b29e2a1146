"""Cuts a long list into pages. `parts/pager.html` links them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Annotated, Generic, TypeVar

from fastapi import Query

Item = TypeVar("Item")
Other = TypeVar("Other")

PageNumber = Annotated[int, Query(ge=1)]

DELETED_ON_A_PAGE = 30


@dataclass(frozen=True, slots=True)
class Paged(Generic[Item]):
    """One page of a list. A template loops over it, and tests it, as it would the list."""

    items: Sequence[Item]
    number: int
    last: int
    total: int  # items on all pages

    def __iter__(self) -> Iterator[Item]:
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)

    def holding(self, items: Sequence[Other]) -> "Paged[Other]":
        """The same page, with what was loaded or built for its items."""
        return Paged(items, self.number, self.last, self.total)


def paged(items: Sequence[Item], number: int, size: int) -> Paged[Item]:
    return read_page(lambda places: items[places.start : places.stop], len(items), number, size)


def read_page(
    read: Callable[[range], Sequence[Item]], total: int, number: int, size: int
) -> Paged[Item]:
    """A number past the end gives the last page, since the list may have shrunk."""
    last = max(1, ceil(total / size))
    number = min(number, last)
    return Paged(read(range((number - 1) * size, number * size)), number, last, total)
