"""Reads an effect that is still being edited, so that it can be shown."""

from dataclasses import replace
from typing import Any

from app.formats.documents import Document
from app.formats.mission import MATCHING, Effect, NamedSheets, read_effect
from app.formats.problems import Problem

UNCHOSEN = "?"  # in place of a name that has yet to be chosen

_STAND_INS = {"units": [UNCHOSEN], "cells": [[0, 0]]}


def read_draft_effect(written: Document, sheets: NamedSheets) -> Effect:
    """Like `read_effect`, but `units` and `cells` may be empty, and `units` may stay `MATCHING`."""
    empty = [key for key in _STAND_INS if written.get(key) == []]
    effect = read_effect(written | {key: _STAND_INS[key] for key in empty}, [MATCHING], sheets)
    kept: dict[str, Any] = dict.fromkeys(empty, ())
    if written.get("units") == MATCHING:
        kept["units"] = MATCHING
    return replace(effect, **kept)


def draft_effect(written: Document, sheets: NamedSheets) -> Effect | None:
    """None if it cannot be read."""
    try:
        return read_draft_effect(written, sheets)
    except Problem:
        return None
