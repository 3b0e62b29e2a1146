"""One edit to a mission, in a scenario or in a battle.

Its address is the place in a battle file and then what to change there, joined with dots:
`triggers.2.when.round`, `triggers.2.then.0.remove`, `zones.add`. A zone is counted like the others.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from app.campaign.scenarios.missions import clauses
from app.campaign.scenarios.missions.additions import with_objective, with_trigger, with_zone
from app.campaign.scenarios.missions.clauses import NOT_UNDERSTOOD, Choices
from app.campaign.scenarios.missions.references import document_of, dropping, renamed, with_effects
from app.campaign.scenarios.missions.wording import text_fields, text_for_round
from app.formats.documents import Document, Name, validate
from app.formats.drafts import UNCHOSEN, read_draft_effect
from app.formats.mission import Mission, Objective, Trigger
from app.formats.problems import Problem, quoted
from app.locales.language import Language, Message
from app.rules.board import Board

_NAME = TypeAdapter(Name)
_SENTENCES: dict[str, TypeAdapter[Any]] = {
    "objectives": TypeAdapter(Objective),
    "triggers": TypeAdapter(Trigger),
}
_ZONE = Message("Zone")
_BRANCHES = ("when", "then", "all", "any", "not", "modifiers")


class Edited(NamedTuple):
    mission: Mission
    opened: str | None = None  # the address of what to show open, if that has changed


def edited(mission: Mission, address: str, values: Sequence[str], choices: Choices) -> Edited:
    """Raises a `Problem` if the result could not be read, though it may well be unfinished."""
    part, *place = address.split(".")
    if part not in ("objectives", "triggers", "zones") or not place:
        raise Problem(NOT_UNDERSTOOD)
    if place == ["add"]:
        return _added(mission, part, choices)
    entries = list(getattr(mission, part))
    index, value = _index(entries, place[0]), values[-1].strip() if values else ""
    if part == "zones":
        return _zone_edited(mission, entries[index], place[1:], value, choices.board)
    if place[1:] == ["remove"]:
        gone = entries.pop(index)
        mission = _with_entries(mission, part, entries)
        names = [gone.name] if part == "triggers" else []
        return Edited(renamed(mission, "trigger", dropping(names)), "")
    if place[1:] == ["up"]:
        raised = _with_entries(mission, part, _raised(entries, index))
        return Edited(raised, f"{part}.{index - 1}")
    if part == "triggers" and place[1:] == ["name"]:
        return Edited(_trigger_renamed(mission, index, validate(_NAME, value), choices))
    return Edited(_sentence_edited(mission, part, index, place[1:], values, choices))


def fitted(mission: Mission, board: Board) -> Mission:
    """For a smaller map: zones lose the cells that are gone, and places move to its edge."""

    def fitted_effect(effect: Document) -> Document:
        match effect:
            case {"at": [int(x), int(y)]}:
                return effect | {"at": [min(x, board.width - 1), min(y, board.height - 1)]}
            case {"cells": list(cells)}:
                return effect | {"cells": [cell for cell in cells if _is_on(board, cell)]}
        return effect

    zones = {
        key: replace(zone, cells=tuple(cell for cell in zone.cells if cell in board))
        for key, zone in mission.zones.items()
    }
    return with_effects(replace(mission, zones=zones), fitted_effect)


def _is_on(board: Board, cell: object) -> bool:
    match cell:
        case [int(x), int(y)]:
            return (x, y) in board
    return False


def _added(mission: Mission, part: str, choices: Choices) -> Edited:
    """An objective goes first, since the last ones are usually "destroy all"."""
    if part == "objectives":
        when = {"units": [], "status": ["disabled", "destroyed"]}
        fields = {"winner": choices.sides[0], "when": when}
        fields |= text_fields(Message("Defeat the target"))
        return Edited(with_objective(mission, 0, fields), "objectives.0")
    if part == "triggers":
        name = Message("Trigger").say(choices.language)
        fields = {"when": clauses.new_condition(choices), "then": []}
        after = with_trigger(mission, name, fields, choices.fired)
        return Edited(after, f"triggers.{len(mission.triggers)}")
    return Edited(with_zone(mission, _ZONE)[0], f"zones.{len(mission.zones)}")


def _zone_edited(mission: Mission, key: str, place: list[str], value: str, board: Board) -> Edited:
    zones, zone = dict(mission.zones), mission.zones[key]
    match place:
        case ["remove"]:
            del zones[key]
            return Edited(renamed(replace(mission, zones=zones), "zone", dropping([key])), "")
        case ["name"]:
            zones[key] = replace(zone, labels=dict.fromkeys(Language, validate(_NAME, value)))
        case ["cells"]:
            zones[key] = replace(zone, cells=tuple(clauses.stroked(zone.cells, value, board)))
        case ["secret"]:
            zones[key] = replace(zone, secret=value == "on")
        case _:
            raise Problem(NOT_UNDERSTOOD)
    return Edited(replace(mission, zones=zones))


def _trigger_renamed(mission: Mission, index: int, name: str, choices: Choices) -> Mission:
    """The new name is for every language, so the labels go."""
    triggers = list(mission.triggers)
    trigger = triggers.pop(index)
    old = trigger.name
    if name == trigger.name_in(choices.language):
        return mission
    if name != old and old in choices.fired:
        raise Problem(Message("it has fired, and under another name it would fire again"))
    taken = {text for each in triggers for text in (each.name, each.name_in(choices.language))}
    if name != old and name in (*choices.fired, *taken):
        raise Problem(Message("another trigger is also named %(name)s", name=quoted(name)))
    triggers.insert(index, trigger.model_copy(update={"name": name, "labels": {}}))
    mission = _with_entries(mission, "triggers", triggers)
    return renamed(mission, "trigger", lambda names: [name if n == old else n for n in names])


def _sentence_edited(
    mission: Mission,
    part: str,
    index: int,
    place: list[str],
    values: Sequence[str],
    choices: Choices,
) -> Mission:
    entries = list(getattr(mission, part))
    document = document_of(entries[index])
    *path, key = place or [""]
    node, value = _found(document, path), values[-1] if values else ""
    if key in ("remove", "up"):
        _rearrange(document, path, key)
    elif (path, key) == (["then"], "add"):
        node.append(clauses.new_effect(value, choices))
    elif not isinstance(node, dict):
        raise Problem(NOT_UNDERSTOOD)
    else:
        old_round = node.get("round", 0)
        clauses.change(node, key, values, choices)
        if key == "round" and part == "objectives" and "round" in node:
            document |= text_for_round(document["text"], old_round, node["round"])
        mission = _with_zone_chosen(mission, node, key, value)
    entries[index] = validate(_SENTENCES[part], document)
    if len(path) > 1 and path[0] == "then" and (len(path), key) not in ((2, "remove"), (2, "up")):
        read_draft_effect(entries[index].then[int(path[1])], choices.sheets)
    return _with_entries(mission, part, entries)


def _with_zone_chosen(mission: Mission, node: Document, key: str, value: str) -> Mission:
    """A test that is changed to `in` gets the newest zone. An empty choice creates a zone."""
    if (key, value) == ("who", "zone:"):
        mission, zone = with_zone(mission, _ZONE)
        node.update(zones=[zone])
        node.pop("units", None)
    elif (key, value) == ("in", "") or (node.get("in") == UNCHOSEN and not mission.zones):
        mission, node["in"] = with_zone(mission, _ZONE)
    elif key == "test" and "in" in node:
        node["in"] = list(mission.zones)[-1]
    return mission


def _rearrange(document: Document, path: list[str], how: str) -> None:
    """Removes a list item, or moves it up. A group of one is replaced by its condition."""
    items = _found(document, path[:-1])
    if not (path and isinstance(items, list)):
        raise Problem(NOT_UNDERSTOOD)
    index = _index(items, path[-1])
    items[:] = _raised(items, index) if how == "up" else items[:index] + items[index + 1 :]
    if path[0] == "when" and path[-2] in ("all", "any") and len(items) == 1:
        group = _found(document, path[:-2])
        group.clear()
        group.update(items[0])


def _found(document: Document, path: list[str]) -> Any:  # noqa: ANN401
    """Only conditions, effects and modifiers have addresses."""
    node: Any = document
    for key in path:
        if isinstance(node, list):
            node = node[_index(node, key)]
        elif isinstance(node, dict) and key in node and key in _BRANCHES:
            node = node[key]
        else:
            raise Problem(NOT_UNDERSTOOD)
    return node


def _index(items: Sequence[object], written: str) -> int:
    if written not in map(str, range(len(items))):
        raise Problem(Message("This is no longer in the mission."))
    return int(written)


def _raised(items: list[Any], index: int) -> list[Any]:
    if index == 0:
        raise Problem(NOT_UNDERSTOOD)
    return [*items[: index - 1], items[index], items[index - 1], *items[index + 1 :]]


def _with_entries(mission: Mission, part: str, entries: list[Any]) -> Mission:
    if part == "objectives":
        return replace(mission, objectives=tuple(entries))
    return replace(mission, triggers=tuple(entries))
