"""The hangar, as one member may see it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from app.campaign.hangar.machine import HangarMachine, Standing
from app.campaign.kept import Kept
from app.campaign.pilots.pilot import CampaignPilot, Fate
from app.locales.language import Language
from app.rules.labels import label
from app.rules.machines import Machine
from app.table.viewer import Viewer
from app.views.campaign.pilots import may_see
from app.views.names import numbers_for


@dataclass(frozen=True, slots=True)
class Mention:
    """A pilot or a battle, to link to."""

    id: str
    name: str


@dataclass(frozen=True, slots=True)
class MachineView:
    id: str
    name: str  # numbered, where several of one standing share it
    sheet: Machine
    standing: Standing
    damage: int
    hp: int  # what it will start its next battle with
    captured: bool
    captured_in: Mention | None
    has_captured_twin: bool  # It is the enemy's model, and one of its kind is ours now.
    pilots: tuple[Mention, ...]
    notes: str
    gm_notes: str

    @property
    def colours(self) -> Standing:
        """A captured machine keeps the enemy's paint."""
        return Standing.MET if self.captured and self.standing is Standing.OURS else self.standing


@dataclass(frozen=True, slots=True)
class Candidate:
    """A pilot whom the GM could put in a machine."""

    pilot: Mention
    is_players: bool
    now_in: str | None  # the name of another machine


def hangar_of(
    viewer: Viewer,
    machines: Iterable[Kept[HangarMachine]],
    pilots: Iterable[Kept[CampaignPilot]],
    battle_titles: Mapping[str, str],
) -> list[MachineView]:
    seen = [kept for kept in machines if viewer.is_gm or kept.value.standing is not Standing.SECRET]
    known = [kept for kept in pilots if may_see(viewer, kept.value)]
    names = machine_names({kept.id: kept.value for kept in seen}, viewer.language)
    ours = (kept.value for kept in seen if kept.value.standing is Standing.OURS)
    prizes = {machine.sheet.name for machine in ours if machine.captured_in}
    return [
        MachineView(
            id=kept.id,
            name=names[kept.id],
            sheet=kept.value.sheet,
            standing=kept.value.standing,
            damage=kept.value.damage,
            hp=kept.value.sheet.hp - kept.value.damage,
            captured=kept.value.captured_in is not None,
            captured_in=_battle(kept.value.captured_in, battle_titles),
            has_captured_twin=kept.value.standing is Standing.MET
            and kept.value.sheet.name in prizes,
            pilots=tuple(
                _pilot(pilot, viewer.language) for pilot in known if pilot.value.machine == kept.id
            ),
            notes=kept.value.notes,
            gm_notes=kept.value.gm_notes if viewer.is_gm else "",
        )
        for kept in seen
    ]


def candidates_for(
    machine: MachineView,
    pilots: Iterable[Kept[CampaignPilot]],
    machines: Iterable[MachineView],
    language: Language,
) -> list[Candidate]:
    names: dict[str | None, str] = {each.id: each.name for each in machines}
    return [
        Candidate(_pilot(kept, language), bool(kept.value.owner), names.get(kept.value.machine))
        for kept in pilots
        if kept.value.machine != machine.id and kept.value.fate is not Fate.DEAD
    ]


def _pilot(pilot: Kept[CampaignPilot], language: Language) -> Mention:
    return Mention(pilot.id, label(pilot.value.sheet.name, pilot.value.sheet.labels, language))


def _battle(battle: str | None, titles: Mapping[str, str]) -> Mention | None:
    return Mention(battle, titles[battle]) if battle and battle in titles else None


def machine_names(machines: Mapping[str, HangarMachine], language: Language) -> dict[str, str]:
    """Numbered within a standing, so that the GM and the players read the same numbers."""
    names = {
        key: label(each.sheet.name, each.sheet.labels, language) for key, each in machines.items()
    }
    numbers = numbers_for({key: f"{each.standing} {names[key]}" for key, each in machines.items()})
    return {
        key: f"{name} #{numbers[key]}" if key in numbers else name for key, name in names.items()
    }
