"""A result as the fields of the GM's form, and back."""

import statistics
from dataclasses import replace

from app.campaign.pilots.pilot import Fate
from app.campaign.results.proposal import USUAL_POINTS
from app.campaign.results.result import BattleVerdict, Earnings, Result, UnitResult
from app.locales.language import Message
from app.views.campaign.results import DraftUnit, ResultDraft
from app.web.incoming.forms import TypedForm

MOST_POINTS = 100
MOST_FEATS = 20
LONGEST_LINE = 200


def form_showing(draft: ResultDraft, proposal: Result) -> TypedForm:
    values = _outcome(draft, proposal) | {"points": USUAL_POINTS, "feats": 0}
    for award in draft.awards:
        if award.absent:
            values |= {f"points-{award.pilot.id}": 0, f"feats-{award.pilot.id}": 0}
    return TypedForm.showing(values)


def form_correcting(draft: ResultDraft, confirmed: Result) -> TypedForm:
    """Everyone's award is the commonest, and only those that differ have their own."""
    values = _outcome(draft, confirmed)
    for kind in ("points", "feats"):
        given = {award.pilot: getattr(award, kind) for award in confirmed.awards}
        usual = statistics.mode(given.values()) if given else 0
        own = {award.pilot.id: given.get(award.pilot.id, 0) for award in draft.awards}
        values[kind] = usual
        values |= {f"{kind}-{pilot}": amount for pilot, amount in own.items() if amount != usual}
    return TypedForm.showing(values)


def _outcome(draft: ResultDraft, result: Result) -> dict[str, object]:
    keys = {entry.unit.id: entry.key for entry in draft.units}
    values: dict[str, object] = {"verdict": result.verdict, "line": result.line}
    for each in result.units:
        key = keys[each.unit]
        values |= {
            f"fell-{key}": each.fell,
            f"shot_down_by-{key}": [keys[unit] for unit in each.shot_down_by],
            f"captured-{key}": each.captured,
            f"captured_by-{key}": [keys[unit] for unit in each.captured_by],
            f"fate-{key}": each.fate,
            f"carry-{key}": each.damage > 0,
            f"written_off-{key}": each.written_off,
        }
    return values


def keep_what_still_holds(fresh: TypedForm, outdated: TypedForm) -> None:
    """The awards and the line are the GM's own, whatever has become of the battle."""
    for field in outdated.fields():
        if field.partition("-")[0] in ("points", "feats", "line"):
            fresh.set(field, outdated[field])


def result_in(form: TypedForm, draft: ResultDraft) -> Result:
    return Result(
        side=draft.side,
        verdict=form.choice("verdict", BattleVerdict),
        units=tuple(_unit_result(form, draft, entry) for entry in draft.units),
        awards=_awards(form, draft),
        line=_line(form),
    )


def correction_in(form: TypedForm, draft: ResultDraft, confirmed: Result) -> Result:
    """A pilot whom the form no longer offers, such as one who has died, keeps their award."""
    typed = result_in(form, draft)
    offered = {award.pilot.id for award in draft.awards if f"points-{award.pilot.id}" in form}
    kept = tuple(award for award in confirmed.awards if award.pilot not in offered)
    return replace(typed, awards=typed.awards + kept)


def _unit_result(form: TypedForm, draft: ResultDraft, entry: DraftUnit) -> UnitResult:
    def ticked(field: str) -> bool:
        return f"{field}-{entry.key}" in form

    def credited(field: str) -> tuple[str, ...]:
        keys = form.all(f"{field}-{entry.key}")
        return tuple(other.unit.id for other in draft.enemies_of(entry, keys))

    fell, captured = ticked("fell"), ticked("captured")
    lost = fell or captured
    kept = entry.in_hangar or (captured and not entry.ours)
    return UnitResult(
        unit=entry.unit.id,
        fell=fell,
        shot_down_by=credited("shot_down_by") if fell else (),
        captured=captured,
        captured_by=credited("captured_by") if captured else (),
        fate=form.choice(f"fate-{entry.key}", Fate) if lost and entry.has_fate else Fate.FIT,
        damage=entry.damage if kept and ticked("carry") else 0,
        written_off=lost and entry.ours and entry.in_hangar and ticked("written_off"),
    )


def _awards(form: TypedForm, draft: ResultDraft) -> tuple[Earnings, ...]:
    """A pilot whose own field is empty gets what everyone gets."""
    points = form.number("points", 0, MOST_POINTS, default=0)
    feats = form.number("feats", 0, MOST_FEATS, default=0)
    # A pilot who was built after the form was shown has no field, and no award.
    pilots = [award.pilot.id for award in draft.awards if f"points-{award.pilot.id}" in form]
    awards = (
        Earnings(
            pilot,
            form.number(f"points-{pilot}", 0, MOST_POINTS, default=points),
            form.number(f"feats-{pilot}", 0, MOST_FEATS, default=feats),
        )
        for pilot in pilots
    )
    return tuple(award for award in awards if award.points or award.feats)


def _line(form: TypedForm) -> str:
    line = " ".join(form["line"].split())
    if len(line) > LONGEST_LINE:
        cause = Message("must be at most %(max_length)s characters long", max_length=LONGEST_LINE)
        form.refuse("line", cause)
    return line
