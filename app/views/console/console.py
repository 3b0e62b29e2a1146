"""Which decision a member's console shows, and how far its plan has come."""

from dataclasses import dataclass, replace

from app.locales.language import Message
from app.rules.battle import Battle
from app.rules.board import Cell, Square
from app.rules.reactions import Question
from app.table.moment import Moment
from app.table.prompts import Prompt
from app.table.viewer import Viewer
from app.views.console.answering import AnswerPanel, answer_panel
from app.views.console.marks import Marks, reach_of
from app.views.console.plan import Plan
from app.views.console.taps import Meaning, tap_on_a_turn
from app.views.console.turn import JointPanel, TurnPanel, joint_panel, turn_panel
from app.views.units import Cast, UnitView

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


def console_of(moment: Moment, viewer: Viewer, cast: Cast, plan: Plan) -> Console:
    prompt, plan = _focus(moment, viewer, plan)
    hint = None
    if plan.tap:
        plan, hint = _tapped(moment, cast, prompt, replace(plan, tap=None), plan.tap)
        prompt, plan = _focus(moment, viewer, plan)
    battle, sheet = moment.battle, cast.get(plan.look or "")
    panel = _panel(battle, viewer, cast, prompt, plan) if prompt else None
    if sheet:
        marks = reach_of(battle, battle.units.get(sheet.id) or battle.hidden[sheet.id])
    else:
        marks = panel.marks if panel else Marks()
    return Console(
        plan=panel.plan if panel else plan,
        marks=marks,
        unit=cast[prompt.unit] if prompt else None,
        question=prompt.question if prompt else None,
        panel=panel,
        held=prompt is not None and prompt not in moment.open_prompts,
        sheet=sheet,
        hint=hint,
    )


def _focus(moment: Moment, viewer: Viewer, plan: Plan) -> tuple[Prompt | None, Plan]:
    """The selected unit's decision if it can be made now, or else the member's own next one."""
    table = moment.table
    selected = [p for p in moment.prompts if p.unit == plan.unit and table.obeys(viewer, p.unit)]
    own = [p for p in moment.open_prompts if table.belongs_to(viewer, p.unit)]
    own.sort(key=lambda prompt: _has_joined(moment.battle, prompt.unit))
    # A unit that has only just joined a joint attack gives way to one that may join it too.
    just_joined = plan.joint and plan.unit is not None and _has_joined(moment.battle, plan.unit)
    open_and_selected = [p for p in selected if p in moment.open_prompts and not just_joined]
    prompt = next(iter(open_and_selected + own + selected), None)
    if prompt and prompt.token == plan.token:
        return prompt, replace(plan, unit=prompt.unit)
    fresh = Plan(look=plan.look, tap=plan.tap)
    return prompt, replace(fresh, unit=prompt.unit, token=prompt.token) if prompt else fresh


def _tapped(moment: Moment, cast: Cast, prompt: Prompt | None, plan: Plan, cell: Cell) -> Meaning:
    battle = _unheld(moment.battle)
    if prompt and prompt.question is Question.TURN and not _has_joined(battle, prompt.unit):
        meaning = tap_on_a_turn(battle, battle.units[prompt.unit], plan, cell)
        if meaning and not (meaning[1] and _unit_on(cast, cell)):
            return meaning
    unit = _unit_on(cast, cell)
    if unit is None or unit.id == plan.look:
        return replace(plan, look=None), None
    due = any(each.unit == unit.id for each in moment.open_prompts)
    if due and unit.mine and unit.id != plan.unit:
        return Plan(unit=unit.id), None
    return replace(plan, look=unit.id), None


def _panel(battle: Battle, viewer: Viewer, cast: Cast, prompt: Prompt, plan: Plan) -> Panel:
    unit = battle.units[prompt.unit]
    if prompt.question is not Question.TURN:
        return answer_panel(battle, unit, plan, cast)
    if _has_joined(battle, unit.id):
        return joint_panel(battle, unit, plan)
    return turn_panel(_unheld(battle), unit, plan, cast, viewer.language)


def _unheld(battle: Battle) -> Battle:
    return replace(battle, attack=None)


def _has_joined(battle: Battle, unit: str) -> bool:
    return battle.joint is not None and unit in battle.joint.attackers


def _unit_on(cast: Cast, cell: Cell) -> UnitView | None:
    for unit in cast.values():
        if unit.at and cell in Square(*unit.at, unit.machine.span).cells:
            return unit
    return None
