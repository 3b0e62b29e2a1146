"""Asking the autopilot about battles drawn as text."""

from app.autopilot.tactics import ATTACK
from app.autopilot.turns import decide, units_to_play
from app.formats.stances import Stance, Tactic
from app.rules.ending import sides_in_action
from app.rules.play import play
from tests.boards import played


def plan(battle, unit, stance="attack", ward=None, also=""):
    """What it would do for the unit, with the units named in `also` on autopilot too."""
    tactic = Tactic(Stance(stance), ward)
    return decide(battle, unit, dict.fromkeys(also, ATTACK) | {unit: tactic})


def after_its_plan(battle, unit, *args, **kwargs):
    """The battle once the plan is carried out, short of an attack."""
    steps = plan(battle, unit, *args, **kwargs)
    return played(battle, *(each for each in steps if each.do != "attack"))


def played_out(battle, tactics, dice, rounds, cache=None, *, one_at_a_time=False):
    """Yield each battle and the command that is then played in it. A refusal is raised."""
    while len(sides_in_action(battle)) > 1 and battle.round <= rounds:
        plans = (decide(battle, unit, tactics, cache) for unit in units_to_play(battle, tactics))
        commands = next(filter(None, plans))
        for command in commands[:1] if one_at_a_time else commands:
            yield battle, command
            battle = play(battle, command, dice).battle
