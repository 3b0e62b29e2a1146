"""The answer that each standing order gives to an attack. None means that the owner is asked."""

from app.odds.choices import best_counter, best_cover, could_fall, safest_answer, saving_cover
from app.rules.battle import Battle
from app.rules.commands import Answer, Decline, Evade, Shield
from app.rules.options import answers
from app.table.state import GameState
from app.table.table import CoverOrder, ReactionOrder, StandingOrders
from app.table.tasks import units_to_protect


def ordered_cover(state: GameState, battle: Battle, unit: str, order: CoverOrder) -> Answer | None:
    """`battle` is as the unit's owner sees it."""
    match order:
        case CoverOrder.ALWAYS:
            return best_cover(battle, unit)
        case CoverOrder.TO_SAVE:
            vital = units_to_protect(state, battle, unit)
            return saving_cover(battle, unit, vital) or Decline(unit)
        case CoverOrder.NEVER:
            return Decline(unit)
        case _:
            return None


def ordered_reaction(battle: Battle, unit: str, orders: StandingOrders) -> Answer | None:
    """An order that cannot be obeyed gives the safest answer, so that it never holds play up."""
    legal = answers(battle, battle.units[unit])
    if len(legal) == 1:
        return legal[0]
    match orders.reaction:
        case ReactionOrder.ASK:
            return None
        case ReactionOrder.ASK_IN_DANGER if could_fall(battle, unit):
            return None
        case ReactionOrder.CAREFUL if could_fall(battle, unit):
            return safest(battle, unit, orders)
        case ReactionOrder.COUNTER | ReactionOrder.CAREFUL | ReactionOrder.ASK_IN_DANGER:
            counter = best_counter(battle, unit, weapon=orders.weapon, mercy=orders.mercy)
            return counter or safest(battle, unit, orders)
        case ReactionOrder.SHIELD if Shield(unit) in legal:
            return Shield(unit)
        case ReactionOrder.EVADE:
            return Evade(unit)
        case _:
            return safest(battle, unit, orders)


def safest(battle: Battle, unit: str, orders: StandingOrders) -> Answer:
    return safest_answer(battle, unit, weapon=orders.weapon, mercy=orders.mercy)
