"""Fills the GM's result form from a result, and reads a result from it."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import BeforeValidator, Field

from app.campaign.pilots.pilot import Fate
from app.campaign.results.result import (
    USUAL_POINTS,
    AwardPlan,
    BattleVerdict,
    PilotAward,
    Result,
    UnitResult,
)
from app.web.incoming.form_models import FormModel, Number, Tick, read_form_partly
from app.web.incoming.forms import TypedForm
from app.web.results.funds import funds_fields, read_funds_edits
from app.web.results.views import DraftUnit, ResultDraft

MOST_POINTS = 100
MOST_FEATS = 20
LONGEST_LINE = 200

_Points = Annotated[Number, Field(ge=0, le=MOST_POINTS)]
_Feats = Annotated[Number, Field(ge=0, le=MOST_FEATS)]
_Line = Annotated[
    str, Field(max_length=LONGEST_LINE), BeforeValidator(lambda text: " ".join(text.split()))
]


class _ResultFields(FormModel):
    verdict: BattleVerdict
    line: _Line = ""
    points: _Points = 0
    feats: _Feats = 0


class _AwardFields(FormModel):
    """One pilot's row. A blank field means the same award as everyone else."""

    points: _Points | None = None
    feats: _Feats | None = None


class _UnitFields(FormModel):
    fell: Tick
    shot_down_by: tuple[str, ...]
    captured: Tick
    captured_by: tuple[str, ...]
    carry: Tick
    written_off: Tick


class _FateField(FormModel):
    """Read only for a named pilot whose unit was lost."""

    fate: Fate


def result_form(draft: ResultDraft, result: Result, plan: AwardPlan | None) -> TypedForm:
    """A pilot whom the plan does not list, such as one built since, is shown with no award."""
    plan = plan or _proposed_awards(draft)
    listed = {each.pilot: each for each in plan.pilots}
    values = _outcome(draft, result) | {"points": plan.points, "feats": plan.feats}
    for pilot in (award.pilot.id for award in draft.awards):
        own = listed.get(pilot, PilotAward(pilot, 0, 0))
        values |= {f"points-{pilot}": own.points, f"feats-{pilot}": own.feats}
    return TypedForm.showing(values | funds_fields(result.funds_edits))


def _proposed_awards(draft: ResultDraft) -> AwardPlan:
    flew = (PilotAward(award.pilot.id) for award in draft.awards if not award.absent)
    return AwardPlan(USUAL_POINTS, 0, tuple(flew))


def _outcome(draft: ResultDraft, result: Result) -> dict[str, object]:
    keys = {entry.unit.id: entry.key for entry in draft.units}
    values: dict[str, object] = {"verdict": result.verdict, "line": result.line}
    for each in result.units:
        key = keys[each.unit]
        values |= {
            f"fell-{key}": each.fell,
            f"shot_down_by-{key}": [keys[unit] for unit in each.shot_down_by if unit in keys],
            f"captured-{key}": each.captured,
            f"captured_by-{key}": [keys[unit] for unit in each.captured_by if unit in keys],
            f"fate-{key}": each.fate,
            f"carry-{key}": each.damage > 0,
            f"written_off-{key}": each.written_off,
        }
    return values


def copy_awards_and_line(fresh: TypedForm, outdated: TypedForm) -> None:
    """Copies what does not depend on the battle's state from an outdated form to a fresh one."""
    for field in outdated.fields():
        if field.partition("-")[0] in ("points", "feats", "funds", "line"):
            fresh.set(field, outdated[field])


def read_result(form: TypedForm, draft: ResultDraft, earlier: AwardPlan | None = None) -> Result:
    """A pilot who is no longer on the form, such as a deleted one, stays as in the earlier plan."""
    fields = read_form_partly(form, _ResultFields, {"verdict": next(iter(BattleVerdict))})
    plan = AwardPlan(fields.points, fields.feats, tuple(_pilot_awards(form, draft)))
    if earlier:
        plan = plan.including(earlier)
    return Result(
        side=draft.side,
        verdict=fields.verdict,
        units=tuple(_unit_result(form, draft, entry) for entry in draft.units),
        awards=plan.earnings(),
        line=fields.line,
        award_plan=plan,
        funds_edits=read_funds_edits(form, draft.terms),
    )


def _unit_result(form: TypedForm, draft: ResultDraft, entry: DraftUnit) -> UnitResult:
    def credited(keys: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(other.unit.id for other in draft.enemies_of(entry, keys))

    suffix = f"-{entry.key}"
    row = read_form_partly(form, _UnitFields, suffix=suffix)
    lost, fate = row.fell or row.captured, Fate.FIT
    if lost and entry.has_fate:
        fate = read_form_partly(form, _FateField, {"fate": fate}, suffix=suffix).fate
    goes_to_hangar = entry.in_hangar or (row.captured and not entry.ours)
    return UnitResult(
        unit=entry.unit.id,
        fell=row.fell,
        shot_down_by=credited(row.shot_down_by) if row.fell else (),
        captured=row.captured,
        captured_by=credited(row.captured_by) if row.captured else (),
        fate=fate,
        damage=entry.damage if goes_to_hangar and row.carry else 0,
        written_off=lost and entry.ours and entry.in_hangar and row.written_off,
    )


def _pilot_awards(form: TypedForm, draft: ResultDraft) -> Iterator[PilotAward]:
    for pilot in (award.pilot.id for award in draft.awards):
        # A pilot who was built after the form was shown has no field, and gets no award.
        if f"points-{pilot}" in form:
            row = read_form_partly(form, _AwardFields, suffix=f"-{pilot}")
            yield PilotAward(pilot, row.points, row.feats)
