"""Builds a member's console: picks the decision to show, and applies a tap to its plan."""

from dataclasses import dataclass, replace

from app.locales.language import Message
from app.rules.battle import Battle
from app.rules.board import Cell, Square
from app.rules.reactions import Question
from app.rules.refusals import Reason
from app.table.state import GameState, Prompt
from app.table.viewer import Viewer
from app.table.visibility.state import VisibleState
from app.views.console.ahead import (
    at_next_turn,
    kept_for_its_turn,
    plannable,
    queueing,
    unit_to_plan,
)
from app.views.console.answering import AnswerPanel, answer_panel
from app.views.console.answers import MOST_ANSWERED_TOGETHER
from app.views.console.loadout import Loadout, loadout_of
from app.views.console.marks import Marks, reach_of
from app.views.console.plan import AnswerPlan, Plan
from app.views.console.queued import QueuedView, queued_marks, queued_views
from app.views.console.taps import TapResult, suggested, tap_on_a_turn
from app.views.console.turn import JointPanel, TurnPanel, joint_panel, turn_panel
from app.views.refusals import WORDING, why_refused
from app.views.units import UnitView, UnitViews

Panel = TurnPanel | JointPanel | AnswerPanel


@dataclass(frozen=True, slots=True)
class Console:
    plan: Plan
    marks: Marks
    unit: UnitView | None
    question: Question | None
    panel: Panel | None
    held: bool  # the turn can be planned, but an ally's attack must be settled first
    sheet: UnitView | None
    hint: Message | None
    loadout: Loadout | None = None  # of the unit whose sheet is open
    plannable: tuple[str, ...] = ()  # the units whose next turn it offers to plan ahead
    queued: tuple[QueuedView, ...] = ()
    not_played: Message | None = None  # why the unit's queued turn was not

    @property
    def tokens(self) -> str | None:
        """Of the prompts that the gold button answers."""
        if isinstance(self.panel, AnswerPanel):
            return " ".join(each.prompt.token for each in self.panel.planned)
        return self.plan.token


IDLE = Console(Plan(), Marks(), None, None, None, held=False, sheet=None, hint=None)


def needs_no_odds(state: GameState, plan: Plan) -> bool:
    """Whether the console is sure to be quick: no attack is open, and none is being planned."""
    aiming = plan.targets or plan.tap or plan.suggest or plan.interrupted
    return not (aiming or state.battle.attack or state.battle.joint)


def fresh_plan(state: VisibleState) -> Plan:
    """An empty plan for the member's newest decision, so a unit that has moved stays on show.

    It has no unit if they have nothing to decide.
    """
    table = state.table
    own = (each for each in state.open_prompts if table.belongs_to(state.viewer, each.unit))
    due = [each for each in own if not table.autopilot_plays(each.unit)]
    due.sort(key=lambda each: (_has_joined(state.battle, each.unit), -each.opened))
    return Plan(unit=due[0].unit) if due else Plan()


def console_of(state: VisibleState, units: UnitViews, plan: Plan) -> Console:
    viewer = state.viewer
    not_automated = (each for each in state.prompts if not state.table.autopilot_plays(each.unit))
    state = replace(state, prompts=tuple(not_automated))
    units_ahead, declined = plannable(state), plan.ahead is False
    if ahead := unit_to_plan(state, units_ahead, plan):
        state = at_next_turn(state, ahead)
    elif (plan.ahead and plan.unit in state.table.queued) or (units_ahead and declined):
        plan = Plan(look=plan.look, tap=plan.tap)  # Or a turn that is held up would stay on show.
    prompt, plan = _current_prompt(state, viewer, kept_for_its_turn(state, plan))
    hint = None
    if plan.tap:
        cell, plan = plan.tap, replace(plan, tap=None, confirming_end=False)
        plan, hint = _apply_tap(state, units, prompt, plan, cell)
        prompt, plan = _current_prompt(state, viewer, plan)
    if plan.suggest and prompt and prompt.question is Question.TURN:
        plan, hint = suggested(_without_attack(state.battle), state, prompt.unit, plan)
    battle, sheet = state.battle, units.get(plan.look or "")
    if ahead:
        pursue = state.table.by_post if plan.pursue is None else plan.pursue
        plan = replace(plan, ahead=True, pursue=pursue)
    else:
        plan = replace(plan, ahead=False if declined and not prompt else None)
    panel = _panel(state, viewer, units, prompt, plan) if prompt else None
    if ahead and isinstance(panel, TurnPanel):
        panel = queueing(panel, ahead, pursue=bool(plan.pursue))
    marks, loadout = panel.marks if panel else queued_marks(state), None
    refused = state.refused_turns.get(prompt.unit) if prompt else None
    if sheet:
        shown = battle.units.get(sheet.id) or battle.hidden[sheet.id]
        marks, loadout = reach_of(battle, shown), loadout_of(battle.board, shown)
    return Console(
        plan=panel.plan if panel else plan,
        marks=marks,
        unit=units[prompt.unit] if prompt else None,
        question=prompt.question if prompt else None,
        panel=panel,
        held=prompt is not None and prompt not in state.open_prompts,
        sheet=sheet,
        hint=hint,
        loadout=loadout,
        plannable=tuple(units_ahead) if ahead or sheet or state.table.by_post else (),
        queued=queued_views(state, units),
        not_played=why_refused(refused) if refused else None,
    )


def _current_prompt(state: GameState, viewer: Viewer, plan: Plan) -> tuple[Prompt | None, Plan]:
    """The decision to show, and the plan for it: the same, an interrupted or a fresh one."""
    selected = _selected(state, viewer, plan)
    interrupted = _selected(state, viewer, plan.interrupted) if plan.interrupted else []
    own = [each for each in state.open_prompts if state.table.belongs_to(viewer, each.unit)]
    own.sort(key=lambda each: _has_joined(state.battle, each.unit))
    # A unit that has only just joined a joint attack gives way to one that may join it too.
    just_joined = plan.joint and plan.unit is not None and _has_joined(state.battle, plan.unit)
    resumable = [each for each in selected + interrupted if each in state.open_prompts]
    prompt = next(iter(([] if just_joined else resumable) + own + selected + interrupted), None)
    if prompt is None:
        return None, Plan(look=plan.look, tap=plan.tap)
    if prompt.token == plan.token:
        return prompt, replace(plan, unit=prompt.unit)
    if plan.interrupted and prompt.token == plan.interrupted.token:
        return prompt, replace(plan.interrupted, unit=prompt.unit, look=plan.look, tap=plan.tap)
    on_hold = any(each.token == plan.token for each in selected if each not in state.open_prompts)
    tokens = {each.token for each in state.open_prompts}
    answers = {each.token: each for each in plan.answers if each.token in tokens}
    mercy = prompt.question is Question.REACTION and state.table.orders_of(prompt.unit).mercy
    earlier = answers.get(prompt.token, AnswerPlan(prompt.token, mercy=mercy))
    kept = plan.interrupted if interrupted else None
    return prompt, Plan(
        unit=prompt.unit,
        token=prompt.token,
        standing_in=not state.table.belongs_to(viewer, prompt.unit),
        interrupted=replace(plan, interrupted=None) if on_hold else kept,
        # On a phone an open sheet would hide the new question. A GM may be editing one.
        look=plan.look if viewer.is_gm else None,
        tap=plan.tap,
        answer=earlier.answer,
        mercy=earlier.mercy,
        always=earlier.always,
        answers=tuple(answers.values()),
    )


def _selected(state: GameState, viewer: Viewer, plan: Plan) -> list[Prompt]:
    may_decide = state.table.may_command if plan.standing_in else state.table.belongs_to
    prompts = (each for each in state.prompts if each.unit == plan.unit)
    return [each for each in prompts if may_decide(viewer, each.unit)]


def _apply_tap(
    state: GameState, units: UnitViews, prompt: Prompt | None, plan: Plan, cell: Cell
) -> TapResult:
    battle, unit = _without_attack(state.battle), _unit_on(units, cell)
    if prompt and prompt.question is Question.TURN:
        if not _has_joined(battle, prompt.unit):
            result = tap_on_a_turn(battle, battle.units[prompt.unit], plan, cell)
            # The rules treat a hidden unit's cell as empty, but the GM may want its sheet.
            if result and not (result[1] and unit and unit.hidden):
                return result
        elif unit is None and plan.look is None:
            return plan, WORDING[Reason.ALREADY_JOINED]
    if unit is None or unit.id == plan.look:
        return replace(plan, look=None), None
    due = any(each.unit == unit.id for each in state.open_prompts)
    if due and unit.mine and unit.id != plan.unit:
        return Plan(unit=unit.id, answers=plan.answers), None
    return replace(plan, look=unit.id), None


def _panel(state: GameState, viewer: Viewer, units: UnitViews, prompt: Prompt, plan: Plan) -> Panel:
    battle = state.battle
    unit = battle.units[prompt.unit]
    if prompt.question is not Question.TURN:
        return answer_panel(battle, state.table, _asked_with(state, viewer, prompt), plan, units)
    if _has_joined(battle, unit.id):
        return joint_panel(battle, unit, plan)
    return turn_panel(_without_attack(battle), unit, plan, units, viewer.language)


def _asked_with(state: GameState, viewer: Viewer, prompt: Prompt) -> list[Prompt]:
    """The prompts that one confirmation answers: the member's own, or one that the GM took over."""
    own = [each for each in state.open_prompts if state.table.belongs_to(viewer, each.unit)]
    together = own[:MOST_ANSWERED_TOGETHER]
    return together if prompt in together else [prompt]


def _without_attack(battle: Battle) -> Battle:
    return replace(battle, attack=None)


def _has_joined(battle: Battle, unit: str) -> bool:
    return battle.joint is not None and unit in battle.joint.attackers


def _unit_on(units: UnitViews, cell: Cell) -> UnitView | None:
    for unit in units.values():
        if unit.at and cell in Square(*unit.at, unit.machine.span).cells:
            return unit
    return None
