"""A player buys two upgrades and a part, and takes them back, over and over."""

from collections import Counter
from typing import NamedTuple

from app.campaign.intermission.ledger import GROUP
from app.campaign.upgrades import Upgradable
from app.store.codes import id_for
from tests.drivers.intermissions import Squad
from tests.drivers.kills.counts import Count
from tests.drivers.kills.writers import Writer

_FUNDS = 5000


class _Goods(NamedTuple):
    price: int
    step: int = 0  # of attack
    part: str | None = None


_GOODS = _Goods(1000, step=1), _Goods(1500, step=2), _Goods(1500, part="booster_pack")
_CYCLE = 2 * len(_GOODS)


def _purchase_of(number):
    """The request that bought what this one is about: itself, unless it takes something back."""
    place = number % _CYCLE
    return number - place + min(place, _CYCLE - 1 - place)


def _goods_of(number):
    return _GOODS[_purchase_of(number) % _CYCLE]


class Buyer(Writer):
    def __init__(self, campaign):
        super().__init__(campaign)
        self.squad = Squad(campaign)
        self.machine = self.squad.meis
        assert self.squad.gm.give(_FUNDS).is_redirect

    def send(self, number):
        goods, buyer, once = _goods_of(number), self._buyer(number), str(number)
        if _purchase_of(number) != number:
            answer = buyer.take_back(self._entry_id(number))
        elif goods.part:
            answer = buyer.buy_part(self.machine, goods.part, goods.price, once=once)
        else:
            answer = buyer.upgrade(self.machine, "attack", goods.step, goods.price, once=once)
        assert answer.is_redirect, f"shop request {number} was answered {answer.status_code}"

    def stored(self):
        """The ledger after the GM's gift, and then all that must agree with it."""
        shop = self.squad.gm.shop
        entries = [(each.value.reverses or each.id, each.value.amounts) for each in shop.ledger[1:]]
        machine, spares = shop.roster.machines[self.machine], shop.intermission.spares
        return [*entries, (shop.balances, len(machine.upgrades), machine.parts, spares)]

    def expected(self, requests):
        entries = []
        for number in range(requests):
            sign = -1 if _purchase_of(number) == number else 1
            entries.append((self._entry_id(number), {GROUP: sign * _goods_of(number).price}))
        owned = _GOODS[: min(requests % _CYCLE, -requests % _CYCLE)]
        funds = {GROUP: _FUNDS - sum(goods.price for goods in owned)}
        parts = tuple(goods.part for goods in owned if goods.part)
        return [*entries, (funds, len(owned) - len(parts), parts, ())]

    def counts(self):
        bought = sum(_purchase_of(number) == number for number in range(self.acknowledged))
        return Counter({Count.PURCHASES: bought, Count.RETURNS: self.acknowledged - bought})

    def _buyer(self, number):
        """Mei and the GM take turns, since one member may make only so many entries."""
        return self.squad.gm if number // _CYCLE % 2 else self.squad.mei

    def _entry_id(self, number):
        """The purchase's id in the ledger, which the server derives from the form."""
        goods, member = _goods_of(number), self._buyer(number).member.id or id_for(self.campaign.id)
        what = [goods.part] if goods.part else [Upgradable.ATTACK, str(goods.step)]
        return id_for(member, str(_purchase_of(number)), self.machine, *what)
