"""A study's findings as a few sentences: the chance to win, the length, and how it is lost."""

from app.locales.language import Language, Message
from app.simulator.outcomes import Cause, Ending
from app.simulator.tallies import Share, Tally
from app.simulator.trials import Trial

_NOTABLE_DRAWS = 0.05

_CAUSES = {
    Cause.LAST_STANDING: Message("only one side is left in action"),
    Cause.TRIGGER: Message("a trigger ends the battle"),
    Cause.STALEMATE: Message("nobody attacks any more, for want of EN or of a way through"),
    Cause.TIME: Message("it is still undecided after %(rounds)s rounds"),
}


def in_words(trial: Trial, tally: Tally, language: Language) -> list[Message]:
    """The chance comes first. The tally must hold a battle."""
    said = [_chance(tally.wins(trial.side))]
    if tally.decided_in:
        said.append(_length(sorted(tally.decided_in.elements())))
    endings = [ending for ending, _ in tally.usual_endings]
    if loss := next((each for each in endings if each.winner not in (trial.side, None)), None):
        how = how_it_ended(trial, loss, language)
        if loss.cause is Cause.LAST_STANDING:
            how = Message("all of the players' units fall")
        said.append(Message("It is most often lost this way: %(how)s.", how=how))
    if tally.draws.chance >= _NOTABLE_DRAWS:
        how = how_it_ended(trial, next(each for each in endings if each.winner is None), language)
        share = f"{tally.draws.chance:.0%}"
        said.append(Message("%(share)s are draws, most often: %(how)s.", share=share, how=how))
    return said


def how_it_ended(trial: Trial, ending: Ending, language: Language) -> Message:
    if ending.cause is Cause.TIME:
        return _CAUSES[Cause.TIME].fill(rounds=trial.last_round)
    if ending.objective is None:
        return _CAUSES[ending.cause]
    objective = trial.mission.objectives[ending.objective]
    return Message("“%(objective)s”", objective=objective.texts.get(language) or objective.text)


def _chance(wins: Share) -> Message:
    if wins.times == wins.of:
        return Message("The players won every battle.")
    if not wins.times:
        return Message("The players won no battle.")
    match round(10 * wins.chance):
        case 10:
            return Message("The players nearly always win.")
        case 0:
            return Message("The players hardly ever win.")
        case times:
            return Message("The players win about %(times)s in 10 battles.", times=times)


def _length(rounds: list[int]) -> Message:
    """The middle half of the battles that were won or lost."""
    least, most = rounds[len(rounds) // 4], rounds[3 * len(rounds) // 4]
    if least == most:
        return Message("It usually ends in round %(round)s.", round=least)
    return Message("It usually takes %(least)s to %(most)s rounds.", least=least, most=most)
