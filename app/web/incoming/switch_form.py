"""Reads and fills the fields of the house rules' switches, for a campaign or a scenario."""

from collections.abc import Mapping
from typing import Annotated, cast

from pydantic import BeforeValidator, Field

from app.formats.house_rules import MOST_COUNTERS, Switches
from app.rules.house_rules import BurstDice, DelayLasts
from app.web.incoming.form_models import FormModel, Number, read_form
from app.web.incoming.forms import TypedForm

_NO_LIMIT = str(None)  # An option's value is its switch's value as text.
_Counters = Annotated[
    Annotated[Number, Field(ge=0, le=MOST_COUNTERS)] | None,
    BeforeValidator(lambda typed: None if typed == _NO_LIMIT else typed),
]


class _SwitchFields(FormModel):
    area_morale: bool | None = None
    burst_dice: BurstDice | None = None
    disabling_counts: bool | None = None
    delay_lasts: DelayLasts | None = None
    counters_per_round: _Counters = None
    en_per_round: Number | None = Field(None, ge=0, le=100)


def read_switches(form: TypedForm) -> Switches | None:
    """Only those whose fields are filled in. Returns None if one is at fault."""
    if "en_per_round" in form:
        form.set("en_per_round", form["en_per_round"].strip().rstrip("%％"))
    fields = read_form(form, _SwitchFields)
    return cast(Switches, fields.model_dump(exclude_unset=True)) if fields else None


def switch_fields(switches: Mapping[str, object]) -> dict[str, object]:
    """The values of the fields, to pass to `TypedForm.showing`."""
    return {key: str(value) for key, value in switches.items()}
