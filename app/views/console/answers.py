"""The answers that a member plans for all of their units that one attack asks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from app.odds.choices import safest_answer
from app.rules.battle import Battle
from app.rules.commands import Answer, Counter, Cover, Decline
from app.rules.options import answers
from app.rules.play import allowed, carry_out
from app.rules.reactions import Question
from app.table.commands import SetOrders
from app.table.state import Prompt
from app.table.table import CoverOrder, ReactionOrder, StandingOrders, Table
from app.views.console.forecasts import is_masked
from app.views.console.plan import AnswerPlan

MOST_ANSWERED_TOGETHER = 12  # units; any more are asked afterwards

# What to offer first when there are no odds. A target's shield is no help to its coverer.
_WITHOUT_ODDS: tuple[str, ...] = "shield", "evade", "decline"
_COVERED_WITHOUT_ODDS = ("evade",)


@dataclass(frozen=True, slots=True)
class PlannedAnswer:
    prompt: Prompt
    answer: Answer
    always: bool
    battle: Battle  # that it was chosen for: a reaction allows for the cover planned with it
    safest: Answer | None  # none when a masked unit keeps it from being known
    needed: bool = True  # false if another answer takes its place, as with two covers for one unit


def planned_answers(
    battle: Battle, table: Table, prompts: Sequence[Prompt], plans: Sequence[AnswerPlan]
) -> list[PlannedAnswer]:
    """In the order in which they are sent. A unit with no plan gives its most cautious answer."""
    by_token = {plan.token: plan for plan in plans}

    def choose(question: Question, battle: Battle) -> list[PlannedAnswer]:
        asked = (prompt for prompt in prompts if prompt.question is question)
        return [
            _chosen(battle, each, table.orders_of(each.unit), by_token.get(each.token))
            for each in asked
        ]

    covers, covered = _in_turn(battle, choose(Question.COVER, battle))
    reactions, _ = _in_turn(covered, choose(Question.REACTION, covered))
    return covers + reactions


def commands_of(planned: Sequence[PlannedAnswer]) -> tuple[SetOrders | Answer, ...]:
    """Standing orders go first, since the last answer may roll the dice."""
    orders = (_standing_order(each.answer) for each in planned if each.always)
    return *orders, *(each.answer for each in planned if each.needed)


def key_of(answer: Answer) -> str:
    match answer:
        case Counter():
            return repr((answer.do, answer.weapon, answer.target))
        case Cover():
            return repr((answer.do, answer.target, answer.shield))
        case _:
            return answer.do


def _chosen(
    battle: Battle, prompt: Prompt, orders: StandingOrders, plan: AnswerPlan | None
) -> PlannedAnswer:
    assert battle.attack
    plan = plan or AnswerPlan(prompt.token, mercy=orders.mercy)
    legal = {key_of(each): each for each in answers(battle, battle.units[prompt.unit])}
    if is_masked(battle, battle.attack):
        offers = _COVERED_WITHOUT_ODDS if prompt.unit in battle.attack.coverers else _WITHOUT_ODDS
        safest, cautious = None, next(legal[key] for key in offers if key in legal)
    else:
        safest = cautious = safest_answer(battle, prompt.unit, weapon=orders.weapon)
    answer = legal.get(plan.answer or "", cautious)
    if isinstance(answer, Counter):
        answer = replace(answer, mercy=plan.mercy)
    return PlannedAnswer(prompt, answer, plan.always, battle, safest)


def _in_turn(battle: Battle, planned: list[PlannedAnswer]) -> tuple[list[PlannedAnswer], Battle]:
    """Gives each answer that is still legal after those before it."""
    checked = []
    for each in sorted(planned, key=lambda each: not isinstance(each.answer, Decline)):
        if needed := allowed(battle, each.answer):
            battle = carry_out(battle, each.answer).battle
        checked.append(replace(each, needed=needed))
    return checked, battle


def _standing_order(answer: Answer) -> SetOrders:
    if isinstance(answer, Cover | Decline):
        order = CoverOrder.ALWAYS if isinstance(answer, Cover) else CoverOrder.NEVER
        return SetOrders(answer.unit, cover=order)
    if isinstance(answer, Counter):
        return SetOrders(
            answer.unit, ReactionOrder.COUNTER, mercy=answer.mercy, weapon=answer.weapon
        )
    return SetOrders(answer.unit, reaction=ReactionOrder(answer.do))
