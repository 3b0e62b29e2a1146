"""Turns a step's attack and its counters into the parts of a battle scene, one for each blow."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypedDict

from app.locales.language import Language, Message
from app.rules.battle import Reaction
from app.rules.events import Harm, RolledBlow
from app.rules.pilots import Occasion
from app.table.visibility.log import VisibleStep
from app.table.visibility.masked_events import MaskedHarm, MaskedRolledBlow
from app.views.duel.backdrops import backdrop_of
from app.views.duel.fighters import AimedAttack, AreaAttack, Attack, Fighter, Fighters
from app.views.duel.rolls import Outcome, Roll, outcome_of, roll_of
from app.views.duel.weapons import WeaponLook, weapon_look
from app.views.lines import line_for
from app.views.names import FALLEN_NAMES, number
from app.views.scene import Scene
from app.views.units import UnitViews

# A larger attack is abridged. The board and the log still show all of it.
MOST_PARTS, MOST_TARGETS, MOST_PARTNERS = 6, 3, 3

_CAPTIONS = {
    Outcome.MISS: Message("Miss"),
    Outcome.EVADE: Message("Evaded"),
    Outcome.CRITICAL: Message("Critical!"),
}
_OPENINGS = {
    "super": Message("Super strike"),
    "joint": Message("Joint attack"),
    "counter": Message("Counter"),
}


class Titled(TypedDict):
    kind: str
    title: str


class Target(Fighter):
    damage: str
    fate: Titled | None  # if this blow disables or destroys it


class Part(TypedDict):
    attacker: Fighter
    partners: list[Fighter]  # the others in a joint attack
    targets: list[Target]  # whoever is hit or missed: one, except for an area weapon
    covered: Fighter | None  # the unit whose place the target takes
    leftwards: bool
    openings: list[Titled]
    weapon: WeaponLook
    roll: Roll | None
    outcome: Outcome
    caption: str
    shielded: bool
    attack_tags: list[str]
    defence_tags: list[str]
    shout: str
    reply: str


class Duel(TypedDict):
    kind: Literal["duel"]
    unit: str
    target: str  # whom it aims at first, whoever is hit in the end
    backdrop: str
    parts: list[Part]


def duel_of(step: VisibleStep, later: Sequence[VisibleStep], scene: Scene) -> Duel:
    """The duel for a step that holds an attack. `scene` is the state after the `later` steps."""
    language = scene.state.viewer.language
    attacks = (event for each in (step, *later) for event in _attacks_in(each))
    writer = _PartWriter(step, scene.units, Fighters(attacks, scene.units, language), language)
    parts = [part for attack in _attacks_in(step) for part in writer.parts(attack)]
    del parts[MOST_PARTS - 1 : -1]
    first = _attacks_in(step)[0]
    if isinstance(first, AimedAttack):
        involved = [first.blows[0].blow.target, first.blows[0].blow.attacker]
    else:
        involved = [*(harm.unit for harm in first.harm), first.unit]
    backdrop = backdrop_of(scene, involved)
    return Duel(kind="duel", unit=involved[-1], target=involved[0], backdrop=backdrop, parts=parts)


def _attacks_in(step: VisibleStep) -> list[Attack]:
    return [event for event in step.events if isinstance(event, Attack)]


@dataclass(frozen=True, slots=True)
class _PartWriter:
    step: VisibleStep
    units: UnitViews
    fighters: Fighters
    language: Language

    def parts(self, attack: Attack) -> Iterator[Part]:
        if isinstance(attack, AreaAttack):
            yield self._area(attack)
            return
        last_hits = {each.blow.victim: each for each in attack.blows if each.hits}
        harms = {harm.unit: harm for harm in attack.harm}
        for rolled in attack.blows:
            last = last_hits.get(rolled.blow.victim) is rolled
            yield self._blow(attack, rolled, harms[rolled.blow.victim] if last else None)

    def _blow(
        self,
        attack: AimedAttack,
        rolled: RolledBlow | MaskedRolledBlow,
        harm: Harm | MaskedHarm | None,
    ) -> Part:
        blow, outcome = rolled.blow, outcome_of(rolled)
        struck = blow.victim if rolled.hits else blow.target
        covering = struck != blow.target
        evading = blow.reaction is Reaction.EVADE
        shielded = blow.formula.shielded and struck == blow.victim
        attackers = dict.fromkeys(each.blow.attacker for each in attack.blows)
        partners = [unit for unit in attackers if unit != blow.attacker][:MOST_PARTNERS]
        paid = next((each for each in attack.en if each.unit == blow.attacker), None)
        target = self._target(struck, rolled.inflicted, harm)
        kinds = {"joint": bool(partners), "counter": attack.counter, "super": blow.super_strike}
        openings = [self._titled(kind, _OPENINGS[kind]) for kind, holds in kinds.items() if holds]
        shout = Occasion.COUNTER if attack.counter else Occasion.ATTACK
        reply = Occasion.COVER if covering else Occasion.HIT if rolled.hits else Occasion.EVADE
        return Part(
            attacker=self.fighters.draw(blow.attacker, paid=paid),
            partners=[self.fighters.draw(unit) for unit in partners],
            targets=[target],
            covered=self.fighters.draw(blow.target) if covering else None,
            leftwards=self._stands_right_of(blow.attacker, blow.target),
            openings=openings,
            weapon=weapon_look(self.units[blow.attacker], blow.weapon, self.language, area=False),
            roll=roll_of(rolled, self.language),
            outcome=outcome,
            caption=_CAPTIONS[outcome].say(self.language) if outcome in _CAPTIONS else "",
            shielded=shielded,
            attack_tags=self._tags((Message("Mercy"), blow.mercy)),
            defence_tags=self._tags(
                (Message("Cover"), covering),
                (Message("Shield"), shielded),
                (Message("Failed to evade"), evading and bool(rolled.hits) and not covering),
            ),
            shout=self._line(blow.attacker, Occasion.SUPER_STRIKE if blow.super_strike else shout),
            reply=self._line(struck, Occasion.FALL if target["fate"] else reply),
        )

    def _area(self, attack: AreaAttack) -> Part:
        targets = [self._target(each.unit, hp_lost(each), each) for each in attack.harm]
        first = attack.harm[0].unit if attack.harm else None
        caught = Message("%(count)s in the area", count=len(targets))
        reply = Occasion.FALL if targets and targets[0]["fate"] else Occasion.HIT
        return Part(
            attacker=self.fighters.draw(attack.unit, paid=attack.en),
            partners=[],
            targets=targets[:MOST_TARGETS],
            covered=None,
            leftwards=self._stands_right_of(attack.unit, first or attack.unit),
            openings=[],
            weapon=weapon_look(self.units[attack.unit], attack.weapon, self.language, area=True),
            roll=None,
            outcome=Outcome.HIT,
            caption="",
            shielded=False,
            attack_tags=[Message("Area weapon").say(self.language)],
            defence_tags=[caught.say(self.language)],
            shout=self._line(attack.unit, Occasion.ATTACK),
            reply=self._line(first, reply) if first else "",
        )

    def _target(self, unit: str, damage: int, harm: Harm | MaskedHarm | None) -> Target:
        fate = None
        if (
            harm
            and harm.status in FALLEN_NAMES
            and not (harm.was_wreck and harm.status == "disabled")
        ):
            fate = self._titled(harm.status, FALLEN_NAMES[harm.status])
        return {**self.fighters.draw(unit, damage=damage), "damage": number(-damage), "fate": fate}

    def _stands_right_of(self, attacker: str, target: str) -> bool:
        """Two sides always face each other the same way, whichever of them attacks."""
        own, other = self.units[attacker].side.livery, self.units[target].side.livery
        return own > other or own == other > 0

    def _titled(self, kind: str, title: Message) -> Titled:
        return Titled(kind=kind, title=title.say(self.language))

    def _tags(self, *tags: tuple[Message, bool]) -> list[str]:
        return [tag.say(self.language) for tag, holds in tags if holds]

    def _line(self, unit: str, occasion: Occasion) -> str:
        return line_for(self.units[unit], occasion, self.step, self.language)


def hp_lost(harm: Harm | MaskedHarm) -> int:
    return harm.damage if isinstance(harm, MaskedHarm) else harm.before - harm.after
