"""What the GM, or an adventure pack, does to the intermission."""

from collections.abc import Mapping
from dataclasses import replace

from sqlmodel import Session

from app.campaign.intermission.ledger import GROUP, LedgerEntry, Reason, into_purses, negated, total
from app.campaign.intermission.settings import MOST_SPARES, Intermission, Prices
from app.locales.language import Message
from app.rules.feats import Feat
from app.store import feats
from app.store.codes import new_id
from app.store.intermission.ledger import balances, change_intermission, intermission_of, post
from app.store.limits import LimitReached
from app.store.repositories import INTERMISSION, LEDGER, PILOTS


def switch_on(session: Session, campaign: str, parts: Mapping[Feat, int]) -> None:
    """The first time, it gets the usual prices, and these parts go on sale at theirs."""
    if not INTERMISSION.all(session, campaign):
        feats.add_missing(session, campaign, parts)
        prices = Prices(parts={part.name: price for part, price in parts.items()})
        change_intermission(session, campaign, lambda _: Intermission(prices=prices))
    change_intermission(session, campaign, lambda now: replace(now, on=True))


def switch_off(session: Session, campaign: str) -> None:
    """Nothing is lost, and machines keep their upgrades and parts."""
    if intermission_of(session, campaign).on:
        change_intermission(session, campaign, lambda now: replace(now, on=False))


def set_prices(session: Session, campaign: str, prices: Prices, *, own_purses: bool) -> None:
    """Switching between one purse and one for each pilot pools or splits the funds."""
    changes_hands = intermission_of(session, campaign).own_purses != own_purses
    change_intermission(
        session, campaign, lambda now: replace(now, prices=prices, own_purses=own_purses)
    )
    if changes_hands and (held := balances(session, campaign)):
        pilots = {record.id: record.value for record in PILOTS.all(session, campaign)}
        moved = total([negated(held), into_purses(held, pilots, own_purses=own_purses)])
        LEDGER.add(session, campaign, new_id(), LedgerEntry(Reason.TRANSFER, moved))


def adjust(
    session: Session, campaign: str, key: str, amount: int, purse: str = GROUP, note: str = ""
) -> None:
    """Gives or takes funds, once for each `key`. The group's are shared if pilots have purses."""
    post(session, campaign, key, LedgerEntry(Reason.ADJUSTMENT, {purse: amount}, note=note))


def give_part(session: Session, campaign: str, key: str, part: str) -> None:
    """Adds one of the campaign's abilities to the spare parts, once for each `key`."""
    if LEDGER.find(session, campaign, key) is None:
        add_spare(session, campaign, part)
        post(session, campaign, key, LedgerEntry(Reason.GIFT, part=part))


def add_spare(session: Session, campaign: str, part: str) -> None:
    if len(intermission_of(session, campaign).spares) >= MOST_SPARES:
        raise LimitReached(Message("A campaign can keep %(most)s spare parts.", most=MOST_SPARES))
    change_intermission(session, campaign, lambda now: replace(now, spares=(*now.spares, part)))
