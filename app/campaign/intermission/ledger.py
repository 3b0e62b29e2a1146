"""The ledger. Entries are only ever added, and a purse holds the sum of its amounts."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto

from app.campaign.pilots.pilot import CampaignPilot, Fate
from app.campaign.records import Record
from app.campaign.upgrades import Upgradable

GROUP = "group"  # the group's purse; any other is named by its pilot's id

Amounts = Mapping[str, int]  # by purse


class Reason(StrEnum):
    RESULT = auto()
    CORRECTION = auto()
    WITHDRAWAL = auto()
    UPGRADE = auto()
    PART = auto()
    SALE = auto()
    GIFT = auto()  # of a part
    ADJUSTMENT = auto()  # by the GM
    TRANSFER = auto()  # between the group's purse and the pilots'


@dataclass(frozen=True, slots=True)
class LedgerEntry:
    reason: Reason
    amounts: Amounts = field(default_factory=dict)
    member: str | None = None  # who made it
    battle: str | None = None
    machine: str | None = None
    stat: Upgradable | None = None
    step: int = 0  # counted from 1
    part: str | None = None
    note: str = ""
    reverses: str | None = None  # the id of the entry that this one takes back


def total(amounts: Iterable[Amounts]) -> dict[str, int]:
    """Leaves out each purse whose sum is 0."""
    sums: Counter[str] = Counter()
    for each in amounts:
        sums.update(each)
    return {purse: amount for purse, amount in sums.items() if amount}


def negated(amounts: Amounts) -> dict[str, int]:
    return {purse: -amount for purse, amount in amounts.items()}


def shared(amount: int, purses: Sequence[str]) -> dict[str, int]:
    """Splits the amount evenly, with no remainder. Splitting `-amount` reverses every share."""
    each, extra = divmod(abs(amount), len(purses))
    sign = -1 if amount < 0 else 1
    return {purse: sign * (each + (index < extra)) for index, purse in enumerate(purses)}


def shareholders(pilots: Mapping[str, CampaignPilot]) -> list[str]:
    """The players' living pilots. A player's second pilot counts only once it has flown."""
    living = {key: p for key, p in pilots.items() if p.owner and p.fate is not Fate.DEAD}
    first = {pilot.owner: key for key, pilot in reversed(living.items())}
    veterans = {pilot.owner for pilot in living.values() if pilot.record.sorties}
    return [
        key
        for key, pilot in living.items()
        if pilot.record.sorties or (pilot.owner not in veterans and first[pilot.owner] == key)
    ]


def into_purses(
    amounts: Amounts, pilots: Mapping[str, CampaignPilot], *, own_purses: bool
) -> dict[str, int]:
    """Maps amounts to today's purses, as the GM may have pooled or split the funds since."""
    if not own_purses:
        return total({GROUP: amount} for amount in amounts.values())
    holders = shareholders(pilots) or [GROUP]
    return total(
        shared(amount, holders) if purse == GROUP else {purse: amount}
        for purse, amount in amounts.items()
    )


def standing(ledger: Sequence[Record[LedgerEntry]]) -> list[Record[LedgerEntry]]:
    """The purchases and sales that have not been taken back."""
    taken_back = {record.value.reverses for record in ledger}
    return [
        record
        for record in ledger
        if record.value.reason in (Reason.UPGRADE, Reason.PART, Reason.SALE)
        and not (record.value.reverses or record.id in taken_back)
    ]
