"""The tables of docs/content.md: `python -m benchmarks.scenarios [BATTLES]`."""

import sys
from dataclasses import replace
from functools import cache
from statistics import mean

from app.campaign.pilots.pilot import Budget, CampaignPilot
from app.campaign.pilots.roster import Roster
from app.campaign.pilots.starting_builds import starting_builds
from app.campaign.scenarios.line_up import USUAL_SQUAD
from app.campaign.story.battles import episode_battle
from app.content.catalogue import shipped_feats
from app.content.packs import shipped_pack
from app.content.scenarios import shipped_battles, shipped_scenarios
from app.formats.episodes import ReadyMade
from app.formats.scaling import for_players
from app.formats.scenario import Scenario
from app.locales.language import Language
from app.rules.pilots import Pilot
from app.simulator.studies import run_study, study_of
from app.simulator.tallies import Tally
from app.simulator.trials import trial_of
from benchmarks.markdown import print_table

PLAYERS = "blue"
GROUPS = range(1, 7)
BUILD_SHARE = 4  # a build's figure is a mean over several battles, so each needs fewer trials


def play(scenario: Scenario, battles: int) -> Tally:
    return run_study(study_of(trial_of(scenario), battles, seed=0, vary_grunts=False)).tally


@cache
def with_players(key: str, players: int, battles: int) -> Tally:
    return play(for_players(shipped_battles()[key], players), battles)


def pace_row(key: str, scenario: Scenario, battles: int) -> list[str]:
    tally = with_players(key, len(scenario.seats), battles)
    weapon, share = next(iter(tally.weapon_shares(PLAYERS).items()))
    rounds = (f"{each:.1f}" for each in (tally.mean_rounds, tally.mean_mopping_up))
    return [f"`{key}`", f"{tally.draws.chance:.0%}", *rounds, f"{weapon}, {share:.0%}"]


def groups_row(key: str, scenario: Scenario, battles: int) -> list[str]:
    """Outside the campaign, stand-ins bring a small group up to the usual squad."""
    fewest = 1 if key in shipped_pack().battles else USUAL_SQUAD
    sizes = range(fewest, len(scenario.seats) + 1)
    won = {size: with_players(key, size, battles).wins(PLAYERS).chance for size in sizes}
    return [f"`{key}`", *(f"{won[size]:.0%}" if size in won else "" for size in GROUPS)]


def flown_by(pilot: Pilot, scenario: Scenario) -> Scenario:
    """The usual squad, with that pilot in every seat."""
    squad = for_players(scenario, USUAL_SQUAD)
    seated = squad.with_pieces(replace(seat, pilot="build") for seat in squad.seat_pieces)
    pilots = {**seated.pilots, "build": pilot}
    return replace(seated, pilots=pilots, feats=tuple(shipped_feats().values()))


def alone(episode: str, seat_number: int) -> Scenario:
    """An episode's seats hold a ready-made pilot for each build, in the machine meant for it."""
    pack = shipped_pack()
    written = pack.battles[episode]
    sheet = written.machines[written.seat_pieces[seat_number].machine]
    machine = next(key for key, each in pack.machines.items() if each == sheet)
    return episode_battle(
        pack, episode, 1, [ReadyMade(pack.ready_made[seat_number].pilot, machine)]
    )


def build_rows(battles: int) -> list[list[str]]:
    def won(scenarios: list[Scenario]) -> str:
        return f"{mean(play(each, battles).wins(PLAYERS).chance for each in scenarios):.0%}"

    roster = Roster({}, {}, shipped_feats(), Budget(20, 2))
    builds = starting_builds(CampaignPilot(Pilot("Build")), roster)
    return [
        [
            style.name.say(Language.EN),
            won([flown_by(build.sheet, each.scenario) for each in shipped_scenarios()]),
            won([alone(episode, number) for episode in shipped_pack().battles]),
        ]
        for number, (style, build) in enumerate(builds)
    ]


if __name__ == "__main__":
    battles = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    shipped = shipped_battles().items()
    print_table(
        ["won, by players", *map(str, GROUPS)], *(groups_row(*each, battles) for each in shipped)
    )
    print_table(
        ["every seat filled", "drawn", "rounds", "mopping up", "commonest weapon"],
        *(pace_row(*each, battles) for each in shipped),
    )
    print_table(
        ["won, by build", "four of it, in the five scenarios", "its ready-made pilot, alone"],
        *build_rows(max(1, battles // BUILD_SHARE)),
    )
