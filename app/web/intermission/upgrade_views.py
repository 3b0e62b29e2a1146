"""What the upgrade screen shows of one machine."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from app.campaign.hangar import Standing
from app.campaign.intermission.ledger import Reason
from app.campaign.intermission.matchup import Matchup, Sparring
from app.campaign.intermission.shop import Shop
from app.campaign.upgrades import Upgradable, Upgrade, steps_of
from app.content.catalogue import DEFAULT_MACHINE, shipped_machines
from app.rules.feats import Feat
from app.rules.machines import Machine
from app.table.viewer import Viewer


@dataclass(frozen=True, slots=True)
class Offer:
    price: int
    affordable: bool
    figure: int
    matchup: Matchup


@dataclass(frozen=True, slots=True)
class StatRow:
    stat: Upgradable
    figure: int
    bought: int
    steps: int
    offer: Offer | None  # None once every step is bought
    returnable: str | None  # the ledger's id for its last step, if the viewer may take that back


@dataclass(frozen=True, slots=True)
class PartRow:
    feat: Feat
    spare: int
    price: int | None  # None if it is not on sale


def opponents_of(shop: Shop) -> dict[str, Machine]:
    """One of each model that the players have met, newest first, or else the rules' Zaku II.

    Only the hangar's open sheets are read, never a battle's, so no mask is ever lifted here.
    """
    met = {
        machine.sheet.name: (key, machine.sheet)
        for key, machine in shop.roster.machines.items()
        if machine.standing is Standing.MET
        or (machine.standing is Standing.OURS and machine.captured_in)
    }
    return dict(reversed(met.values())) or {DEFAULT_MACHINE: shipped_machines()[DEFAULT_MACHINE]}


def stat_rows(
    shop: Shop, viewer: Viewer, key: str, sparring: Sparring, now: Matchup
) -> Iterator[StatRow]:
    machine = shop.roster.machines[key]
    returnable = {
        entry.stat: entry_id
        for entry_id, entry in shop.returnable.items()
        if (entry.reason, entry.machine) == (Reason.UPGRADE, key)
        and shop.may_take_back(viewer, entry)
    }
    for stat in Upgradable:
        steps, bought = shop.intermission.prices.steps_for(stat), steps_of(machine.upgrades, stat)
        offer = None
        if (price := shop.next_price(key, stat)) is not None:
            after = replace(machine, upgrades=(*machine.upgrades, Upgrade(stat, steps.gain)))
            matchup = sparring.matchup(after.upgraded, like=now)
            offer = Offer(price, shop.can_pay(key, price), getattr(after.upgraded, stat), matchup)
        figure, pips = getattr(machine.upgraded, stat), max(bought, len(steps.prices))
        yield StatRow(stat, figure, bought, pips, offer, returnable.get(stat))


def part_rows(shop: Shop, key: str) -> list[PartRow]:
    """The parts that the machine lacks: first the spare ones, then those on sale."""
    spares = Counter(shop.intermission.spares)
    return [
        PartRow(shop.roster.feat(name), spares[name], shop.parts_on_sale.get(name))
        for name in dict.fromkeys((*spares, *shop.parts_on_sale))
        if not shop.has_ability(key, name)
    ]
