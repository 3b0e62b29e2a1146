"""`sortie scenarios`: lists the shipped scenarios and episodes, or prints one as a battle file."""

import sys

from app.cli.terminal import say, stop
from app.content.scenarios import shipped_battles
from app.formats.battle_writing import write_scenario
from app.formats.scaling import for_players


def print_scenarios(key: str | None) -> None:
    battles = shipped_battles()
    if key is None:
        say("\n".join(battles))
    elif scenario := battles.get(key):
        full_table = for_players(scenario, len(scenario.seats))
        # As bytes, since a console's own code page may have no Chinese.
        sys.stdout.buffer.write(write_scenario(full_table).encode())
    else:
        stop(f"There is no scenario {key!r}. Use one of: {', '.join(battles)}.")
