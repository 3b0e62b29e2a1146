"""Saying where in an imported campaign something is wrong."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from app.formats.archive import NEWER
from app.formats.problems import Problem, first_problem, quoted
from app.locales.language import Message
from app.store import snapshots


def require_among(known: Collection[str], *keys: str | None) -> None:
    for key in keys:
        if key is not None and key not in known:
            raise Problem(Message("%(id)s is not in this campaign", id=quoted(key)))


@contextmanager
def found_in(*place: str | int) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        raise problem.within(*place) from None
    except ValidationError as invalid:
        raise first_problem(invalid).within(*place) from None
    except snapshots.Unreadable:
        raise Problem(NEWER) from None
