"""Who may take a feat (rule 1.6)."""

from app.rules.feats import Prerequisites
from app.rules.pilots import Pilot


def unmet(prerequisites: Prerequisites, pilot: Pilot) -> Prerequisites:
    """Those that the pilot lacks. It is false when there are none."""
    return Prerequisites(
        scores=tuple(each for each in prerequisites.scores if pilot.score(each[0]) < each[1]),
        feats=tuple(name for name in prerequisites.feats if name not in pilot.feats),
    )
