"""Buying, selling, fitting and taking back.

There is one writer, and each function checks within its own transaction, so funds that two
requests race for are spent once. A request whose `key` is in the ledger already does nothing.
"""

from collections.abc import Sequence
from dataclasses import replace

from sqlmodel import Session

from app.campaign.hangar import HangarMachine
from app.campaign.intermission.ledger import GROUP, LedgerEntry, Reason, negated, standing
from app.campaign.intermission.shop import Shop
from app.campaign.upgrades import Upgradable, Upgrade, steps_of, without_last
from app.locales.language import Message
from app.store import battles
from app.store.codes import new_id
from app.store.intermission.ledger import change_intermission, intermission_of, post
from app.store.intermission.settings import add_spare
from app.store.pilots import roster
from app.store.repositories import HANGAR, LEDGER
from app.store.repository import NoSuchRecord
from app.table.submissions import NotYours
from app.table.viewer import Viewer

_OFF = Message("The intermission is switched off.")
_CHANGED = Message("That offer has just changed, so nothing was bought or sold.")
_NO_PURSE = Message("Each pilot pays for their own machine, and nobody flies this one.")
_TOO_DEAR = Message("There are not enough funds: this costs %(price)s, and %(funds)s are left.")
_NO_SLOT = Message("Every slot is full. Take a part out first.")
_NO_SPARE = Message("That part is no longer spare.")
_HAS_IT = Message("This machine has that ability already.")
_TOO_LATE = Message("This cannot be taken back: a sortie, a later step or a sale has followed it.")
_PART_MOVED = Message("That part is in another machine now. Take it out first.")


class Declined(Exception):
    def __init__(self, message: Message) -> None:
        self.message = message


def shop_of(session: Session, campaign: str) -> Shop:
    return Shop(
        intermission_of(session, campaign),
        roster(session, campaign),
        LEDGER.all(session, campaign),
        next((row.created_at for row in battles.of_campaign(session, campaign)), None),
    )


def buy_step(
    session: Session,
    viewer: Viewer,
    key: str,
    machine: str,
    stat: Upgradable,
    step: int,
    price: int,
) -> None:
    """`step` and `price` are what the buyer was shown."""
    if LEDGER.find(session, viewer.campaign, key):
        return
    shop = _shop_for(session, viewer, machine)
    bought = steps_of(shop.roster.machines[machine].upgrades, stat)
    _require((step, price) == (bought + 1, shop.next_price(machine, stat)), _CHANGED)
    entry = LedgerEntry(Reason.UPGRADE, _bill(shop, machine, price), viewer.member, machine=machine)
    post(session, viewer.campaign, key, replace(entry, stat=stat, step=step))
    upgrade = Upgrade(stat, shop.intermission.prices.steps_for(stat).gain)
    HANGAR.change(
        session,
        viewer.campaign,
        machine,
        lambda now: replace(now, upgrades=(*now.upgrades, upgrade)),
    )


def buy_part(
    session: Session, viewer: Viewer, key: str, machine: str, part: str, price: int
) -> None:
    """It goes into a free slot, or else among the spare parts."""
    if LEDGER.find(session, viewer.campaign, key):
        return
    shop = _shop_for(session, viewer, machine)
    _require(shop.parts_on_sale.get(part) == price, _CHANGED)
    _require(not shop.has_ability(machine, part), _HAS_IT)
    entry = LedgerEntry(Reason.PART, _bill(shop, machine, price), viewer.member, machine=machine)
    post(session, viewer.campaign, key, replace(entry, part=part))
    if shop.free_slots(machine):
        _put_in(session, viewer.campaign, machine, part)
    else:
        add_spare(session, viewer.campaign, part)


def fit_part(session: Session, viewer: Viewer, machine: str, part: str) -> None:
    shop = _shop_for(session, viewer, machine)
    if part not in shop.roster.machines[machine].parts:
        _require(part in shop.intermission.spares, _NO_SPARE)
        _require(not shop.has_ability(machine, part), _HAS_IT)
        _require(shop.free_slots(machine) > 0, _NO_SLOT)
        _use_spare(session, viewer.campaign, part)
        _put_in(session, viewer.campaign, machine, part)


def remove_part(session: Session, viewer: Viewer, machine: str, part: str) -> None:
    if part in _shop_for(session, viewer, machine).roster.machines[machine].parts:
        _make_spare(session, viewer.campaign, machine, [part])


def sell(session: Session, viewer: Viewer, key: str, machine: str, price: int) -> None:
    """Its parts are kept as spares."""
    if LEDGER.find(session, viewer.campaign, key):
        return
    shop = _shop_for(session, viewer, machine)
    _require(shop.sale_price(machine) == price, _CHANGED)
    entry = LedgerEntry(Reason.SALE, {GROUP: price}, viewer.member, machine=machine)
    post(session, viewer.campaign, key, entry)
    _make_spare(session, viewer.campaign, machine, shop.roster.machines[machine].parts)
    HANGAR.delete(session, viewer.campaign, machine)


def take_back(session: Session, viewer: Viewer, key: str) -> None:
    """Undoes the purchase or sale that has this id in the ledger. Asking again does nothing."""
    campaign, shop = viewer.campaign, shop_of(session, viewer.campaign)
    entry = LEDGER.get(session, campaign, key).value
    if not shop.may_take_back(viewer, entry):
        raise NotYours
    if any(record.value.reverses == key for record in shop.ledger):
        return
    _require(shop.intermission.on, _OFF)
    _require(key in shop.returnable, _TOO_LATE)
    if entry.reason is Reason.SALE:
        for purse, amount in entry.amounts.items():
            _require_funds(shop, purse if shop.intermission.own_purses else GROUP, amount)
    if entry.part:
        _return_part(session, campaign, shop, entry.machine or "", entry.part)
    _reverse(session, campaign, key, replace(entry, member=viewer.member))


def unwind(session: Session, campaign: str, machine: str) -> None:
    """For a capture that is corrected away: undoes its sale and upgrades, and keeps its parts."""
    for record in reversed(standing(LEDGER.all(session, campaign))):
        if record.value.machine == machine and record.value.reason is not Reason.PART:
            HANGAR.restore(session, campaign, machine)
            _reverse(session, campaign, record.id, replace(record.value, member=None))
    if found := HANGAR.find(session, campaign, machine):
        _make_spare(session, campaign, machine, found.value.parts)


def _shop_for(session: Session, viewer: Viewer, machine: str) -> Shop:
    shop = shop_of(session, viewer.campaign)
    if machine not in shop.ours:
        raise NoSuchRecord
    if not shop.may_work_on(viewer, machine):
        raise NotYours
    _require(shop.intermission.on, _OFF)
    return shop


def _require(holds: bool, refusal: Message) -> None:
    if not holds:
        raise Declined(refusal)


def _require_funds(shop: Shop, purse: str, price: int) -> None:
    funds = shop.balances.get(purse, 0)
    _require(price <= max(0, funds), _TOO_DEAR.fill(price=price, funds=funds))


def _bill(shop: Shop, machine: str, price: int) -> dict[str, int]:
    purse = shop.purse_for(machine)
    if purse is None:
        raise Declined(_NO_PURSE)
    _require_funds(shop, purse, price)
    return {purse: -price}


def _reverse(session: Session, campaign: str, key: str, entry: LedgerEntry) -> None:
    def downgraded(now: HangarMachine) -> HangarMachine:
        upgrades = without_last(now.upgrades, entry.stat) if entry.stat else now.upgrades
        return replace(now, upgrades=upgrades).with_damage(now.damage)

    post(session, campaign, new_id(), replace(entry, amounts=negated(entry.amounts), reverses=key))
    if entry.machine and entry.reason is Reason.SALE:
        HANGAR.restore(session, campaign, entry.machine)
    elif entry.machine and entry.reason is Reason.UPGRADE:
        HANGAR.change(session, campaign, entry.machine, downgraded)


def _return_part(session: Session, campaign: str, shop: Shop, bought_for: str, part: str) -> None:
    """Takes the part from the machine that it was bought for, or else from the spares."""
    machine = shop.roster.machines.get(bought_for)
    if machine and part in machine.parts:
        _make_spare(session, campaign, bought_for, [part])
    else:
        _require(part in shop.intermission.spares, _PART_MOVED)
    _use_spare(session, campaign, part)


def _put_in(session: Session, campaign: str, machine: str, part: str) -> None:
    HANGAR.change(session, campaign, machine, lambda now: replace(now, parts=(*now.parts, part)))


def _make_spare(session: Session, campaign: str, machine: str, parts: Sequence[str]) -> None:
    def emptied(now: HangarMachine) -> HangarMachine:
        return replace(now, parts=tuple(each for each in now.parts if each not in parts))

    if parts:
        HANGAR.change(session, campaign, machine, emptied)
        change_intermission(
            session, campaign, lambda now: replace(now, spares=(*now.spares, *parts))
        )


def _use_spare(session: Session, campaign: str, part: str) -> None:
    spares = list(intermission_of(session, campaign).spares)
    spares.remove(part)
    change_intermission(session, campaign, lambda now: replace(now, spares=tuple(spares)))
