"""A trial is a scenario set up for simulation. Its variations have more or fewer grunts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count

from app.formats.conditions import Condition, RoundReached, UnitTest, parts_of
from app.formats.documents import Document
from app.formats.mission import NO_MISSION, Mission
from app.formats.mission_checks import NAMING_FIELDS
from app.formats.scenario import Scenario
from app.formats.stances import Tactic
from app.rules.battle import Battle
from app.rules.machines import Size
from app.rules.placing import nearest_free_place
from app.rules.refusals import Refusal
from app.rules.units import Unit
from app.table.table import Table

FIRST_WAVE_ROUND = 3
ROUNDS_BETWEEN_WAVES = 2
GRUNT_CHANGES = (-2, -1, 1, 2)
USUAL_ROUNDS, MOST_ROUNDS = 30, 200
ROUNDS_TO_FINISH = 10  # after the last round that a mission or a wave names


@dataclass(frozen=True, slots=True)
class Wave:
    round: int
    units: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Trial:
    battle: Battle  # not yet begun
    waves: tuple[Wave, ...] = ()
    players: tuple[str, ...] = ()  # the players' units, which cannot see through masks
    masked: tuple[str, ...] = ()
    left_out: bool = False  # whether the scenario's hidden units were dropped
    side: str = "blue"  # the players', for which the difficulty is judged
    mission: Mission = NO_MISSION
    tactics: Mapping[str, Tactic] = field(default_factory=dict)

    @property
    def has_objectives(self) -> bool:
        return bool(self.mission.active_objectives)

    @property
    def last_round(self) -> int:
        """A battle that is still undecided after it is a draw."""
        named = [part.round for part in _conditions(self.mission) if isinstance(part, RoundReached)]
        latest = max(named + [wave.round for wave in self.waves], default=0)
        return min(max(USUAL_ROUNDS, latest + ROUNDS_TO_FINISH), MOST_ROUNDS)

    @property
    def units(self) -> list[Unit]:
        return list(self.battle.everyone.values())

    @property
    def table(self) -> Table:
        """One member owns all the players' units, and the autopilot plays every unit."""
        owners = dict.fromkeys(self.players, "players")
        on_autopilot = tuple(self.battle.everyone)
        return Table(owners=owners, masked=self.masked, flown=on_autopilot, tactics=self.tactics)

    @property
    def sides(self) -> list[str]:
        """The sides with a unit in action or a way to win, the players' first."""
        sides = [unit.side for unit in self.units if unit.in_action]
        sides += [each.winner for each in self.mission.active_objectives if each.winner]
        for effect in self.mission.effects:
            sides += [
                side for key in ("side", "winner") if isinstance(side := effect.get(key), str)
            ]
        return sorted(dict.fromkeys(sides), key=lambda side: side != self.side)

    @property
    def is_one_sided(self) -> bool:
        """A side can play a mission alone, as in a race against time."""
        return len(self.sides) < 2 and not self.has_objectives

    @property
    def grunts(self) -> list[Unit]:
        """The grunts on the board at the start, of the enemy side that has most of them.

        One that the mission names is no mere grunt.
        """
        named = _named_units(self.mission)
        grunts = [
            unit
            for unit in self.battle.on_board
            if unit.active and not unit.pilot.named and unit.machine.size is not Size.SHIP
            if unit.side != self.side and unit.id not in named
        ]
        most = Counter(unit.side for unit in grunts).most_common(1)
        return [unit for unit in grunts if unit.side == most[0][0]]


def trial_of(scenario: Scenario, first_wave: int | None = FIRST_WAVE_ROUND) -> Trial:
    """Hidden units with no wave form one together. With no `first_wave`, they are all left out.

    No wave is made up for a scenario with objectives, nor for a unit that a trigger brings in.
    """
    battle, side = scenario.battle, scenario.players_side
    players = tuple(dict.fromkeys((*scenario.seats, *scenario.owners)))
    masked = tuple(unit for unit in scenario.masked if unit not in players)
    mission, tactics = scenario.starting_mission, scenario.tactics
    trial = Trial(battle, (), players, masked, side=side, mission=mission, tactics=tactics)
    if trial.has_objectives:
        return trial
    if first_wave is None:
        return replace(trial, battle=replace(battle, hidden={}), left_out=bool(battle.hidden))
    brought = mission.brought_in
    waves: dict[str | None, list[str]] = {}
    for unit in sorted(battle.hidden.values(), key=lambda unit: unit.aboard is not None):
        if unit.id not in brought:
            waves.setdefault(scenario.waves.get(unit.id), []).append(unit.id)
    rounds = count(first_wave, ROUNDS_BETWEEN_WAVES)
    timed = tuple(Wave(next(rounds), tuple(units)) for units in waves.values())
    return replace(trial, waves=timed)


def _conditions(mission: Mission) -> list[Condition]:
    """With all their parts."""
    whole = [each.when for each in mission.objectives] + [each.when for each in mission.triggers]
    return [part for condition in whole for _, part in parts_of(condition)]


def _named_units(mission: Mission) -> set[str]:
    named = _units_in(mission.effects)
    for part in _conditions(mission):
        if isinstance(part, UnitTest):
            named.update(part.units or (), [part.near] if part.near else ())
    return named


def _units_in(effects: Iterable[Document]) -> set[str]:
    fields = [key for key, kind in NAMING_FIELDS.items() if kind == "unit"]
    given = (effect[key] for effect in effects for key in fields if key in effect)
    return {str(unit) for each in given for unit in (each if isinstance(each, list) else [each])}


def variations(trial: Trial) -> Iterator[tuple[int, Trial]]:
    """Each change in the number of grunts that there is room for, and that leaves a fight."""
    for change in GRUNT_CHANGES if trial.grunts else ():
        if len(trial.grunts) + change < 0:
            continue
        try:
            varied = _with_more(trial, change) if change > 0 else _with_fewer(trial, -change)
        except Refusal:
            continue
        if varied.sides == trial.sides:
            yield change, varied


def _with_fewer(trial: Trial, number: int) -> Trial:
    battle, gone = trial.battle, {unit.id for unit in trial.grunts[-number:]}
    units = {key: unit for key, unit in battle.units.items() if key not in gone}
    order = tuple(key for key in battle.order if key not in gone)
    return replace(trial, battle=replace(battle, units=units, order=order))


def _with_more(trial: Trial, number: int) -> Trial:
    """Adds copies of the last grunts listed, each beside its original."""
    battle, grunts, tactics = trial.battle, trial.grunts[::-1], dict(trial.tactics)
    for index in range(number):
        model = grunts[index % len(grunts)]
        ids = (f"{model.id}+{suffix}" for suffix in count(1))
        key = next(key for key in ids if key not in battle.everyone)
        copy = replace(model, id=key)
        battle = battle.with_units(replace(copy, at=nearest_free_place(battle, copy, copy.corner)))
        battle = replace(battle, order=(*battle.order, key) if battle.order else ())
        if model.id in tactics:
            tactics[key] = tactics[model.id]
    return replace(trial, battle=battle, tactics=tactics)
