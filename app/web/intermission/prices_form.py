"""Fills the GM's form of prices, and reads it."""

import unicodedata
from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from app.campaign.intermission.settings import (
    MOST_FUNDS,
    MOST_GAIN,
    MOST_SLOTS,
    MOST_STEPS,
    Intermission,
    Prices,
    Rates,
    Steps,
)
from app.campaign.records import Record
from app.campaign.upgrades import Upgradable
from app.formats.amounts import whole_number
from app.formats.problems import Problem, quoted
from app.locales.language import Message
from app.rules.feats import Feat
from app.web.incoming.form_models import FormModel, Number, read_form
from app.web.incoming.forms import TypedForm, revision_of

_Price = Annotated[Number, Field(ge=0, le=MOST_FUNDS)]


def _price_list(typed: str) -> list[int]:
    words = unicodedata.normalize("NFKC", typed).split()
    if len(words) > MOST_STEPS:
        raise Problem(Message("at most %(most)s steps", most=MOST_STEPS))
    return [_one_price(word) for word in words]


def _one_price(word: str) -> int:
    if "," in word.rstrip(","):  # `500,750` could be one price or two.
        raise Problem(Message("put spaces between the prices, and no commas inside them"))
    price = whole_number(word.rstrip(","))
    if price is None or not 0 <= price <= MOST_FUNDS:
        cause = Message("%(found)s is not a price from 0 to %(most)s", most=MOST_FUNDS)
        raise Problem(cause.fill(found=quoted(word)))
    return price


class _PriceFields(FormModel):
    purse: Literal["group", "pilots"]
    objective: _Price
    kill: _Price
    capture: _Price
    repair: _Price
    sale: _Price
    slots: Number = Field(ge=0, le=MOST_SLOTS)


class _StepFields(FormModel):
    gain: Number = Field(ge=1, le=MOST_GAIN)
    prices: Annotated[list[int], BeforeValidator(_price_list)]


class _PartField(FormModel):
    part: _Price | None = None  # blank if it is not on sale


def revision_of_prices(intermission: Intermission) -> int:
    return revision_of(intermission.prices, intermission.own_purses)


def prices_form(intermission: Intermission, abilities: Iterable[Record[Feat]]) -> TypedForm:
    prices, rates = intermission.prices, intermission.prices.rates
    values: dict[str, object] = {
        "revision": revision_of_prices(intermission),
        "purse": "pilots" if intermission.own_purses else "group",
        "objective": rates.objective,
        "kill": rates.kill,
        "capture": rates.capture,
        "repair": rates.repair,
        "sale": prices.sale,
        "slots": prices.slots,
    }
    for stat in Upgradable:
        steps = prices.steps_for(stat)
        values |= {f"gain-{stat}": steps.gain, f"prices-{stat}": " ".join(map(str, steps.prices))}
    values |= {f"part-{each.id}": prices.parts.get(each.value.name) for each in abilities}
    return TypedForm.showing(values)


def read_prices(form: TypedForm, abilities: Iterable[Record[Feat]]) -> tuple[Prices, bool] | None:
    """The prices, and whether each pilot has a purse. None if a field is at fault."""
    fields = read_form(form, _PriceFields)
    steps = {
        stat: Steps(row.gain, tuple(row.prices))
        for stat in Upgradable
        if (row := read_form(form, _StepFields, suffix=f"-{stat}"))
    }
    parts = {
        each.value.name: offer.part
        for each in abilities
        if (offer := read_form(form, _PartField, suffix=f"-{each.id}")) and offer.part is not None
    }
    if fields is None or form.errors:
        return None
    rates = Rates(fields.objective, fields.kill, fields.capture, fields.repair)
    return Prices(rates, steps, fields.sale, fields.slots, parts), fields.purse == "pilots"
