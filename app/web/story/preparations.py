"""What a player could still do for their pilot before the next episode."""

from dataclasses import dataclass

from sqlmodel import Session

from app.campaign.intermission.shop import Shop
from app.campaign.pilots.pilot import CampaignPilot, Fate
from app.campaign.story.story import Story
from app.campaign.upgrades import Upgradable
from app.formats.scenario import Scenario
from app.rules.machines import Machine
from app.store.intermission.shop import shop_of
from app.table.viewer import Viewer


@dataclass(frozen=True, slots=True)
class NewMachine:
    id: str
    sheet: Machine
    intended: bool  # The next episode has this pilot in this model.


@dataclass(frozen=True, slots=True)
class Preparations:
    machine: str | None
    new_machines: list[NewMachine]  # the story's latest, unless the pilot is in one
    funds: int | None  # None unless they pay for a step of the pilot's machine
    spare_parts: int  # that the machine has a slot for
    upgraded: bool  # since the last sortie


def preparations_of(
    session: Session, viewer: Viewer, story: Story, coming: Scenario | None
) -> Preparations | None:
    """None for a member who has no pilot. `coming` is None while the episode is secret."""
    shop = shop_of(session, viewer.campaign)
    for pilot in shop.roster.pilots.values():
        if pilot.owner == viewer.member and pilot.fate is not Fate.DEAD:
            machine = pilot.machine if shop.intermission.on and pilot.machine in shop.ours else None
            return Preparations(
                machine=machine,
                new_machines=_new_machines(shop, story, pilot, coming),
                funds=_funds_to_spend(shop, machine) if machine else None,
                spare_parts=_spares_to_fit(shop, machine) if machine else 0,
                upgraded=any(each.machine == machine for each in shop.returnable.values()),
            )
    return None


def _new_machines(
    shop: Shop, story: Story, pilot: CampaignPilot, coming: Scenario | None
) -> list[NewMachine]:
    won = filter(None, map(story.episode, reversed(story.rewarded)))
    latest = next((each.rewards.machines for each in won if each.rewards.machines), ())
    models = {story.machines[key].name for key in latest}
    sheets = {key: shop.roster.machines[key].sheet for key in shop.ours}
    earned = {key: sheet for key, sheet in sheets.items() if sheet.name in models}
    if pilot.machine in earned:
        return []
    intended = _models_flown_by(pilot, coming) if coming else set()
    taken = {each.machine for each in shop.roster.pilots.values() if each.fate is not Fate.DEAD}
    free = (
        NewMachine(key, sheet, sheet.name in intended)
        for key, sheet in earned.items()
        if key not in taken
    )
    return sorted(free, key=lambda each: not each.intended)


def _models_flown_by(pilot: CampaignPilot, scenario: Scenario) -> set[str]:
    return {
        scenario.machines[seat.machine].name
        for seat in scenario.seat_pieces
        if scenario.pilots[seat.pilot].name == pilot.sheet.name
    }


def _funds_to_spend(shop: Shop, machine: str) -> int | None:
    prices = (shop.next_price(machine, stat) for stat in Upgradable)
    affordable = any(price is not None and shop.can_pay(machine, price) for price in prices)
    purse = shop.purse_for(machine)
    return shop.balances.get(purse, 0) if purse and affordable else None


def _spares_to_fit(shop: Shop, machine: str) -> int:
    spares = {part for part in shop.intermission.spares if not shop.has_ability(machine, part)}
    return len(spares) if shop.free_slots(machine) else 0
