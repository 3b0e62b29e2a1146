"""Builds an episode's battle from a pack, with no campaign, to be simulated or printed."""

from collections.abc import Sequence
from dataclasses import replace

from app.campaign.hangar import HangarMachine
from app.campaign.pilots.pilot import CampaignPilot
from app.campaign.scenarios.assets import CampaignAssets
from app.campaign.scenarios.line_up import SeatAssignment, lined_up
from app.formats.episodes import ReadyMade
from app.formats.pack import Pack
from app.formats.scaling import for_players
from app.formats.scenario import Scenario


def episode_battle(
    pack: Pack, episode: str, players: int, squad: Sequence[ReadyMade] = ()
) -> Scenario:
    """The seats keep the pilots and machines written in them, except those that `squad` fills."""
    scenario = for_players(pack.battles[episode], players)
    assets = CampaignAssets(
        pilots={pick.pilot: CampaignPilot(pack.pilots[pick.pilot]) for pick in squad},
        hangar={pick.machine: HangarMachine(pack.machines[pick.machine]) for pick in squad},
    )
    line_up = [SeatAssignment(pick.pilot, machine=pick.machine) for pick in squad]
    line_up += [SeatAssignment()] * len(scenario.seats)
    seated = lined_up(scenario, assets, line_up[: len(scenario.seats)])
    return replace(seated, feats=(*pack.feats, *seated.feats))
