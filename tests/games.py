"""A battle played at a table in memory, with the history that an undo needs."""

from random import Random

from app.formats.battle_file import scenario_of
from app.locales.language import Language
from app.rules.dice import FairDice
from app.table.commands import COMMANDS, Undo
from app.table.queued_turns import queued_steps
from app.table.steps import first_step, table_for
from app.table.submissions import Submission, check_submission, submitted_steps
from app.table.undo import History, PastCommand
from app.table.viewer import Role, Viewer
from tests.battle_files import battle_file

GM = Viewer("gm", "campaign", Role.GM, Language.EN)
PLAYER = Viewer("player", "campaign", Role.PLAYER, Language.EN)


class Game(History):
    def __init__(self, state, events=()):
        self.states, self.steps, self.events = [state], [], list(events)

    @property
    def state(self):
        return self.states[-1]

    @property
    def battle(self):
        return self.state.battle

    def newest_first(self):
        for step in reversed(self.steps):
            to = step.command.to if isinstance(step.command, Undo) else None
            yield PastCommand(step.after.step, step.command.do, to)

    def state_at(self, step):
        return self.states[step - 1]

    def submit(self, commands, rng, by=GM):
        """`events` then holds the events of this submission."""
        submission = Submission(commands, "")
        check_submission(self.state, by, submission)
        steps = submitted_steps(self.state, by, submission, FairDice(rng), self)
        steps += queued_steps(steps[-1].after, FairDice(rng))
        self.steps += steps
        self.states += [step.after for step in steps]
        self.events = [event for step in steps for event in step.events]
        return self

    def send(self, *documents, by=GM):
        return self.submit([COMMANDS.read(each) for each in documents], Random(0), by)

    def do(self, do, **fields):
        return self.send({"do": do, **fields})

    def end_round(self):
        return self.do("set_turn", units=list(self.battle.units), finished=True)

    def told(self, kind, field=None):
        events = [event for event in self.events if event.kind == kind]
        return [getattr(event, field) for event in events] if field else events


def mission_file(picture, *, zones=None, objectives=(), triggers=(), rules=None, **specs):
    zones = {
        name: zone if "cells" in zone else {"cells": zone} for name, zone in (zones or {}).items()
    }
    mission = {"zones": zones, "objectives": list(objectives), "triggers": list(triggers)}
    return battle_file(picture, **specs) | mission | {"rules": rules or {}}


def mission(picture, **parts):
    """A game of a battle file that is drawn as in `battle_files.py`."""
    scenario = scenario_of(mission_file(picture, **parts))
    dice = FairDice(Random(0))
    first = first_step(scenario.battle, table_for(scenario), dice, scenario.starting_mission)
    return Game(first.after, first.events)


def trigger(when, *then, name="t", **more):
    return {"name": name, "when": when, "then": list(then) or [say(name)], **more}


def objective(winner, when, **more):
    return {"winner": winner, "text": f"{winner} wins", "when": when, **more}


def say(text):
    return {"do": "say", "text": text}


def gone(side):
    return {"side": side, "status": ["disabled", "destroyed", "retreated", "surrendered"]}
