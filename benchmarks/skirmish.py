"""The game that every server is made to play: one battle, and commands that can go on for ever."""

from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]

SEATS = 6  # The first is the GM's, who plays red. The others share blue.

_GUN = {"effect": "physical", "method": "shooting", "range": [1, 4], "dice": "24d10", "en": 0}
_ZAKU = {
    "name": "Zaku II",
    "hp": 99_999,
    "en": 60,
    "attack": 13,
    "defense": 13,
    "mobility": 16,
    "move": 5,
    "shield": True,
    "suited": ["space", "ground"],
    "half_suited": ["underwater"],
    "weapons": [
        _GUN | {"name": "gun"},
        _GUN | {"name": "hawk", "method": "melee", "range": [1, 1], "dice": "35d10", "en": 8},
    ],
}
# Without morale nobody loses a turn, so the same commands fit whatever the dice show.
_GRUNT = {"name": "Grunt", "named": False, "melee": 5, "shooting": 5, "evasion": 5, "awakening": 5}


@dataclass(frozen=True)
class Skirmish:
    """Pairs of a blue unit and a red one, four cells apart."""

    units: int = 40
    width: int = 30
    height: int = 20

    def battle_file(self, members: list[str]) -> Json:
        """`members` are the ids of the seats after the GM's."""
        units: list[Json] = []
        for pair in range(self.units // 2):
            (x, y), sheets = self._place(pair), {"machine": "zaku", "pilot": "grunt"}
            owner = members[_blue_seat(pair) - 1]
            units.append({"id": f"b{pair}", "side": "blue", "at": [x, y], "owner": owner} | sheets)
            units.append({"id": f"r{pair}", "side": "red", "at": [x + 4, y]} | sheets)
        return {
            "format": 1,
            "map": self.height * ["~~~" + "." * (self.width - 5) + "#."],
            "machines": {"zaku": _ZAKU},
            "pilots": {"grunt": _GRUNT},
            "units": units,
            "order": [unit["id"] for unit in units],
        }

    def script(self) -> list[tuple[int, Json]]:
        """Seats and their commands, each of one step, for two rounds that end as they began."""
        script: list[tuple[int, Json]] = []
        for forward in 1, 0:
            for pair in range(self.units // 2):
                (x, y), seat = self._place(pair), _blue_seat(pair)
                blue, red = f"b{pair}", f"r{pair}"
                script += [
                    (seat, {"do": "move", "unit": blue, "to": [x + forward, y]}),
                    (seat, {"do": "attack", "unit": blue, "weapon": "gun", "targets": [red]}),
                    (0, {"do": "counter", "unit": red, "weapon": "gun"}),
                    (0, {"do": "move", "unit": red, "to": [x + 4 - forward, y]}),
                    (0, {"do": "end", "unit": red}),
                ]
        return script

    def _place(self, pair: int) -> tuple[int, int]:
        row, column = divmod(pair, self.width // 15)
        return 5 + 15 * column, 2 * row


def _blue_seat(pair: int) -> int:
    return 1 + pair % (SEATS - 1)


USUAL = Skirmish()
TENFOLD = Skirmish(units=200, width=100, height=100)
