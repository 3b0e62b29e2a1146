"""Feats as a battle file writes them."""

from typing import Annotated

from pydantic import Field, TypeAdapter

from app.formats.documents import Entry, Name, Prose, parse, validate
from app.formats.modifiers import MOST_MODIFIERS, ModifierEntry
from app.formats.sheets import Figure, Labelled, Score, labels_of
from app.locales.language import Language
from app.rules.feats import Action, Feat, FeatKind, Prerequisites
from app.rules.pilots import Attribute

MOST_ACTION_ROUNDS = 99


class ActionEntry(Entry):
    en: Figure = 0
    rounds: Annotated[int, Field(ge=0, le=MOST_ACTION_ROUNDS)] = 0


class PrerequisitesEntry(Entry):
    scores: dict[Attribute, Score] = Field(default_factory=dict)
    feats: tuple[Name, ...] = ()


class FeatEntry(Labelled):
    """Its name is its key in the file's `feats`."""

    text: Prose = ""
    texts: dict[Language, Prose] = Field(default_factory=dict)
    kind: FeatKind = FeatKind.FEAT
    modifiers: Annotated[tuple[ModifierEntry, ...], Field(max_length=MOST_MODIFIERS)] = ()
    action: ActionEntry | None = None
    requires: PrerequisitesEntry = PrerequisitesEntry()

    def feat(self, name: str) -> Feat:
        return Feat(
            name=name,
            text=self.text,
            kind=self.kind,
            modifiers=tuple(entry.modifier() for entry in self.modifiers),
            action=Action(**dict(self.action)) if self.action else None,
            requires=Prerequisites(tuple(self.requires.scores.items()), self.requires.feats),
            labels=self.label_pairs,
            texts=labels_of(self.texts),
        )


_FEATS = TypeAdapter(dict[Name, FeatEntry])


def read_feats(data: bytes) -> dict[str, Feat]:
    return {name: entry.feat(name) for name, entry in validate(_FEATS, parse(data)).items()}
