"""Brings the JSON of a stored step up to `snapshots.VERSION`, one version at a time, as it is read.

An upgrade imports nothing from the rules. It has its own copy of the figures that were in force
when the data was written, and that copy must never change.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

Json = dict[str, Any]
# These read the battle's earlier steps (see `old_steps.py`), and are called only when needed.
ReadFalls = Callable[[], Sequence[object]]  # the falls up to and including this step
ReadOwners = Callable[[], Mapping[str, str]]  # each unit's owner before this step

_V1_PER_POINT, _V1_PER_POINT_IN_A_BURST = 10, 7
_V1_WEAK_POINT_MULTIPLIER, _V1_SHIELD_DIVISOR, _V1_AC_DIVISOR = 2, 2, 2
_V1_LARGEST_CHANGE, _V1_PERCENTS = 10_000, (-100, 400)
_V1_LADDER = 6, 8, 10, 12, 14, 16, 18, 20


def upgraded_events(version: int, events: list[Json], owners: ReadOwners) -> list[Json]:
    # What is misshapen is left for validation, which says where the fault is.
    with suppress(LookupError, TypeError, ValueError, AttributeError):
        if version < 2:
            _events_to_version_2(events, owners)
    return events


def upgraded_snapshot(version: int, snapshot: Json, falls: ReadFalls) -> Json:
    if version < 2:
        snapshot["battle"] = _battle_to_version_2(snapshot["battle"])
        if snapshot.get("falls") is None:  # The earliest battles did not record them.
            snapshot["falls"] = falls()
    if version < 3:  # "ask" was also what an order that nobody had set was stored as.
        for orders in snapshot["table"]["orders"].values():
            orders |= {key: "usual" for key in ("reaction", "cover") if orders.get(key) == "ask"}
    return snapshot


def upgraded_setup(version: int, setup: Json) -> Json:
    if version < 3:
        setup["battle"]["rules"] = {"area_morale": False}  # the rule that it began with
        setup["mission"] = {}
    return setup


def _battle_to_version_2(battle: Json) -> Json:
    """Version 1 kept a side's modifiers only on its units. Version 2 has them by side too.

    A unit that changed sides took its old side's modifiers along, so each is given only to the
    sides where the largest share of the units in action have it.
    """
    everyone = (*battle["units"].values(), *battle["hidden"].values())
    units = [unit for unit in everyone if unit["hp"] > 0 and not unit.get("gone")]
    sizes = Counter(unit["side"] for unit in units)
    copies: defaultdict[str, dict[str, list[Any]]] = defaultdict(dict)  # by name, then by side
    for unit in units:
        for influence in unit.get("influences", ()):
            if influence.get("side_wide"):
                copies[influence["name"]].setdefault(unit["side"], []).append(influence)
    sides: dict[str, list[Any]] = {}
    for by_side in copies.values():
        shares = {side: len(found) / sizes[side] for side, found in by_side.items()}
        largest = max(shares.values())
        for side in (side for side, share in shares.items() if share == largest):
            sides.setdefault(side, []).append(by_side[side][0])
    return battle | {"side_influences": sides}


def _events_to_version_2(events: list[Json], owners: ReadOwners) -> None:
    """Attacks gain the figures that version 1 recomputed, and assignments the previous owner."""
    for event in events:
        if event["kind"] == "assigned" and event.get("previous", "") == "":
            event["previous"] = owners().get(event["unit"])
        if event["kind"] in ("attack", "area_attack"):
            for harm in event["harm"]:
                harm["was_wreck"] = harm["before"] <= 0
        if event["kind"] == "attack":
            for rolled in event["blows"]:
                _add_formula_figures(rolled["blow"]["formula"])
                _add_ac_divisors(rolled["blow"]["ac"])
                _add_pools(rolled["blow"], rolled["shots"])
            _add_inflicted(event["blows"], event["harm"])


def _add_formula_figures(formula: Json) -> None:
    modifiers = formula.get("dealt", []), formula.get("taken", [])
    amounts = (_total(terms, percent=False) for terms in modifiers)
    percents = (_within(_total(terms, percent=True), *_V1_PERCENTS) for terms in modifiers)
    formula.update(
        per_point=_V1_PER_POINT_IN_A_BURST if formula["burst"] else _V1_PER_POINT,
        added=sum(_within(each, -_V1_LARGEST_CHANGE, _V1_LARGEST_CHANGE) for each in amounts),
        multiplier=_V1_WEAK_POINT_MULTIPLIER if formula["weak_point"] else 1,
        divisor=_V1_SHIELD_DIVISOR if formula["shielded"] else 1,
        percentages=[100 + each for each in percents if each],
    )


def _add_ac_divisors(terms: list[Json]) -> None:
    for term in terms:
        if term.get("made_of"):
            term["divisor"] = _V1_AC_DIVISOR


def _add_pools(blow: Json, shots: list[Json]) -> None:
    rung = _V1_LADDER.index(blow["dice"]["sides"]) + _total(blow["die_steps"], percent=False)
    for shot in shots:
        if shot["verdict"] != "miss":
            stepped = _within(rung + (shot["verdict"] == "critical"), 0, len(_V1_LADDER) - 1)
            shot["pool"] = {"count": blow["dice"]["count"], "sides": _V1_LADDER[stepped]}


def _add_inflicted(blows: list[Json], harms: list[Json]) -> None:
    """Share out the HP that each victim lost: first to the blows without mercy, then in order."""
    unexplained = {harm["unit"]: harm["before"] - harm["after"] for harm in harms}
    for rolled in sorted(blows, key=lambda rolled: rolled["blow"]["mercy"]):
        victim = rolled["blow"]["victim"]
        lost = unexplained.get(victim, 0)
        rolled["inflicted"] = min(rolled["damage"], lost)
        unexplained[victim] = lost - rolled["inflicted"]


def _total(terms: list[Json], *, percent: bool) -> int:
    return sum(term["value"] for term in terms if term.get("percent", False) == percent)


def _within(value: int, least: int, most: int) -> int:
    return max(least, min(value, most))
