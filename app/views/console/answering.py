"""The console of a unit that is asked to react, or to cover."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from app.locales.language import Message
from app.odds.choices import best_counter, best_cover
from app.rules.battle import Battle, Coverer
from app.rules.blows import Blow, blows_of
from app.rules.commands import Answer, Counter, Cover, Decline, Evade, Shield
from app.rules.energy import payment
from app.rules.options import possible_answers
from app.rules.play import check
from app.rules.reactions import coverable
from app.rules.refusals import refusal_of
from app.rules.targeting import weapon_named
from app.rules.units import Unit
from app.table.state import Prompt
from app.table.table import StandingOrders, Table
from app.views.console.answers import PlannedAnswer, commands_of, key_of, planned_answers
from app.views.console.forecasts import MERCY_THRESHOLD, AnswerForecast, answer_forecasts
from app.views.console.marks import Marks
from app.views.console.plan import AnswerPlan, Button, Plan
from app.views.refusals import why_not
from app.views.units import UnitViews


@dataclass(frozen=True, slots=True)
class AnswerChoice:
    key: str
    answer: Answer
    why_not: Message | None
    answer_forecast: AnswerForecast | None = None

    @property
    def usable(self) -> bool:
        return self.why_not is None


@dataclass(frozen=True, slots=True)
class AnswerPanel:
    plan: Plan
    marks: Marks
    blows: list[Blow]
    coverer: Coverer | None
    choices: list[AnswerChoice]  # with only one of the counters
    counters: list[AnswerChoice]
    counters_left: int | None  # in this round, if a house rule limits them
    ammo: Mapping[str, int]  # what is left, by weapon
    chosen: AnswerChoice
    safest: str | None  # none when a masked unit keeps it from being known
    if_mercy_differed: AnswerForecast | None
    planned: list[PlannedAnswer]  # for this unit, and the member's others that are asked
    commit: Button

    @property
    def mercy_matters(self) -> bool:
        """Whether the chosen counter could destroy without mercy. True if the odds are unknown."""
        shown = next(each for each in self.choices if each.key == self.chosen.key)
        if shown.answer_forecast is None:
            return isinstance(shown.answer, Counter)
        counters = (
            each.counterattack for each in (shown.answer_forecast, self.if_mercy_differed) if each
        )
        return any(each.fate.destroyed >= MERCY_THRESHOLD for each in counters if each)


def answer_panel(
    battle: Battle, table: Table, prompts: list[Prompt], plan: Plan, units: UnitViews
) -> AnswerPanel:
    """Shows the prompt that the plan is for, and commits an answer to each of the prompts."""
    assert plan.token
    others = (each for each in plan.answers if each.token != plan.token)
    plans = *others, AnswerPlan(plan.token, plan.answer, plan.mercy, plan.always)
    planned = planned_answers(battle, table, prompts, plans)
    own = next(each for each in planned if each.prompt.token == plan.token)
    battle = own.battle
    assert battle.attack
    unit, orders = battle.units[own.prompt.unit], table.orders_of(own.prompt.unit)
    every = [_choice(battle, answer, plan) for answer in possible_answers(battle, unit)]
    chosen = next(choice for choice in every if choice.key == key_of(own.answer))
    counters = [choice for choice in every if isinstance(choice.answer, Counter)]
    shown = [*_one_counter(battle, unit, counters, chosen, orders), *every[len(counters) :]]
    targets = coverable(battle, unit) or [unit.id]
    most_at_risk = best_cover(battle, unit.id).target if len(targets) > 1 else targets[0]

    def target_of(answer: Answer) -> str:
        return answer.target if isinstance(answer, Cover) else most_at_risk

    asked = [(target_of(each.answer), each.answer) for each in shown if not each.why_not]
    by_answer = {
        answer_forecast.answer: answer_forecast
        for answer_forecast in answer_forecasts(battle, asked)
    }
    other_way = []
    if isinstance(chosen.answer, Counter):
        other_way = answer_forecasts(
            battle, [(unit.id, replace(chosen.answer, mercy=not plan.mercy))]
        )
    return AnswerPanel(
        plan=replace(plan, answers=plans),
        marks=Marks(selected=unit.id),
        blows=[blow for blow in blows_of(battle, battle.attack) if blow.target in targets],
        coverer=battle.attack.coverers.get(unit.id),
        choices=[replace(choice, answer_forecast=by_answer.get(choice.answer)) for choice in shown],
        counters=counters,
        counters_left=battle.rules.counters_left(unit),
        ammo=unit.ammo_by_weapon,
        chosen=chosen,
        safest=key_of(own.safest) if own.safest else None,
        if_mercy_differed=other_way[0] if other_way else None,
        planned=sorted(planned, key=lambda each: prompts.index(each.prompt)),
        commit=_commit(planned, unit, units),
    )


def _commit(planned: list[PlannedAnswer], unit: Unit, units: UnitViews) -> Button:
    if len(planned) > 1:
        words = Message("Confirm for %(count)s units", count=len(planned))
        return Button(words, commands_of(planned))
    answer = planned[0].answer
    return Button(
        _label(answer, units), commands_of(planned), en=_en(planned[0].battle, unit, answer)
    )


def _en(battle: Battle, unit: Unit, answer: Answer) -> tuple[int, int] | None:
    if not isinstance(answer, Counter):
        return None
    return unit.en, payment(
        battle.board, unit, weapon_named(unit, answer.weapon), counter=True
    ).after


def _choice(battle: Battle, answer: Answer, plan: Plan) -> AnswerChoice:
    if isinstance(answer, Counter):
        answer = replace(answer, mercy=plan.mercy)
    return AnswerChoice(key_of(answer), answer, why_not(refusal_of(check, battle, answer)))


def _one_counter(
    battle: Battle,
    unit: Unit,
    counters: list[AnswerChoice],
    chosen: AnswerChoice,
    orders: StandingOrders,
) -> list[AnswerChoice]:
    if isinstance(chosen.answer, Counter):
        return [chosen]
    if not counters:
        return []
    if best := best_counter(battle, unit.id, weapon=orders.weapon):
        return [choice for choice in counters if choice.key == key_of(best)]
    # One reason that rules out every weapon is given as it is; a mix of them is summed up.
    if all(choice.why_not == counters[0].why_not for choice in counters):
        return counters[:1]
    return [replace(counters[0], why_not=Message("No weapon is both in range and usable."))]


def _label(answer: Answer, units: UnitViews) -> Message:
    match answer:
        case Counter():
            return Message("Confirm: counter")
        case Shield():
            return Message("Confirm: shield")
        case Evade():
            return Message("Confirm: evade")
        case Cover(shield=True):
            return Message("Confirm: cover %(target)s and shield", target=units[answer.target].name)
        case Cover():
            return Message("Confirm: cover %(target)s", target=units[answer.target].name)
        case Decline():
            return Message("Confirm: do not cover")
