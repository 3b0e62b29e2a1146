"""Edits to a draft's initiative order."""

from collections.abc import Collection
from dataclasses import replace

from app.campaign.scenarios.draft import Draft


def ordered(draft: Draft) -> Draft:
    """With an order that holds every unit. Those that had no place go last."""
    present = [piece.id for piece in draft.pieces]
    kept = (key for key in draft.order if key in present)
    return replace(draft, order=tuple(dict.fromkeys([*kept, *present])))


def put_at(draft: Draft, keys: Collection[str], place: int) -> Draft:
    """The first of them takes that place, counted from 1, and the rest follow it."""
    moved = [key for key in draft.set_order if key in keys]
    others = [key for key in draft.set_order if key not in keys]
    return replace(draft, order=(*others[: place - 1], *moved, *others[place - 1 :]))
