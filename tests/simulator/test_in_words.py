from collections import Counter

import pytest

from app.formats.battle_file import scenario_of
from app.locales.language import Language
from app.simulator.in_words import in_words
from app.simulator.outcomes import Cause, Ending
from app.simulator.tallies import Tally
from app.simulator.trials import trial_of
from tests.games import gone, mission_file, objective

OBJECTIVES = [
    objective("blue", gone("red")),
    objective("red", gone("blue")),
    objective("red", {"round": 9}, text="Too late", texts={"zh": "来不及了"}),
]
WON, WIPED_OUT, LATE = (Ending(e["winner"], Cause.OBJECTIVE, n) for n, e in enumerate(OBJECTIVES))


def said(endings, rounds=(), language=Language.EN):
    trial = trial_of(scenario_of(mission_file("Ab", objectives=OBJECTIVES)))
    tally = Tally(Counter(endings), Counter(rounds))
    return [each.say(language) for each in in_words(trial, tally, language)]


def test_it_gives_the_chance_the_length_and_the_commonest_loss_and_draw():
    endings = {WON: 12, WIPED_OUT: 2, LATE: 4, Ending(None, Cause.TIME): 2}
    assert said(endings, [2, 4, 4, 5, 5, 6, 6, 20]) == [
        "The players win about 6 in 10 battles.",
        "It usually takes 4 to 6 rounds.",
        "It is most often lost this way: “Too late”.",
        "10% are draws, most often: it is still undecided after 30 rounds.",
    ]
    assert "来不及了" in said(endings, language=Language.ZH)[1]


@pytest.mark.parametrize(
    ("won", "words"), [(100, "every"), (99, "nearly always"), (1, "hardly ever"), (0, "no battle")]
)
def test_a_near_certainty_is_not_called_certain(won, words):
    assert words in said(+Counter({WON: won, LATE: 100 - won}))[0]
