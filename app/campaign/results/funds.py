"""What a result pays and bills, as it is stored."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto

from app.campaign.intermission.ledger import total
from app.campaign.intermission.settings import Rates


class Item(StrEnum):
    OBJECTIVES = auto()
    KILLS = auto()
    CAPTURES = auto()
    REPAIRS = auto()  # a bill, so it is subtracted


Payments = Mapping[str, Mapping[Item, int]]  # by purse; no amount is negative


def net(items: Mapping[Item, int]) -> int:
    return sum(-amount if item is Item.REPAIRS else amount for item, amount in items.items())


@dataclass(frozen=True, slots=True)
class PayTerms:
    """Kept with a result, so that a correction is not paid at later prices."""

    rates: Rates
    purses: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Payout:
    terms: PayTerms
    payments: Payments

    @property
    def amounts(self) -> dict[str, int]:
        return total({purse: net(items)} for purse, items in self.payments.items())
