"""Planning a turn before it comes. The console plans it as if it were due, and then queues it."""

from dataclasses import replace

from app.locales.language import Message
from app.rules.commands import TurnCommand
from app.rules.morale import AFTER_CONFUSION, confused
from app.rules.reactions import Question
from app.rules.units import FRESH_TURN
from app.table.driver import is_decided
from app.table.queueing import Queue
from app.table.state import Prompt
from app.table.visibility.state import VisibleState
from app.views.console.plan import Button, Plan
from app.views.console.turn import TurnPanel


def plannable(state: VisibleState) -> list[str]:
    """The member's units whose next turn can be planned. A decision that is open comes first."""
    table, battle = state.table, state.battle
    own = [unit for unit in battle.order if table.belongs_to(state.viewer, unit)]
    if any(prompt.unit in own for prompt in state.open_prompts):
        return []
    free = (unit for unit in own if unit not in table.flown and unit not in table.queued)
    units = [unit for unit in free if battle.units[unit].in_action]
    # A player's state has no mission, whose objectives may keep a battle with one side going.
    undecided = units and not (battle.over if state.has_objectives else is_decided(state))
    return units if undecided else []


def unit_to_plan(state: VisibleState, units: list[str], plan: Plan) -> str | None:
    """By post, a player who is waiting plans ahead unless they decline. Anyone else asks to."""
    if not units or plan.ahead is False or plan.standing_in:
        return None
    if plan.ahead and plan.unit in units and plan.token in (None, _prompt(state, plan.unit).token):
        return plan.unit
    if not state.table.by_post or state.viewer.is_gm:
        return None
    return plan.unit if plan.unit in units else units[0]


def at_next_turn(state: VisibleState, unit_id: str) -> VisibleState:
    """The board as it is now, with only this unit to act."""
    unit = state.battle.units[unit_id]
    turn = FRESH_TURN if _has_acted(state, unit_id) else unit.turn
    unit = replace(unit, turn=turn, mp=AFTER_CONFUSION if confused(unit.mp) else unit.mp)
    battle = replace(state.battle.with_units(unit), order=(unit_id,), attack=None, joint=None)
    return replace(state, battle=battle, prompts=(_prompt(state, unit_id),))


def kept_for_its_turn(state: VisibleState, plan: Plan) -> Plan:
    """A turn that comes while it is being planned ahead keeps that plan."""
    turns = (each for each in state.prompts if each.question is Question.TURN)
    for prompt in turns if plan.ahead else ():
        if plan.token == _placeholder_prompt(prompt.unit, prompt.round).token:
            return replace(plan, token=prompt.token)
    return plan


def queueing(panel: TurnPanel, unit: str, *, pursue: bool) -> TurnPanel:
    """Its buttons queue what they would have sent. A queued turn always ends, so nobody waits."""

    def queued(button: Button) -> Button:
        commands = tuple(each for each in button.commands if isinstance(each, TurnCommand))
        return replace(button, commands=(Queue(unit, commands, pursue),))

    commit, end = panel.commit, panel.secondary_button
    if commit and not (panel.attacking or panel.plan.dock or end.why_not):
        commit = end
    if commit:
        label = Message("Queue: %(turn)s", turn=commit.label)
        end = replace(end, label=label) if end == commit and not panel.attacking else end
        commit = queued(replace(commit, label=label))
    return replace(panel, commit=commit, secondary_button=queued(end))


def _has_acted(state: VisibleState, unit: str) -> bool:
    attack = state.battle.attack
    return state.battle.units[unit].turn.finished or bool(attack and unit in attack.attackers)


def _prompt(state: VisibleState, unit: str) -> Prompt:
    """The unit's real prompt if only an ally's attack holds it up, or else a placeholder."""
    held = (each for each in state.prompts if each.unit == unit)
    return next(held, None) or _placeholder_prompt(
        unit, state.battle.round + _has_acted(state, unit)
    )


def _placeholder_prompt(unit: str, round: int) -> Prompt:
    """A placeholder prompt. Its step is negative, so its token never matches a real prompt's."""
    return Prompt(unit, Question.TURN, round, opened=-round)
