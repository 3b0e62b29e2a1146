"""A member's view as the JSON API gives it. docs/api.md describes every field."""

from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from app.rules.battle import Battle, OpenAttack
from app.rules.options import actions, answers, destinations
from app.rules.reactions import Question
from app.rules.units import Mode, Unit
from app.table.masks import VeiledUnit, seen_by
from app.table.moment import Moment
from app.table.prompts import Prompt
from app.table.viewer import Viewer
from app.views.api_sheets import listed_sheets
from app.views.battle_calls import calls_document
from app.views.feats_api import feats_view
from app.views.log import SeenStep
from app.views.reminders import open_reminders
from app.views.state import state_of

Json = dict[str, Any]


def battle_view(moment: Moment, viewer: Viewer) -> Json:
    battle, table = seen_by(moment, viewer).battle, moment.table
    state = state_of(moment.battle, with_hidden=viewer.is_gm)
    units = {key: battle.units.get(key) or battle.hidden[key] for key in state["units"]}
    machines, pilots = listed_sheets(units.values())
    return {
        **state,
        "step": moment.step,
        "you": {"id": viewer.member, "role": viewer.role},
        "map": battle.board.rows,
        "sides": list(dict.fromkeys(unit.side for unit in units.values())),
        "machines": machines.documents,
        "pilots": pilots.documents,
        "units": {
            key: {
                **state["units"][key],
                **_veil(unit),
                "side": unit.side,
                "machine": machines.places[key],
                "pilot": pilots.places[key],
                "owner": table.owners.get(key),
                "aboard": unit.aboard,
                "finished": unit.turn.finished,
                **feats_view(unit),
                "masked": key in table.masked,
                "wave": table.waves.get(key) if key in battle.hidden else None,
            }
            for key, unit in units.items()
        },
        "attack": _attack(battle.attack),
        "joint": _attack(battle.joint),
        "calls": calls_document(moment, viewer),
        "time_limit": table.time_limit,
        "paused": table.paused,
        "orders": {
            key: table.orders[key]
            for key in units
            if key in table.orders and table.obeys(viewer, key)
        },
        "reminders": open_reminders(moment) if viewer.is_gm else [],
        "prompts": [
            _prompt(battle, prompt)
            for prompt in moment.open_prompts
            if table.obeys(viewer, prompt.unit) and (viewer.is_gm or not table.paused)
        ],
    }


def log_view(steps: Iterable[SeenStep]) -> list[Json]:
    return [
        {"step": step.number, "time": step.time, "undone": step.undone, **_fields(event)}
        for step in steps
        for event in step.events
    ]


def _veil(unit: Unit) -> Json:
    if not isinstance(unit, VeiledUnit):
        return {}
    return {"hp": None, "en": None, "mp": None, "repair": unit.repair}


def _prompt(battle: Battle, prompt: Prompt) -> Json:
    unit = battle.units[prompt.unit]
    turn = prompt.question is Question.TURN
    moves = {mode: sorted(destinations(battle, unit, mode)) for mode in Mode if turn}
    options = actions(battle, unit) if turn else answers(battle, unit)
    return {
        "unit": unit.id,
        "for": prompt.question,
        "token": prompt.token,
        "moves": {mode: cells for mode, cells in moves.items() if cells},
        "options": [
            {name: value for name, value in _fields(option).items() if value is not None}
            for option in options
        ],
    }


def _attack(attack: OpenAttack | None) -> Json | None:
    if attack is None:
        return None
    return {
        "strikes": attack.strikes,
        "targets": attack.targets,
        "reactions": attack.reactions,
        "coverers": attack.coverers,
    }


def _fields(value: Any) -> Json:  # noqa: ANN401
    return {field.name: getattr(value, field.name) for field in fields(value)}
