"""A simulation's results: as a difficulty, in sentences, and as JSON for `sortie simulate`."""

from enum import StrEnum, auto

from app.locales.language import Message
from app.simulator.studies import AS_IT_IS, Study, Unscored
from app.simulator.tallies import Tally
from app.simulator.trials import ROUNDS_BETWEEN_WAVES, Trial

_WHY_UNSCORED = {
    Unscored.ONE_SIDE: Message("Fewer than two sides are in action, so there is nothing to score."),
    Unscored.NO_PLAYERS: Message(
        "The players' side has nobody in action, so there is nothing to score."
    ),
    Unscored.NEVER_MEET: Message(
        "The sides never meet: in %(rounds)s rounds nobody could attack. Look for walls, terrain"
        " that a machine cannot enter, and weapons that cannot be used."
    ),
}


def why_unscored(unscored: Unscored, trial: Trial) -> Message:
    return _WHY_UNSCORED[unscored].fill(rounds=trial.last_round)


def caveats(trial: Trial) -> list[Message]:
    said = [
        Message(
            "The autopilot flies every side, by its stances and objectives. People play"
            " differently, and a GM can end a battle sooner: take this as a guide."
        )
    ]
    if trial.has_objectives:
        ending = Message(
            "The objectives decide who wins, and hidden units come only if a trigger brings them."
            " After %(rounds)s rounds it is a draw."
        )
    else:
        ending = Message(
            "The last side in action wins. After %(rounds)s rounds it is a draw, which mostly"
            " means that both sides ran out of EN."
        )
    said.append(ending.fill(rounds=trial.last_round))
    if trial.waves:
        waves = Message(
            "Hidden waves arrive one by one: the first in round %(round)s, and the others"
            " %(gap)s rounds apart. A wave comes sooner if the battle would end without it.",
            round=trial.waves[0].round,
            gap=ROUNDS_BETWEEN_WAVES,
        )
        said.append(waves)
    elif trial.left_out:
        said.append(Message("Hidden units are left out."))
    return said


def study_document(study: Study) -> dict[str, object]:
    trial, tally = study.trial, study.tally
    varied = sorted(change for change in study.tallies if change != AS_IT_IS)
    return {
        **_results(trial, tally),
        "seed": study.seed,
        "rounds": dict(sorted(tally.decided_in.items())),
        "units": {
            unit.id: {
                "disabled": tally.share(tally.disabled[unit.id]).chance,
                "destroyed": tally.share(tally.destroyed[unit.id]).chance,
            }
            for unit in trial.units
        },
        "mopping_up": tally.mean_mopping_up,
        "weapons": {side: tally.weapon_shares(side) for side in trial.sides},
        "endings": [
            {**ending._asdict(), "battles": share.times} for ending, share in tally.usual_endings
        ],
        "waves": [{"round": wave.round, "units": wave.units} for wave in trial.waves],
        "grunts": [
            {"change": change, **_results(trial, study.tallies[change])} for change in varied
        ],
    }


def _results(trial: Trial, tally: Tally) -> dict[str, object]:
    return {
        "battles": tally.battles,
        "wins": {side: tally.wins(side).times for side in trial.sides},
        "draws": tally.draws.times,
        "mean_rounds": tally.mean_rounds,
        "intervals": {side: tally.wins(side).interval for side in trial.sides},
    }


class Difficulty(StrEnum):
    EASY = auto()
    FAIR = auto()
    HARD = auto()
    DESPERATE = auto()


def difficulty_of(chance: float) -> Difficulty:
    """The difficulty for the players' chance to win."""
    if chance >= 0.85:
        return Difficulty.EASY
    if chance >= 0.6:
        return Difficulty.FAIR
    return Difficulty.HARD if chance >= 0.3 else Difficulty.DESPERATE
