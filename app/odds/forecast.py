"""Where every unit may stand after one command."""

from app.odds.attacks import attack_odds
from app.odds.fates import FateOdds, present_fates
from app.rules.battle import Battle
from app.rules.commands import Command, Reveal
from app.rules.legality import allowed
from app.rules.play import carry_out, ready_to_roll


def forecast(battle: Battle, command: Command) -> dict[str, FateOdds]:
    """For hidden units too. A command that is refused changes nothing. Raises `TooLarge`."""
    # An arrival rolls dice, but only for its place in the order.
    if isinstance(command, Reveal) or not allowed(battle, command):
        return present_fates(battle)
    battle = carry_out(battle, command).battle
    if battle.attack and ready_to_roll(battle):
        return dict(attack_odds(battle, battle.attack).fates)
    return present_fates(battle)
