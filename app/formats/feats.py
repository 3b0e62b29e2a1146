"""The models that validate a battle file's feats and modifiers."""

from typing import Annotated, Self

from pydantic import ConfigDict, Field, TypeAdapter, model_validator

from app.formats.documents import Entry, Name, Prose, parse, validate
from app.formats.problems import Problem
from app.formats.sheets import Figure, Labelled, Score, Uses, labels_of
from app.locales.language import Language, Message
from app.rules.feats import Action, Feat, FeatKind, Modifier, Posture, Prerequisites, Stat, When
from app.rules.morale import Morale
from app.rules.pilots import Attribute
from app.rules.terms import LARGEST_CHANGE, PERCENTS
from app.rules.weapons import Effect, Method

MOST_MODIFIERS = 12
MOST_ACTION_ROUNDS = 99

_PER_ROUND = (Stat.HP_PER_ROUND, Stat.EN_PER_ROUND)
_SCALABLE = (Stat.DAMAGE_DEALT, Stat.DAMAGE_TAKEN, Stat.EN_COST, Stat.MOVE, *_PER_ROUND)
_MP_STATS = (Stat.MP_HIT, Stat.MP_MISSED, Stat.MP_SHOT_DOWN, Stat.MP_WAS_HIT, Stat.MP_DODGED)


class WhenEntry(Entry):
    method: Method | None = None
    effect: Effect | None = None
    reaction: Posture | None = None
    mercy: bool | None = None
    joint: bool | None = None
    morale: tuple[Morale, ...] = ()
    hp_up_to: Annotated[int, Field(ge=1, le=100)] | None = None


class ModifierEntry(Entry):
    changes: Stat
    by: Annotated[int, Field(ge=-LARGEST_CHANGE, le=LARGEST_CHANGE)]
    percent: bool = False
    when: WhenEntry = WhenEntry()

    @model_validator(mode="after")
    def _check(self) -> Self:
        check_modifier(self.modifier())
        return self

    def modifier(self) -> Modifier:
        return Modifier(self.changes, self.by, self.percent, When(**dict(self.when)))


def check_modifier(modifier: Modifier) -> None:
    """Raise a `Problem` whose place ends with the field at fault."""
    if modifier.by == 0:
        raise Problem(Message("a change of 0 changes nothing"), ["by"])
    if modifier.percent and modifier.changes not in _SCALABLE:
        cause = Message("only damage, EN cost, move, and HP or EN each round can change by percent")
        raise Problem(cause, ["percent"])
    least, most = PERCENTS
    if modifier.percent and not least <= modifier.by <= most:
        cause = Message("a percentage must be from %(least)s to %(most)s", least=least, most=most)
        raise Problem(cause, ["by"])
    for field in ("method", "effect", "reaction", "mercy", "joint", "morale"):
        given = getattr(modifier.when, field) not in (None, ())
        if given and (never := _why_never(modifier.changes, modifier.when, field)):
            raise Problem(never, ["when", field])


def _why_never(stat: Stat, when: When, field: str) -> Message | None:
    """Why the condition in `field` can never hold for this stat, or None if it can."""
    match field:
        case "morale" if stat in _PER_ROUND:
            return None
        case _ if stat in _PER_ROUND:
            return Message("a new round is no attack, so it can depend only on morale and HP")
        case "morale" if stat in _MP_STATS and {*when.morale} <= {Morale.CONFUSED, Morale.SUPER}:
            return Message("no modifier moves MP from 0 or from 200")
        case "morale" if not stat.defensive and {*when.morale} == {Morale.CONFUSED}:
            return Message("a confused pilot neither moves nor attacks")
        case "morale":
            return None
        case _ if stat is Stat.MOVE:
            return Message("moving is no attack, so it can depend only on morale and HP")
        case "mercy" | "joint" if stat in (Stat.EN_COST, Stat.RANGE):
            return Message("range and EN cost are settled before mercy or a joint attack is chosen")
        case "reaction" if not stat.defensive and when.reaction is not Posture.COUNTER:
            return Message("this counts when attacking, and only a counter is an attack")
        case "reaction" if when.reaction is Posture.COVER and stat in (Stat.AC, Stat.MP_DODGED):
            return Message("the roll is made against the target, never against whoever covers it")
        case "joint" if when.joint and not stat.defensive and when.reaction is Posture.COUNTER:
            return Message("a counter is never a joint attack")
    return None


class ActionEntry(Entry):
    en: Figure = 0
    rounds: Annotated[int, Field(ge=0, le=MOST_ACTION_ROUNDS)] = 0
    uses: Uses | None = None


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


_FEATS = TypeAdapter(dict[Name, FeatEntry], config=ConfigDict(defer_build=True))


def read_feats(data: bytes) -> dict[str, Feat]:
    return {name: entry.feat(name) for name, entry in validate(_FEATS, parse(data)).items()}
