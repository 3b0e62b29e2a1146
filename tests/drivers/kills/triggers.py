"""A mission in which each new round fires triggers, so the round says what must have fired."""

from collections import Counter

from tests.battle_files import battle_file, sturdy
from tests.drivers.kills.counts import Count
from tests.drivers.kills.writers import Writer, stored_steps
from tests.servers import of_kind

_HALF_HP = 50_000
_AT_HALF_IN_ROUND = {"A": 3, "b": 12}
_ONCE_IN_ROUNDS = range(2, 150, 3)
_BOTH = list(_AT_HALF_IN_ROUND)
_SAY = [{"do": "say", "text": "Hold on."}]
_TRIGGERS = [
    {
        "name": "wear",
        "every": "round",
        "when": {"round": 1},
        "then": [{"do": "set", "units": _BOTH, "hp": "-1"}],
    },
    {"name": "half", "every": "unit", "when": {"units": _BOTH, "hp_up_to": 50}, "then": _SAY},
    *({"name": f"once {n}", "when": {"round": n}, "then": _SAY} for n in _ONCE_IN_ROUNDS),
]


def _fired_by(number):
    """Each second command ends a round."""
    if number % 2 == 0:
        return []
    round_ = number // 2 + 2
    half = ["half"] * (round_ in _AT_HALF_IN_ROUND.values())
    return ["wear", *half, *[f"once {round_}"] * (round_ in _ONCE_IN_ROUNDS)]


class MissionPlayer(Writer):
    def __init__(self, campaign):
        super().__init__(campaign)
        units = {unit: {"hp": _HALF_HP + round_} for unit, round_ in _AT_HALF_IN_ROUND.items()}
        self.battle = campaign.start(sturdy(battle_file("Ab", **units)) | {"triggers": _TRIGGERS})

    def send(self, number):
        self.campaign.gm.do(self.battle, "end", unit=_BOTH[number % 2], id=str(number))

    def stored(self):
        """What fired in the step of each command, and the HP that is left."""
        steps = stored_steps(self.campaign.server, self.battle, since=1)
        fired = [
            (key, [event["trigger"] for event in of_kind("trigger_fired", events)])
            for key, _, events in steps
        ]
        units = self.campaign.gm.view(self.battle)["units"]
        return [*fired, {key: unit["hp"] for key, unit in units.items()}]

    def expected(self, requests):
        rounds = requests // 2 + 1
        hp = {unit: _HALF_HP + round_ - rounds for unit, round_ in _AT_HALF_IN_ROUND.items()}
        return [*((str(number), _fired_by(number)) for number in range(requests)), hp]

    def counts(self):
        fired = [name for _, names in self.stored()[:-1] for name in names]
        once = sum(name.startswith("once") for name in fired)
        return Counter(
            {
                Count.COMMANDS: self.acknowledged,
                Count.SINGLE_TRIGGERS: once,
                Count.REPEATING_TRIGGERS: len(fired) - once,
            }
        )
