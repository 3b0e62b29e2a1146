"""A campaign's current pilots, machines, feats and members, and applying them to a scenario."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from app.campaign.hangar import HangarMachine, Standing
from app.campaign.pilots.pilot import CampaignPilot
from app.campaign.records import Record
from app.campaign.scenarios.missions.destroy_all import without_idle_destroy_all
from app.campaign.scenarios.missions.references import with_effects
from app.campaign.terrains import following
from app.formats.documents import Document
from app.formats.house_rules import Switches
from app.formats.overrides import Origin
from app.formats.scenario import Scenario, UnitEntry
from app.rules.board import CustomTerrain
from app.rules.feats import Feat
from app.rules.machines import Machine
from app.rules.pilots import Pilot

_BASE = "-base"  # ends the key of an upgraded machine's sheet as it was written


@dataclass(frozen=True, slots=True)
class CampaignAssets:
    pilots: Mapping[str, CampaignPilot] = field(default_factory=dict)
    hangar: Mapping[str, HangarMachine] = field(default_factory=dict)
    feats: tuple[Feat, ...] = ()
    players: tuple[str, ...] = ()
    gms: tuple[str, ...] = ()
    deleted_pilots: Mapping[str, Pilot] = field(default_factory=dict)
    deleted_machines: Mapping[str, Machine] = field(default_factory=dict)
    rules: Switches = field(default_factory=Switches)
    terrains: tuple[Record[CustomTerrain], ...] = ()  # the deleted too

    @property
    def pilot_sheets(self) -> dict[str, Pilot]:
        """Includes deleted pilots, as `machine_sheets` includes deleted machines."""
        return {**self.deleted_pilots, **{key: each.sheet for key, each in self.pilots.items()}}

    @property
    def machine_sheets(self) -> dict[str, Machine]:
        return {**self.deleted_machines, **{key: each.sheet for key, each in self.hangar.items()}}

    def knows_pilot(self, pilot: str | None) -> bool:
        return pilot in self.pilots or pilot in self.deleted_pilots

    def knows_machine(self, machine: str | None) -> bool:
        return machine in self.hangar or machine in self.deleted_machines

    def owner_of(self, pilot: str) -> str | None:
        return self.pilots[pilot].owner if pilot in self.pilots else None

    def is_ours(self, machine: str) -> bool:
        return machine in self.hangar and self.hangar[machine].standing is Standing.OURS

    def is_secret(self, machine: str) -> bool:
        return machine in self.hangar and self.hangar[machine].standing is Standing.SECRET

    def may_own(self, member: str | None) -> bool:
        return member in self.players or member in self.gms


def enemies_in_ours(scenario: Scenario, assets: CampaignAssets) -> list[str]:
    """The ids of enemy units that use one of the squad's own machines."""
    squad = {piece.side for piece in scenario.pieces if piece.seat or piece.owner in assets.players}
    others = (piece for piece in scenario.pieces if piece.side not in (squad or {"blue"}))
    return [piece.id for piece in others if assets.is_ours(piece.machine.removesuffix(_BASE))]


def up_to_date(scenario: Scenario, assets: CampaignAssets) -> Scenario:
    """Gives it the newest version of each of the campaign's sheets and terrains, even deleted."""
    machines, pilots = assets.machine_sheets, assets.pilot_sheets
    return replace(
        scenario,
        board=following(scenario.board, (record.value for record in assets.terrains)),
        machines={key: machines.get(key, sheet) for key, sheet in scenario.machines.items()},
        pilots={key: pilots.get(key, sheet) for key, sheet in scenario.pilots.items()},
    )


def in_campaign(scenario: Scenario, assets: CampaignAssets) -> Scenario:
    """The scenario as it would start today, to be played, simulated, drawn or exported.

    It gets the campaign's newest sheets, its feats, its house rules, its ids and the damage that
    its machines carry, and loses owners who have left. Do not store it, or the damage would outlast
    a repair.
    """
    scenario = _with_upgrades(up_to_date(scenario, assets), assets).under(assets.rules)
    scenario = without_idle_destroy_all(scenario)
    damage = _carried_damage(scenario, assets)

    def updated(piece: UnitEntry) -> UnitEntry:
        usual_hp = max(1, scenario.machines[piece.machine].hp - damage.get(piece.id, 0))
        return replace(
            piece,
            hp=usual_hp if piece.hp is None else piece.hp,
            owner=piece.owner if assets.may_own(piece.owner) else None,
            pilot_id=piece.pilot if assets.knows_pilot(piece.pilot) else None,
            machine_id=piece.machine if assets.knows_machine(piece.machine) else None,
        )

    pieces = tuple(map(updated, scenario.pieces))
    mission = with_effects(scenario.mission, lambda effect: with_origin(effect, assets))
    return replace(scenario, pieces=pieces, feats=(*scenario.feats, *assets.feats), mission=mission)


def with_origin(effect: Document, assets: CampaignAssets) -> Document:
    """Records in an `add` or `refit` which campaign sheets it uses, for the battle's result."""
    known = {"pilot": assets.pilots, "machine": assets.hangar}
    named = {kind: key for kind in known if isinstance(key := effect.get(kind), str)}
    origin = {kind: key for kind, key in named.items() if key in known[kind]}
    return effect | {"origin": (effect.get("origin") or {}) | origin} if origin else effect


def _with_upgrades(scenario: Scenario, assets: CampaignAssets) -> Scenario:
    """An enemy that uses the sheet of one of the squad's machines gets it as it was written."""
    used = {key: assets.hangar[key] for key in scenario.machines if key in assets.hangar}
    upgraded = {key: each.upgraded for key, each in used.items() if each.upgraded != each.sheet}
    written = {key + _BASE: scenario.machines[key] for key in upgraded}
    enemies = enemies_in_ours(scenario, assets)
    copies = (piece for piece in scenario.pieces if piece.id in enemies)
    return replace(scenario, machines={**scenario.machines, **upgraded, **written}).with_pieces(
        replace(piece, machine=piece.machine + _BASE)
        for piece in copies
        if piece.machine in upgraded
    )


def _carried_damage(scenario: Scenario, assets: CampaignAssets) -> dict[str, int]:
    """By unit id, for each unit that is the hangar's very machine and not just one of its type.

    That is so if its own pilot flies it, or if it is the only copy and not an enemy's copy of one
    of the squad's machines.
    """
    copies = Counter(piece.machine for piece in scenario.pieces)
    enemies = enemies_in_ours(scenario, assets)
    damage = {}
    for piece in scenario.pieces:
        machine, pilot = assets.hangar.get(piece.machine), assets.pilots.get(piece.pilot)
        has_own_pilot = pilot and pilot.sheet.named and pilot.machine == piece.machine
        is_only_copy = copies[piece.machine] == 1 and piece.id not in enemies
        if machine and (has_own_pilot or is_only_copy):
            damage[piece.id] = machine.damage
    return damage


def origins_of(scenario: Scenario, assets: CampaignAssets) -> dict[str, Origin]:
    """By unit id, the campaign's pilot and machine that the battle's result will affect."""
    return {
        piece.id: Origin(
            piece.pilot if piece.pilot in assets.pilots else None,
            piece.machine if piece.machine in assets.hangar else None,
        )
        for piece in scenario.pieces
        if piece.pilot in assets.pilots or piece.machine in assets.hangar
    }
