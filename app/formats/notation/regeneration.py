"""Reads an ability such as `Regenerates 10%` or `每回合回复10%HP` as modifiers."""

import re
from collections import defaultdict
from collections.abc import Iterable

from app.formats.documents import LONGEST_NAME
from app.formats.text import fold
from app.rules.feats import Feat, FeatKind, Modifier, Stat
from app.rules.machines import Machine
from app.rules.terms import LARGEST_CHANGE

_STATS = {"hp": Stat.HP_PER_ROUND, "en": Stat.EN_PER_ROUND}
_WORDS = {
    "regenerates": "regen(?:erates?|eration)?|self[ -]?repairs?|再生|自动[回恢修]复|自我[回恢修]复",
    # Alone, these may as well be done once, or to an ally.
    "recovers": "recover[sy]?|regains?|restores?|repairs?|[回恢修]复",
    "each_round": "(?:per|each|every|a|/) *+(?:round|turn)|[每/](?:个|一)?(?:回合|轮)(?:开始时?)?",
    "figure": "hp|en",
    "amount": r"\+?[0-9]{1,5}+ *+%?",
    "filler": "of|its|max|full|and|最大|自身|的|点|和|与|[ ():.。]",
}
_WORD = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _WORDS.items()))
_NAMED_FOR_ITS_FIGURE = re.compile("(?:hp|en) *+(?:[回恢]复|recovery)")  # `HP回复10%`


def regenerations_of(machines: Iterable[Machine]) -> dict[str, Feat]:
    """An ability, named as it was typed, for each text that says only how much is regained."""
    texts = dict.fromkeys(text for machine in machines for text in machine.abilities)
    return {
        text: Feat(text, kind=FeatKind.ABILITY, modifiers=modifiers)
        for text in texts
        if len(text) <= LONGEST_NAME and (modifiers := _modifiers(fold(text)))
    }


def _modifiers(folded: str) -> tuple[Modifier, ...]:
    if _WORD.sub("", folded):
        return ()
    found = defaultdict(list)
    for word in _WORD.finditer(folded):
        found[word.lastgroup].append(word[0])
    repeats = found["each_round"] or _NAMED_FOR_ITS_FIGURE.match(folded)
    if len(found["amount"]) != 1 or not (found["regenerates"] or (found["recovers"] and repeats)):
        return ()
    amount, percent, _ = found["amount"][0].partition("%")
    if not 0 < int(amount) <= (100 if percent else LARGEST_CHANGE):
        return ()
    figures = dict.fromkeys(found["figure"] or ["hp"])
    return tuple(Modifier(_STATS[figure], int(amount), bool(percent)) for figure in figures)
