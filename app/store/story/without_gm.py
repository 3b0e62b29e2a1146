"""The result that is confirmed for a group with no GM."""

from sqlmodel import Session

from app.campaign.results.income import proposed_payments, terms_for
from app.campaign.results.result import Result
from app.campaign.story.without_gm import lenient, without_debt
from app.store.intermission.ledger import intermission_of
from app.store.pilots import roster
from app.table.state import GameState


def lenient_result(session: Session, campaign: str, state: GameState, proposed: Result) -> Result:
    result = lenient(proposed)
    terms = terms_for(state, intermission_of(session, campaign), roster(session, campaign).pilots)
    return without_debt(result, proposed_payments(state, result, terms)) if terms else result
