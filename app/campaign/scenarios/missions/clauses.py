"""Edits to one condition or one effect, which is given as JSON and changed in place.

A control names the `key` that it changes. Most are fields of the file format; the others, such as
`subject` and `speaker`, change several fields at once. The result is validated by the caller.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass

from pydantic import TypeAdapter

from app.campaign.scenarios.missions.destroy_all import GONE
from app.campaign.scenarios.missions.modifier_conditions import CONDITIONS, toggled
from app.campaign.scenarios.missions.wording import name_fields, text_fields
from app.formats.amounts import whole_number
from app.formats.documents import Document, validate
from app.formats.drafts import UNCHOSEN
from app.formats.feats import ModifierEntry, WhenEntry
from app.formats.mission import MATCHING, NamedSheets
from app.formats.problems import Problem, quoted
from app.formats.stances import STANCE_FIELDS, Stance
from app.formats.writing import terrain_document
from app.locales.language import Language, Message
from app.rules.board import Board, Cell, CustomTerrain

NOT_UNDERSTOOD = Message("this is missing or cannot be read")

_TESTS = ("status", "hp_up_to", "in", "near", "within")
_NUMBERS = ("round", "hp_up_to", "within", "at_least", "count", "rounds")
_SWITCHES = ("secret", "off", "fresh", "masked", "finished", "on", "held")
_WORDS = ("every", "fired", "in", "near", "unit", "side", "how", "mode", "facing", "hp", "en", "mp")
_TRANSLATED = {"text": "texts", "name": "labels"}
_MODIFIER = TypeAdapter(ModifierEntry)
NEW_MODIFIER = {"changes": "ab", "by": 2}


@dataclass(frozen=True, slots=True)
class Choices:
    """What an edit may choose from, and what a new clause starts with."""

    board: Board
    sides: Sequence[str]  # at least two, the players' first
    sheets: NamedSheets
    terrains: Mapping[str, CustomTerrain]  # by the value that chooses each
    machine: str
    pilot: str
    language: Language
    first_round: int = 1
    fired: Sequence[str] = ()  # the names of the triggers that have, in a battle


def new_condition(choices: Choices) -> Document:
    return {"round": choices.first_round + 1}


def new_effect(verb: str, choices: Choices) -> Document:
    middle = [choices.board.width // 2, choices.board.height // 2]
    sheets = {"machine": choices.machine, "pilot": choices.pilot}
    modifiers = name_fields(Message("Modifier"))
    fields: dict[str, Document] = {
        "say": {"unit": UNCHOSEN, **text_fields(Message("Here they come!"))},
        "bring_in": {"units": []},
        "leave": {"units": [], "how": "retreated"},
        "refit": {"unit": UNCHOSEN, "machine": choices.machine, "fresh": True},
        "impose": {**modifiers, "sides": [choices.sides[0]], "modifiers": [dict(NEW_MODIFIER)]},
        "lift": {"name": modifiers["name"], "sides": [choices.sides[0]]},
        "autopilot": {"units": [], "stance": Stance.ATTACK},
        "hold_autopilot": {"held": True},
        "mask": {"units": [], "masked": False},
        "extra_turn": {"units": []},
        "set_turn": {"units": [], "finished": True},
        "reorder": {"units": [], "before": None},
        "set": {"units": []},
        "add": {**sheets, "side": choices.sides[1], "at": middle},
        "paint": {"cells": [], "terrain": "."},
        "discard": {"units": []},
        "finish": {"winner": choices.sides[0]},
    }
    if verb not in fields:
        raise Problem(NOT_UNDERSTOOD)
    return {"do": verb, **fields[verb]}


def change(node: Document, key: str, values: Sequence[str], choices: Choices) -> None:
    """A blank value takes an optional field away."""
    value = values[-1].strip() if values else ""
    if key in _COMPOUND:
        _COMPOUND[key](node, value, choices)
    elif key == "units":
        _toggle_units(node, [each for each in values if each])
    elif key == "cells":
        node[key] = stroked([(x, y) for x, y in node.get(key, ())], value, choices.board)
    elif key in ("machine", "pilot"):
        _choose_sheet(node, key, value)
    elif key in ("winner", "before"):
        node[key] = value or None
    elif key in _TRANSLATED:
        node[key] = value.replace("\r\n", "\n")
        node.pop(_TRANSLATED[key], None)
    elif key not in ("at", *_NUMBERS, *_SWITCHES, *_WORDS):
        raise Problem(NOT_UNDERSTOOD)
    elif not value and key not in ("round", "hp_up_to"):
        node.pop(key, None)
    elif key == "at":
        node[key] = next(iter(cells_in(value, choices.board)), None)
    else:
        node[key] = _read(key, value)


def stroked(cells: Sequence[Cell], written: str, board: Board) -> list[Cell]:
    """A stroke that starts on one of the cells erases, and any other paints. None clears all."""
    stroke = cells_in(written, board)
    if not written:
        return []
    erasing = bool(stroke) and stroke[0] in cells
    return sorted(set(cells).difference(stroke) if erasing else {*cells, *stroke})


def cells_in(written: str, board: Board) -> list[Cell]:
    """Reads `3,4 3,5`, and leaves out those that are off the map."""
    if not re.fullmatch(r"([0-9]{1,3},[0-9]{1,3}( |$))*", written):
        raise Problem(NOT_UNDERSTOOD)
    cells = [(int(x), int(y)) for x, y in (cell.split(",") for cell in written.split())]
    return [cell for cell in cells if cell in board]


def stance_fields(choice: str) -> Document:
    """Reads a choice such as `hold` or `guard:u3`. The fields that it does not need are None."""
    word, _, name = choice.partition(":")
    if word and word not in tuple(Stance):
        raise Problem(NOT_UNDERSTOOD)
    stance = Stance(word) if word else None
    named = {field: name if owner is stance else None for owner, field in STANCE_FIELDS.items()}
    return {"stance": stance, **named}


def _read(key: str, typed: str) -> object:
    if key in _NUMBERS:
        return _number(typed)
    return typed == "on" if key in _SWITCHES else typed


def _toggle_units(node: Document, picked: list[str]) -> None:
    """Removes the picked units if the clause lists all of them, and otherwise adds them."""
    had = node["units"] if isinstance(node.get("units"), list) else []
    if set(picked) <= set(had):
        node["units"] = [key for key in had if key not in picked]
    else:
        node["units"] = list(dict.fromkeys([*had, *picked]))
    if 0 < len(node["units"]) < node.get("at_least", 0):
        node["at_least"] = len(node["units"])


def _choose_sheet(node: Document, kind: str, key: str) -> None:
    origin = _without(node.get("origin") or {}, kind)
    chosen = {kind: key, "origin": origin}
    _become(node, _without(node, *chosen) | {field: new for field, new in chosen.items() if new})


def _terrain(node: Document, value: str, choices: Choices) -> None:
    """A custom terrain goes in whole, since the map keeps only those that are painted on it."""
    custom = choices.terrains.get(value)
    node["terrain"] = terrain_document(custom) if custom else value


def _number(typed: str) -> int:
    number = whole_number(typed.rstrip("%％"))
    if number is None:
        raise Problem(Message("must be a whole number, not %(found)s", found=quoted(typed)))
    return number


def _without(node: Document, *keys: str) -> Document:
    return {key: value for key, value in node.items() if key not in keys}


def _become(node: Document, other: Document) -> None:
    other = dict(other)
    node.clear()
    node.update(other)


def _subject(node: Document, value: str, choices: Choices) -> None:
    kind, _, side = value.partition(":")
    if kind in ("round", "fired"):
        _become(node, new_condition(choices) if kind == "round" else {"fired": UNCHOSEN})
        return
    test = _without(node, "round", "fired", "units", "side") or {"status": GONE}
    who: Document = {"side": side} if side else {"units": []}
    _become(node, who | test)


def _test(node: Document, value: str, _choices: Choices) -> None:
    kind, _, statuses = value.partition(":")
    tests: dict[str, Document] = {
        "hp_up_to": {"hp_up_to": 50},
        "in": {"in": UNCHOSEN},
        "near": {"near": UNCHOSEN, "within": 2},
    }
    _become(node, _without(node, *_TESTS) | tests.get(kind, {"status": statuses.split(",")}))


def _negate(node: Document, _value: str, _choices: Choices) -> None:
    _become(node, node["not"] if "not" in node else {"not": dict(node)})


def _join(node: Document, joint: str, choices: Choices) -> None:
    """Adds a condition beside it, with `all` or `any`."""
    parts = node[joint] if joint in ("all", "any") and joint in node else [dict(node)]
    _become(node, {joint: [*parts, {"side": choices.sides[1], "status": GONE}]})


def _joint(node: Document, joint: str, _choices: Choices) -> None:
    _become(node, {joint: node.get("all") or node.get("any")})


def _speaker(node: Document, value: str, _choices: Choices) -> None:
    speakers: dict[str, Document] = {
        "unit": {"unit": UNCHOSEN},
        "name": name_fields(Message("Headquarters")),
    }
    _become(node, _without(node, "unit", "name", "labels") | speakers.get(value, {}))


def _who(node: Document, value: str, _choices: Choices) -> None:
    """Whom an effect is for: chosen units, the matching ones, a side or a zone."""
    kind, _, name = value.partition(":")
    rest = _without(node, "units", "sides", "zones")
    if node.get("do") in ("autopilot", "side_autopilot"):
        rest = _without(rest, "side") | {"do": "side_autopilot" if name else "autopilot"}
        who: Document = {"side": name}
    else:
        who = {f"{kind}s": [name]}
    units: Document = {"units": MATCHING if kind == MATCHING else []}
    _become(node, rest | (who if name else units))


def _stance(node: Document, value: str, _choices: Choices) -> None:
    fields = stance_fields(value)
    _become(node, _without(node, *fields) | {key: name for key, name in fields.items() if name})


def _add_modifier(node: Document, _value: str, _choices: Choices) -> None:
    if not isinstance(node.get("modifiers"), list):
        raise Problem(NOT_UNDERSTOOD)
    node["modifiers"].append(dict(NEW_MODIFIER))


def _changes(node: Document, stat: str, _choices: Choices) -> None:
    """Sets the stat that a modifier changes. Drops `percent`, which few stats allow."""
    _become(node, _without(node, "percent") | {"changes": stat})


def _by(node: Document, typed: str, _choices: Choices) -> None:
    node.update(by=_number(typed), percent=typed.endswith(("%", "％")))


def _only_when(node: Document, choice: str, _choices: Choices) -> None:
    if choice not in CONDITIONS:
        raise Problem(NOT_UNDERSTOOD)
    when = WhenEntry(**asdict(toggled(validate(_MODIFIER, node).modifier().when, choice)))
    written = when.model_dump(mode="json", exclude_defaults=True)
    _become(node, _without(node, "when") | ({"when": written} if written else {}))


_COMPOUND: dict[str, Callable[[Document, str, Choices], None]] = {
    "subject": _subject,
    "test": _test,
    "negate": _negate,
    "join": _join,
    "joint": _joint,
    "speaker": _speaker,
    "who": _who,
    "stance": _stance,
    "add_modifier": _add_modifier,
    "changes": _changes,
    "by": _by,
    "only_when": _only_when,
    "terrain": _terrain,
}
