"""The result that is confirmed for a group with no GM."""

from sqlmodel import Session

from app.campaign.results.income import proposed_payments, terms_for
from app.campaign.results.result import Result, players_side
from app.campaign.story.without_gm import lenient, without_debt
from app.store.intermission.ledger import intermission_of
from app.store.pilots import roster
from app.store.story.progress import progress_of
from app.table.state import GameState


def lenient_result(session: Session, campaign: str, state: GameState, proposed: Result) -> Result:
    result = lenient(proposed)
    terms = terms_for(state, intermission_of(session, campaign), roster(session, campaign).pilots)
    return without_debt(result, proposed_payments(state, result, terms)) if terms else result


def spares_everyone(session: Session, campaign: str, battle: str, state: GameState) -> bool:
    """Whether the result that is about to be confirmed for this battle will capture nothing."""
    if not state.table.scenario or state.battle.winner == players_side(state):
        return False
    progress = progress_of(session, campaign)
    return progress.story.without_gm and progress.open_battle == battle
