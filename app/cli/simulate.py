"""`sortie simulate`: a scenario played out many times by the autopilot."""

import json
from pathlib import Path

from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Table

from app.cli.files import LARGEST_BATTLE_FILE_MB, read_file
from app.cli.terminal import stop
from app.formats.battle_file import read_scenario
from app.formats.problems import Problem
from app.locales.language import Language
from app.simulator.in_words import how_it_ended, in_words
from app.simulator.studies import Study, run_study, study_of
from app.simulator.summary import caveats, study_document, why_unscored
from app.simulator.tallies import Share
from app.simulator.trials import trial_of

_LONGEST_BAR = 30


def simulate_file(
    file: Path,
    *,
    battles: int,
    seed: int,
    first_wave: int,
    vary_grunts: bool,
    workers: int | None,
    as_json: bool,
) -> None:
    try:
        trial = trial_of(read_scenario(read_file(file, LARGEST_BATTLE_FILE_MB)), first_wave or None)
    except Problem as problem:
        stop(f"{file}: {problem}")
    try:
        study = _with_progress(study_of(trial, battles, seed, vary_grunts=vary_grunts), workers)
    except OSError as error:
        stop(f"{file}: a worker process failed, so the battles were not all played ({error})")
    if study.unscored:
        stop(f"{file}: {why_unscored(study.unscored, trial).say(Language.EN)}")
    if as_json:
        print(json.dumps(study_document(study)))
    else:
        _print_tables(study)


def _with_progress(study: Study, workers: int | None) -> Study:
    errors = Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as progress:
        bar = progress.add_task("Playing", total=study.in_all)
        return run_study(study, workers, lambda now: progress.update(bar, completed=now.played))


def _print_tables(study: Study) -> None:
    trial, tally = study.trial, study.tally
    results = _table(f"{tally.battles} battles", "chance", "95% interval")
    for side in trial.sides:
        results.add_row(f"{side} wins", *_figures(tally.wins(side)))
    results.add_row("draw", *_figures(tally.draws))

    rounds = _table("won in round", "share")
    rounds.add_column()
    for number, times in sorted(tally.decided_in.items()):
        bar = "#" * round(_LONGEST_BAR * times / max(tally.decided_in.values()))
        rounds.add_row(str(number), f"{times / tally.battles:.1%}", bar)

    units = _table("unit", "disabled", "destroyed")
    for unit in trial.units:
        fates = (
            f"{fate[unit.id] / tally.battles:.1%}" for fate in (tally.disabled, tally.destroyed)
        )
        units.add_row(f"{unit.id} ({unit.side}, {unit.machine.name})", *fates)

    words = " ".join(each.say(Language.EN) for each in in_words(trial, tally, Language.EN))
    pace = f"Mean rounds: {tally.mean_rounds:.1f}. Of mopping up: {tally.mean_mopping_up:.1f}."
    tables = [results, _endings(study), rounds, units, _weapons(study)]
    tables += [_grunts(study)] if len(study.tallies) > 1 else []
    console = Console(markup=False, emoji=False, highlight=False)
    for part in (words, *tables, pace, *(caveat.say(Language.EN) for caveat in caveats(trial))):
        console.print(part)


def _endings(study: Study) -> Table:
    table = _table("how it ends", "winner", "share")
    for ending, share in study.tally.usual_endings:
        how = how_it_ended(study.trial, ending, Language.EN).say(Language.EN)
        table.add_row(how, ending.winner or "draw", f"{share.chance:.1%}")
    return table


def _weapons(study: Study) -> Table:
    table = _table("weapon", "side", "of its attacks")
    for side in study.trial.sides:
        for weapon, share in study.tally.weapon_shares(side).items():
            table.add_row(weapon, side, f"{share:.1%}")
    return table


def _grunts(study: Study) -> Table:
    ours, grunts = study.trial.side, study.trial.grunts
    table = _table(f"{grunts[0].side} grunts", f"{ours} wins", "95% interval", "draws", "battles")
    for change, tally in sorted(study.tallies.items()):
        number = f"{len(grunts) + change} ({f'{change:+}' if change else 'as it is'})"
        draws = f"{tally.draws.chance:.1%}"
        table.add_row(number, *_figures(tally.wins(ours)), draws, str(tally.battles))
    return table


def _table(first: str, *figures: str) -> Table:
    table = Table(first, box=box.SIMPLE_HEAD)
    for heading in figures:
        table.add_column(heading, justify="right")
    return table


def _figures(share: Share) -> tuple[str, str]:
    low, high = share.interval
    return f"{share.chance:.1%}", f"{low:.1%} to {high:.1%}"
