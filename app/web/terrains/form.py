"""Fills the terrain editor's form from a terrain, and reads a terrain from it."""

from typing import Annotated

from pydantic import Field

from app.formats.house_rules import HIGHEST_MOVE_COST
from app.locales.language import Language, Message
from app.rules.board import CustomTerrain, Terrain
from app.views.terrain import LOOKS
from app.web.incoming.form_models import ALLOWED, FormModel, Name, Number, read_form
from app.web.incoming.forms import TypedForm, language_fields
from app.web.incoming.modifier_form import modifier_fields, read_modifiers


class _TerrainFields(FormModel):
    name_en: Name = ""
    name_zh: Name = ""
    base: Terrain
    look: Annotated[str, ALLOWED] | None = None


class _CostField(FormModel):
    move_cost: Number = Field(1, ge=1, le=HIGHEST_MOVE_COST)


def form_of(terrain: CustomTerrain, revision: int, reader: Language) -> TypedForm:
    return TypedForm.showing(
        {
            "revision": revision,
            **language_fields("name", terrain.name, terrain.labels, reader),
            "base": terrain.base,
            "look": terrain.look or "",
            "move_cost": terrain.move_cost,
            **modifier_fields(terrain.modifiers),
        }
    )


def read_terrain(form: TypedForm, reader: Language) -> CustomTerrain | None:
    """None if the form has faults. A blocked terrain's cost and modifiers are hidden, so unread."""
    if not any(form[f"name_{each}"].strip() for each in Language):
        form.refuse(f"name_{reader}", Message("must not be empty"))
    fields = read_form(form, _TerrainFields, allowed={"look": LOOKS})
    blocked = form["base"] == Terrain.BLOCKED
    cost = _CostField(move_cost=1) if blocked else read_form(form, _CostField)
    modifiers = () if blocked else read_modifiers(form)
    if fields is None or cost is None or form.errors:
        return None
    name = fields.name_en or fields.name_zh
    labels = ((Language.ZH.value, fields.name_zh),) if fields.name_zh else ()
    return CustomTerrain(name, fields.base, labels, fields.look, cost.move_cost, modifiers)
