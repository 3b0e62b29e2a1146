"""A result's funds: the GM's fields for them, and the table that everyone reads."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from pydantic import Field

from app.campaign.intermission.ledger import GROUP
from app.campaign.intermission.settings import MOST_FUNDS
from app.campaign.results.funds import Item, Payments, Payout, PayTerms, net
from app.web.incoming.form_models import FormModel, Number, read_form_partly
from app.web.incoming.forms import TypedForm
from app.web.pilots.views import PilotCard


class _AmountField(FormModel):
    funds: Number | None = Field(None, ge=0, le=MOST_FUNDS)  # blank for the proposed amount


@dataclass(frozen=True, slots=True)
class PurseLines:
    id: str
    pilot: str | None  # its holder's name; None for the group's
    amounts: Mapping[Item, int]
    net: int
    edited: bool


def funds_fields(edits: Payments) -> dict[str, object]:
    return {
        f"funds-{item}-{purse}": amount
        for purse, amounts in edits.items()
        for item, amount in amounts.items()
    }


def read_funds_edits(form: TypedForm, terms: PayTerms | None) -> Payments:
    edits: dict[str, dict[Item, int]] = {}
    for purse in terms.purses if terms else ():
        for item in Item:
            amount = read_form_partly(form, _AmountField, suffix=f"-{item}-{purse}").funds
            if amount is not None:
                edits.setdefault(purse, {})[item] = amount
    return edits


def purse_lines(
    payout: Payout | None, edits: Payments, pilots: Iterable[PilotCard]
) -> list[PurseLines]:
    names = {GROUP: None} | {pilot.id: pilot.name for pilot in pilots}
    return [
        PurseLines(purse, names.get(purse, "?"), amounts, net(amounts), purse in edits)
        for purse, amounts in (payout.payments.items() if payout else ())
    ]
