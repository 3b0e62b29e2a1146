"""The console of a unit that is asked to react, or to cover."""

from dataclasses import dataclass, replace

from app.locales.language import Message
from app.odds.choices import best_counter, best_cover, safest_answer
from app.rules.battle import Battle
from app.rules.blows import Blow, blows_of
from app.rules.commands import Answer, Counter, Cover, Decline, Evade, Shield
from app.rules.energy import payment
from app.rules.options import possible_answers
from app.rules.play import check
from app.rules.reactions import coverable
from app.rules.refusals import refusal_of
from app.rules.targeting import weapon_named
from app.rules.units import Unit
from app.table.commands import SetOrders
from app.table.table import CoverOrder, ReactionOrder, StandingOrders
from app.views.console.forecasts import MERCY_THRESHOLD, AnswerForecast, answer_forecasts, is_masked
from app.views.console.marks import Marks
from app.views.console.plan import Button, Plan
from app.views.refusals import why_not
from app.views.units import UnitViews

# What to offer first when there are no odds. A target's shield is no help to its coverer.
_WITHOUT_ODDS: tuple[str, ...] = "shield", "evade", "decline"
_COVERED_WITHOUT_ODDS = ("evade",)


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
    choices: list[AnswerChoice]  # with only one of the counters
    counters: list[AnswerChoice]
    chosen: AnswerChoice
    safest: str | None  # none when a masked unit keeps it from being known
    if_mercy_differed: AnswerForecast | None
    commit: Button

    @property
    def mercy_matters(self) -> bool:
        """Whether the chosen counter could destroy without mercy. True if the odds are unknown."""
        shown = next(each for each in self.choices if each.key == self.chosen.key)
        if shown.answer_forecast is None:
            return isinstance(shown.answer, Counter)
        counters = (
            each.riposte for each in (shown.answer_forecast, self.if_mercy_differed) if each
        )
        return any(each.fate.destroyed >= MERCY_THRESHOLD for each in counters if each)


def answer_panel(
    battle: Battle, unit: Unit, plan: Plan, units: UnitViews, orders: StandingOrders
) -> AnswerPanel:
    assert battle.attack
    every = [_choice(battle, answer, plan) for answer in possible_answers(battle, unit)]
    legal = {choice.key: choice for choice in every if not choice.why_not}
    if is_masked(battle, battle.attack):
        offers = _COVERED_WITHOUT_ODDS if unit.id in battle.attack.coverers else _WITHOUT_ODDS
        safest, cautious = None, next(key for key in offers if key in legal)
    else:
        safest = cautious = _key(safest_answer(battle, unit.id, weapon=orders.weapon))
    chosen = legal.get(plan.answer or cautious) or legal[cautious]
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
    standing = (_standing_order(chosen.answer),) if plan.always else ()
    return AnswerPanel(
        plan=plan,
        marks=Marks(selected=unit.id),
        blows=[blow for blow in blows_of(battle, battle.attack) if blow.target in targets],
        choices=[replace(choice, answer_forecast=by_answer.get(choice.answer)) for choice in shown],
        counters=counters,
        chosen=chosen,
        safest=safest,
        if_mercy_differed=other_way[0] if other_way else None,
        commit=Button(
            _label(chosen.answer, units),
            (*standing, chosen.answer),
            en=_en(battle, unit, chosen.answer),
        ),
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
    return AnswerChoice(_key(answer), answer, why_not(refusal_of(check, battle, answer)))


def _key(answer: Answer) -> str:
    match answer:
        case Counter():
            return repr((answer.do, answer.weapon, answer.target))
        case Cover():
            return repr((answer.do, answer.target, answer.shield))
        case _:
            return answer.do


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
        return [choice for choice in counters if choice.key == _key(best)]
    # One reason that rules out every weapon is given as it is; a mix of them is summed up.
    if all(choice.why_not == counters[0].why_not for choice in counters):
        return counters[:1]
    return [replace(counters[0], why_not=Message("No weapon has both the range and the EN."))]


def _standing_order(answer: Answer) -> SetOrders:
    if isinstance(answer, Cover | Decline):
        order = CoverOrder.ALWAYS if isinstance(answer, Cover) else CoverOrder.NEVER
        return SetOrders(answer.unit, cover=order)
    if isinstance(answer, Counter):
        return SetOrders(
            answer.unit, ReactionOrder.COUNTER, mercy=answer.mercy, weapon=answer.weapon
        )
    return SetOrders(answer.unit, reaction=ReactionOrder(answer.do))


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
