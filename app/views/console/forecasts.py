"""The odds of each answer to an attack, as the attacker, the target and a coverer all see them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from app.odds.attacks import AttackOdds, FateOdds, attack_odds
from app.odds.choices import best_counter, risks
from app.odds.counters import CounterOdds
from app.odds.limits import TooLarge
from app.odds.volleys import TargetOdds
from app.rules.accuracy import Verdict
from app.rules.battle import Battle, Coverer, OpenAttack
from app.rules.blows import Blow, blow_of, blows_of
from app.rules.commands import Answer, Attack, Counter, Fire
from app.rules.dice import D20
from app.rules.options import answers
from app.rules.play import carry_out
from app.rules.reactions import Question, coverable, question_for
from app.rules.units import DESTROYED_AT
from app.table.visibility.masks import MaskedUnit
from app.views.console.loadout import StatChanges

BARS = 28
_SHOWN_MASS = 0.998  # of the probability; a plot leaves off the rest
MERCY_THRESHOLD = 0.01  # the chance of destroying from which mercy is offered
RISK_THRESHOLD = 0.01  # the chance of falling from which an answer has a warning


@dataclass(frozen=True, slots=True)
class Bar:
    """One bar of a damage plot: its chance, divided by what that much damage would do."""

    survives: float
    disables: float
    destroys: float

    @property
    def height(self) -> float:
        return self.survives + self.disables + self.destroys


@dataclass(frozen=True, slots=True)
class Plot:
    bars: list[Bar]
    top: int  # the damage at the right-hand edge
    disables_at: int
    destroys_at: int

    @property
    def tallest(self) -> float:
        return max(bar.height for bar in self.bars) or 1.0


def shared_top(spreads: Sequence[TargetOdds]) -> int:
    """One scale for plots that are compared, leaving off the thinnest tail."""

    def end(odds: TargetOdds) -> int:
        masses = enumerate(accumulate(odds.spread))
        return next((n for n, mass in masses if mass >= _SHOWN_MASS), 0) * odds.step

    per_bar = max(map(end, spreads), default=0) // BARS + 1
    return per_bar * BARS


def plot_of(odds: TargetOdds, hp: int, top: int) -> Plot:
    stacks = [[0.0, 0.0, 0.0] for _ in range(BARS)]
    for n, chance in enumerate(odds.spread):
        lost = n * odds.step
        if chance and lost < top:
            stacks[lost * BARS // top][(lost >= hp) + (hp - lost <= DESTROYED_AT)] += chance
    return Plot([Bar(*stack) for stack in stacks], top, hp, hp - DESTROYED_AT)


@dataclass(frozen=True, slots=True)
class CounterForecast:
    odds: CounterOdds
    weapon: str
    fate: FateOdds  # of the attacker that it is aimed at
    changes: StatChanges  # as things stand before the attack


@dataclass(frozen=True, slots=True)
class AnswerForecast:
    """What one answer would lead to."""

    answer: Answer | None
    victim: str
    hit: float
    damage: float  # on a hit
    fate: FateOdds  # of the victim
    plot: Plot
    counterattack: CounterForecast | None
    changes: StatChanges  # the modifiers that count only because of this answer

    @property
    def expected_damage(self) -> float:
        return self.hit * self.damage

    @property
    def may_destroy(self) -> bool:
        return self.fate.destroyed >= RISK_THRESHOLD

    @property
    def may_fell(self) -> bool:
        return self.fate.disabled + self.fate.destroyed >= RISK_THRESHOLD


@dataclass(frozen=True, slots=True)
class TargetForecast:
    target: str
    blows: list[Blow]
    answer_forecasts: list[AnswerForecast]
    if_mercy_differed: list[AnswerForecast]
    coverers: list[str]
    coverers_at_risk: list[str]  # those that it could destroy without mercy
    masked: bool

    @property
    def most_destroyed(self) -> float:
        """The highest chance of destroying the target, with mercy or without; 1 if unknown."""
        both_ways = self.answer_forecasts + self.if_mercy_differed
        return max((each.fate.destroyed for each in both_ways), default=1)

    @property
    def hit_range(self) -> tuple[float, float]:
        chances = [answer_forecast.hit for answer_forecast in self.answer_forecasts]
        return min(chances), max(chances)


def is_masked(battle: Battle, attack: OpenAttack) -> bool:
    """Whether a masked unit has a part in it, so that its odds cannot be known."""
    parties = (*attack.attackers, *attack.targets, *(by.unit for by in attack.coverers.values()))
    return any(isinstance(battle.units[unit], MaskedUnit) for unit in parties)


def hit_chances(battle: Battle, attack: OpenAttack) -> tuple[float, float] | None:
    """The first strike's lowest and highest chance to hit its targets, before any reaction."""
    if is_masked(battle, attack):
        return None
    blows = (blow_of(battle, attack, attack.strikes[0], target) for target in attack.targets)
    chances = list(map(_hit_chance, blows))
    return min(chances), max(chances)


def _hit_chance(blow: Blow) -> float:
    misses = sum(blow.verdict(face) is Verdict.MISS for face in range(1, D20.sides + 1))
    return 1 - (misses / D20.sides) ** blow.shots


def answer_forecasts(
    battle: Battle, choices: Sequence[tuple[str, Answer | None]]
) -> list[AnswerForecast]:
    """A forecast for each target and answer, or none if the odds are masked or too costly."""
    if battle.attack and is_masked(battle, battle.attack):
        return []
    try:
        worked_out = [attack_odds(battle, _attack_after(battle, answer)) for _, answer in choices]
    except TooLarge:
        return []
    pairs = list(zip(choices, worked_out, strict=True))
    top = shared_top([odds.targets[target] for (target, _), odds in pairs])
    return [_answer_forecast(battle, target, answer, odds, top) for (target, answer), odds in pairs]


def forecast_for(battle: Battle, command: Attack | Fire) -> list[TargetForecast]:
    """Before an attack is declared: each target, and every reaction that it could take."""
    declared = _declared(battle, command)
    other_way = None
    if isinstance(command, Attack):
        other_way = _declared(battle, replace(command, mercy=not command.mercy))
    assert declared.attack
    blows = blows_of(declared, declared.attack)
    forecasts = []
    for target in declared.attack.targets:
        choices = [(target, answer) for answer in _likely_answers(declared, target)]
        coverers = [unit.id for unit in declared.on_board if target in coverable(declared, unit)]
        forecasts.append(
            TargetForecast(
                target=target,
                blows=[blow for blow in blows if blow.target == target],
                answer_forecasts=answer_forecasts(declared, choices),
                if_mercy_differed=answer_forecasts(other_way, choices) if other_way else [],
                masked=is_masked(declared, declared.attack),
                coverers=coverers,
                coverers_at_risk=[each for each in coverers if _at_risk(declared, target, each)],
            )
        )
    return forecasts


def _declared(battle: Battle, command: Attack | Fire) -> Battle:
    battle = carry_out(battle, command).battle
    return carry_out(battle, Fire(command.unit)).battle if battle.joint else battle


def _at_risk(battle: Battle, target: str, coverer: str) -> bool:
    """Whether covering with no shield could destroy it, were the newest strike without mercy."""
    assert battle.attack
    if isinstance(battle.units[coverer], MaskedUnit):
        return True
    *earlier, newest = battle.attack.strikes
    attack = OpenAttack(
        strikes=(*earlier, replace(newest, mercy=False)),
        # Of the other targets only the first matters, since a super strike goes to it.
        targets=tuple(dict.fromkeys((battle.attack.targets[0], target))),
        coverers={target: Coverer(coverer, shield=False)},
    )
    [risk] = risks(battle, [(attack, coverer)])
    return risk.destroyed >= MERCY_THRESHOLD


def _likely_answers(battle: Battle, target: str) -> Sequence[Answer | None]:
    if question_for(battle, battle.units[target]) is not Question.REACTION:
        return [None]
    counter = best_counter(battle, target)
    others = [each for each in answers(battle, battle.units[target]) if each.do != "counter"]
    return [counter, *others] if counter else others


def _attack_after(battle: Battle, answer: Answer | None) -> OpenAttack:
    attack = (carry_out(battle, answer).battle if answer else battle).attack
    assert attack
    return attack


def _changes(battle: Battle, attack: OpenAttack, target: str) -> StatChanges:
    blows = (blow for blow in blows_of(battle, attack) if blow.target == target)
    return list(dict.fromkeys(change for blow in blows for change in blow.modifiers))


def _answer_forecast(
    battle: Battle, target: str, answer: Answer | None, odds: AttackOdds, top: int
) -> AnswerForecast:
    struck, attack = odds.targets[target], _attack_after(battle, answer)
    unconditional = _changes(battle, _attack_after(battle, None), target)
    counterattack = None
    if isinstance(answer, Counter):
        counter = odds.counters[target]
        changes = _changes(battle, attack.counters[target], counter.target)
        counterattack = CounterForecast(counter, answer.weapon, odds.fates[counter.target], changes)
    return AnswerForecast(
        answer=answer,
        victim=struck.victim,
        hit=struck.hit,
        damage=struck.mean_on_hit,
        fate=odds.fates[struck.victim],
        plot=plot_of(struck, battle.units[struck.victim].hp, top),
        counterattack=counterattack,
        changes=[each for each in _changes(battle, attack, target) if each not in unconditional],
    )
