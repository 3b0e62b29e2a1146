"""Fills the feat editor's form from a feat, and reads a feat from it."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from app.campaign.feats import depends_on
from app.content.catalogue import shipped_feats
from app.formats.feats import MOST_ACTION_ROUNDS
from app.formats.sheets import LARGEST_FIGURE, MOST_USES
from app.locales.language import Language, Message
from app.rules.feats import NONE_NEEDED, Action, Feat, FeatKind, Prerequisites
from app.rules.labels import Labels, label
from app.rules.pilots import HIGHEST, Attribute
from app.web.incoming.form_models import FormModel, Name, Number, Prose, Tick, read_form_partly
from app.web.incoming.forms import TypedForm, language_fields
from app.web.incoming.modifier_form import modifier_fields, read_modifiers

_Score = Annotated[Number, Field(ge=0, le=HIGHEST)]


class _FeatFields(FormModel):
    kind: FeatKind
    action: Tick


class _WordingFields(FormModel):
    """The form has these once for each language."""

    name: Name = ""
    text: Prose = ""


class _ActionFields(FormModel):
    en: Number = Field(0, ge=0, le=LARGEST_FIGURE)
    rounds: Number = Field(0, ge=0, le=MOST_ACTION_ROUNDS)
    uses: Number | None = Field(None, ge=1, le=MOST_USES)


class _PrerequisiteFields(FormModel):
    melee: _Score = 0
    shooting: _Score = 0
    evasion: _Score = 0
    awakening: _Score = 0
    needs: tuple[str, ...]


def form_of(feat: Feat, revision: int, language: Language) -> TypedForm:
    return TypedForm.showing(
        {
            "revision": revision,
            **language_fields("name", feat.name, feat.labels, language),
            **language_fields("text", feat.text, feat.texts, language),
            "kind": feat.kind,
            "action": feat.action is not None,
            "en": feat.action.en if feat.action else 0,
            "rounds": feat.action.rounds if feat.action else 0,
            "uses": feat.action.uses if feat.action else None,
            **{str(attribute): score for attribute, score in feat.requires.scores},
            "needs": feat.requires.feats,
            **modifier_fields(feat.modifiers),
        }
    )


def read_feat(
    form: TypedForm, old: Feat | None, defined: Mapping[str, Feat], language: Language
) -> Feat:
    """Returns a feat even if the form has faults, so that the preview can show the rest."""
    wordings = {each: _wording(form, each) for each in Language}
    names = {each: wordings[each].name for each in Language if form[f"name_{each}"].strip()}
    if not names:
        form.refuse(f"name_{language}", Message("must not be empty"))
    name, labels = _name_and_labels(names or {language: ""}, old)
    texts = {each.value: wording.text for each, wording in wordings.items() if wording.text}
    fields = read_form_partly(form, _FeatFields, {"kind": FeatKind.FEAT})
    return Feat(
        name=name,
        labels=labels,
        text="".join(texts.values()) if len(texts) == 1 else "",
        texts=tuple(texts.items()) if len(texts) > 1 else (),
        kind=fields.kind,
        modifiers=read_modifiers(form),
        action=_action(form) if fields.action else None,
        requires=_prerequisites(form, old, defined)
        if fields.kind is FeatKind.FEAT
        else NONE_NEEDED,
    )


def possible_prerequisites(old: Feat | None, defined: Mapping[str, Feat]) -> list[str]:
    """The feats that may be prerequisites: its present ones, and any that makes no cycle."""
    others = (
        name
        for name, feat in defined.items()
        if feat.kind is FeatKind.FEAT and not (old and depends_on(name, old.name, defined))
    )
    return list(dict.fromkeys((*others, *(old.requires.feats if old else ()))))


def _wording(form: TypedForm, language: Language) -> _WordingFields:
    as_typed = {"text": form[f"text_{language}"].strip()}  # The preview shows one that is too long.
    return read_form_partly(form, _WordingFields, as_typed, suffix=f"_{language}")


def _name_and_labels(names: Mapping[Language, str], old: Feat | None) -> tuple[str, Labels]:
    first = next(iter(names.values()))
    name = old.name if old and (_has_a_fixed_key(old) or old.name in names.values()) else first
    labels = tuple((each.value, names.get(each, first)) for each in Language)
    return name, () if all(text == name for _, text in labels) else labels


def _has_a_fixed_key(feat: Feat) -> bool:
    """Rules and machines refer to shipped feats by key, and a key never shown need not change."""
    shown = {label(feat.name, feat.labels, each) for each in Language}
    return feat.name in shipped_feats() or feat.name not in shown


def _action(form: TypedForm) -> Action:
    fields = read_form_partly(form, _ActionFields)
    return Action(fields.en, fields.rounds, fields.uses)


def _prerequisites(form: TypedForm, old: Feat | None, defined: Mapping[str, Feat]) -> Prerequisites:
    fields = read_form_partly(form, _PrerequisiteFields)
    scores = ((each, getattr(fields, each)) for each in Attribute)
    needs = tuple(dict.fromkeys(fields.needs))
    if not {*needs} <= {*possible_prerequisites(old, defined)}:
        form.refuse("needs", Message("one of those feats is gone, or itself needs this one"))
    return Prerequisites(tuple((each, score) for each, score in scores if score), needs)
