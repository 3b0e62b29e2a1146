"""The hangar as one member may see it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

from fastapi import Response

from app.campaign.hangar import HangarMachine, Standing
from app.campaign.pilots.pilot import CampaignPilot, Fate, may_see
from app.campaign.records import Record
from app.campaign.upgrades import Upgrade
from app.locales.language import Language
from app.rules.feats import Feat, FeatKind
from app.rules.labels import label
from app.rules.machines import Machine
from app.store import battles
from app.store.feats import defined
from app.store.repositories import HANGAR, PILOTS
from app.store.rows import BattleRow
from app.store.snapshots import Unreadable
from app.table.viewer import Viewer
from app.views.names import battle_title, numbers_for
from app.web.outgoing.errors import not_found
from app.web.outgoing.responses import redirect_to
from app.web.site import Site


@dataclass(frozen=True, slots=True)
class Link:
    """A pilot or a battle, to link to."""

    id: str
    name: str


@dataclass(frozen=True, slots=True)
class MachineView:
    id: str
    name: str  # with a number, if several of one standing have the same name
    sheet: Machine  # as it was written
    upgraded: Machine  # as it fights
    upgrades: tuple[Upgrade, ...]
    parts: tuple[str, ...]
    standing: Standing
    damage: int
    hp: int  # what it will start its next battle with
    captured: bool
    captured_in: Link | None
    has_captured_twin: bool  # an enemy model, of which the players have captured one
    pilots: tuple[Link, ...]
    notes: str
    gm_notes: str

    @property
    def colours(self) -> Standing:
        """A captured machine keeps the enemy's glow behind it."""
        return Standing.MET if self.captured and self.standing is Standing.OURS else self.standing


@dataclass(frozen=True, slots=True)
class Candidate:
    """A pilot whom the GM could put in a machine."""

    pilot: Link
    is_players: bool
    now_in: str | None  # the name of another machine


def hangar_of(
    viewer: Viewer,
    machines: Iterable[Record[HangarMachine]],
    pilots: Iterable[Record[CampaignPilot]],
    battle_titles: Mapping[str, str],
) -> list[MachineView]:
    seen = [
        record
        for record in machines
        if viewer.is_gm or record.value.standing is not Standing.SECRET
    ]
    crews = defaultdict(list)
    for pilot in pilots:
        if may_see(viewer, pilot.value):
            crews[pilot.value.machine].append(_pilot(pilot, viewer.language))
    names = machine_names({record.id: record.value for record in seen}, viewer.language)
    ours = (record.value for record in seen if record.value.standing is Standing.OURS)
    captured_models = {machine.sheet.name for machine in ours if machine.captured_in}
    return [
        MachineView(
            id=record.id,
            name=names[record.id],
            sheet=record.value.sheet,
            upgraded=record.value.upgraded,
            upgrades=record.value.upgrades,
            parts=record.value.parts,
            standing=record.value.standing,
            damage=record.value.damage,
            hp=record.value.upgraded.hp - record.value.damage,
            captured=record.value.captured_in is not None,
            captured_in=_battle(record.value.captured_in, battle_titles),
            has_captured_twin=record.value.standing is Standing.MET
            and record.value.sheet.name in captured_models,
            pilots=tuple(crews[record.id]),
            notes=record.value.notes,
            gm_notes=record.value.gm_notes if viewer.is_gm else "",
        )
        for record in seen
    ]


def candidates_for(
    machine: MachineView,
    pilots: Iterable[Record[CampaignPilot]],
    machines: Iterable[MachineView],
    language: Language,
) -> list[Candidate]:
    names: dict[str | None, str] = {each.id: each.name for each in machines}
    return [
        Candidate(
            _pilot(record, language), bool(record.value.owner), names.get(record.value.machine)
        )
        for record in pilots
        if record.value.machine != machine.id and record.value.fate is not Fate.DEAD
    ]


def _pilot(pilot: Record[CampaignPilot], language: Language) -> Link:
    return Link(pilot.id, label(pilot.value.sheet.name, pilot.value.sheet.labels, language))


def _battle(battle: str | None, titles: Mapping[str, str]) -> Link | None:
    return Link(battle, titles[battle]) if battle and battle in titles else None


def machine_names(machines: Mapping[str, HangarMachine], language: Language) -> dict[str, str]:
    """Numbered within a standing, so that the GM and the players read the same numbers."""
    names = {
        key: label(each.sheet.name, each.sheet.labels, language) for key, each in machines.items()
    }
    numbers = numbers_for({key: f"{each.standing} {names[key]}" for key, each in machines.items()})
    return {
        key: f"{name} #{numbers[key]}" if key in numbers else name for key, name in names.items()
    }


def machines_for(site: Site, viewer: Viewer) -> list[MachineView]:
    read, campaign = site.database.read, viewer.campaign
    machines = read(HANGAR.all, campaign)
    captured_in = filter(None, {record.value.captured_in for record in machines})
    rows = filter(None, (read(battles.by_id, battle) for battle in captured_in))
    titles = {row.id: _title(row, viewer) for row in rows}
    return hangar_of(viewer, machines, read(PILOTS.all, campaign), titles)


def machine_for(site: Site, viewer: Viewer, machine_id: str) -> MachineView:
    for machine in machines_for(site, viewer):
        if machine.id == machine_id:
            return machine
    raise not_found()


def abilities_of(site: Site, campaign: str) -> dict[str, Feat]:
    feats = site.database.read(defined, campaign).values()
    return {feat.name: feat for feat in feats if feat.kind is FeatKind.ABILITY}


def battles_using(site: Site, viewer: Viewer, machine_id: str) -> list[Link]:
    """The unfinished battles that have the machine. Only for the GM: its unit may be hidden."""
    return [
        Link(row.id, _title(row, viewer))
        for row in site.database.read(battles.of_campaign, viewer.campaign)
        if not row.over and machine_id in _machines_in(site, row.id)
    ]


def after_change(site: Site, viewer: Viewer, machine_id: str) -> Response:
    """Updates the open pages, and redirects to the machine's page."""
    site.subscribers.wake(viewer.campaign)
    return redirect_to(site, "machine", campaign_id=viewer.campaign, machine_id=machine_id)


def _machines_in(site: Site, battle: str) -> Iterator[str | None]:
    with suppress(Unreadable):  # The battle's own page reports this.
        for origin in site.database.read(battles.newest_state, battle).table.origins.values():
            yield origin.machine


def _title(row: BattleRow, viewer: Viewer) -> str:
    return battle_title(row.title, tuple(row.labels.items()), viewer.language)
