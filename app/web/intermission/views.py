"""The purses and the ledger, as one member may see them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from app.campaign.hangar import Standing
from app.campaign.intermission.ledger import GROUP, LedgerEntry, shareholders
from app.campaign.intermission.shop import Shop
from app.campaign.pilots.pilot import may_see
from app.campaign.records import Record
from app.rules.feats import Feat
from app.rules.labels import label
from app.store import battles
from app.store.repositories import HANGAR, PILOTS
from app.table.viewer import Viewer
from app.views.names import battle_title
from app.web.hangar.views import Link, machine_names
from app.web.site import Site


@dataclass(frozen=True, slots=True)
class Purse:
    id: str
    pilot: str | None  # its holder's name; None for the group's
    funds: int


@dataclass(frozen=True, slots=True)
class LedgerLine:
    id: str
    time: datetime
    entry: LedgerEntry
    amounts: list[Purse]
    machine: str | None  # its name, if the viewer may know it
    battle: Link | None
    part: Feat | None
    returnable: bool


def pilot_names(site: Site, viewer: Viewer) -> dict[str, str]:
    """The deleted too, since the ledger names them."""
    read, campaign = site.database.read, viewer.campaign
    records = *read(PILOTS.all, campaign), *read(PILOTS.all, campaign, deleted=True)
    return {
        record.id: label(record.value.sheet.name, record.value.sheet.labels, viewer.language)
        for record in records
        if may_see(viewer, record.value)
    }


def purses_of(shop: Shop, names: Mapping[str, str]) -> list[Purse]:
    """Those in use, and any other that is not empty."""
    usual = shareholders(shop.roster.pilots) if shop.intermission.own_purses else []
    keys = dict.fromkeys([*(usual or [GROUP]), *shop.balances])
    return _named({key: shop.balances.get(key, 0) for key in keys}, names)


def ledger_lines(
    site: Site, viewer: Viewer, shop: Shop, records: Sequence[Record[LedgerEntry]]
) -> list[LedgerLine]:
    pilots, machines = pilot_names(site, viewer), _machine_names(site, viewer, shop)
    links = {
        row.id: Link(row.id, battle_title(row.title, tuple(row.labels.items()), viewer.language))
        for row in site.database.read(battles.of_campaign, viewer.campaign)
    }
    return [
        LedgerLine(
            id=record.id,
            time=record.created_at,
            entry=record.value,
            amounts=_named(record.value.amounts, pilots),
            machine=machines.get(record.value.machine or ""),
            battle=links.get(record.value.battle or ""),
            part=shop.roster.feat(record.value.part) if record.value.part else None,
            returnable=record.id in shop.returnable and shop.may_take_back(viewer, record.value),
        )
        for record in records
    ]


def _named(amounts: Mapping[str, int], names: Mapping[str, str]) -> list[Purse]:
    return [
        Purse(key, None if key == GROUP else names.get(key, "?"), amount)
        for key, amount in amounts.items()
    ]


def _machine_names(site: Site, viewer: Viewer, shop: Shop) -> dict[str, str]:
    sold = site.database.read(HANGAR.all, viewer.campaign, deleted=True)
    names: dict[str, str] = {}
    for machines in shop.roster.machines, {record.id: record.value for record in sold}:
        known = {
            key: machine
            for key, machine in machines.items()
            if viewer.is_gm or machine.standing is not Standing.SECRET
        }
        names |= machine_names(known, viewer.language)
    return names
