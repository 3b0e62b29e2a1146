"""Confirming, correcting and withdrawing a result, each in one transaction."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

from sqlmodel import Session

from app.campaign.intermission.ledger import LedgerEntry, Reason, negated, total
from app.campaign.pilots.roster import Roster
from app.campaign.results.amendment import Amendment, AmendmentConflict
from app.campaign.results.effects import ResultEffects, origin_of, usual_result
from app.campaign.results.funds import Payout
from app.campaign.results.income import payout_of, terms_for
from app.campaign.results.result import Additions, CapturedMachine, ProposedOutcome, Result
from app.store import battles
from app.store.codes import new_id
from app.store.intermission.ledger import intermission_of, post
from app.store.intermission.shop import unwind
from app.store.pilots import roster
from app.store.repositories import HANGAR, PILOTS, RESULTS
from app.store.repository import EditConflict, NoSuchRecord, UnreadableRecord
from app.store.result_additions import AdditionsWriter
from app.store.snapshots import Unreadable
from app.store.story.gifts import give_rewards
from app.table.state import GameState


def proposed(session: Session, campaign: str, state: GameState) -> Result:
    """The default result, to pass to `confirm`, which works out the funds."""
    return usual_result(state, roster(session, campaign).pilots)


def confirm(session: Session, campaign: str, battle: str, effects: ResultEffects) -> Result:
    """Applies and stores the result. If one is confirmed already, returns that instead."""
    if earlier := RESULTS.find(session, campaign, battle):
        return earlier.value
    additions = Additions()
    if taken_back := withdrawn(session, campaign, battle):
        additions = taken_back.additions
        RESULTS.erase(session, campaign, battle)
    found = roster(session, campaign)
    for pilot in found.pilots:
        PILOTS.change(session, campaign, pilot, partial(effects.pilot_after, pilot))
    for machine in found.machines:
        HANGAR.change(session, campaign, machine, partial(effects.machine_after, machine))
        if effects.writes_off(machine):
            HANGAR.delete(session, campaign, machine)
    writer = AdditionsWriter(session, campaign, battle, additions)
    units = effects.state.battle.units
    prizes = tuple(writer.capture(units[each.unit], each.damage) for each in effects.taken)
    writer.add_met_machines(effects)
    terms = terms_for(effects.state, intermission_of(session, campaign), found.pilots)
    result = replace(
        effects.result,
        prizes=prizes,
        before=effects.before(found),
        additions=writer.additions,
        payout=payout_of(effects.state, effects.result, terms),
    )
    _pay(session, campaign, battle, Reason.RESULT, None, result.payout)
    RESULTS.add(session, campaign, battle, result)
    give_rewards(session, campaign, battle)
    return result


def withdrawn(session: Session, campaign: str, battle: str) -> Result | None:
    """The withdrawn result, which is stored as a deleted record until another is confirmed."""
    try:
        record = RESULTS.get(session, campaign, battle, even_deleted=True)
    except NoSuchRecord:
        return None
    return record.value if record.deleted else None


def confirmed_captures(session: Session, campaign: str, battle: str) -> tuple[str, ...] | None:
    """The captured units, or None if no result is confirmed."""
    try:
        record = RESULTS.find(session, campaign, battle)
    except UnreadableRecord:  # The battle itself can still be opened.
        return None
    return tuple(each.unit for each in record.value.units if each.captured) if record else None


class LaterResult(Exception):
    """Only the newest result can be withdrawn: reconfirming another would overwrite later ones."""


def correct(session: Session, campaign: str, battle: str, old: ResultEffects, new: Result) -> None:
    """`old` has the result that the GM was shown."""
    _require_unchanged(session, campaign, battle, old.result)
    corrected = _amend(session, campaign, battle, old, new)
    paid = old.result.payout
    payout = payout_of(old.state, new, paid.terms if paid else None)
    _pay(session, campaign, battle, Reason.CORRECTION, paid, payout)
    RESULTS.change(session, campaign, battle, lambda _: replace(corrected, payout=payout))
    give_rewards(session, campaign, battle)


def withdraw(
    session: Session, campaign: str, battle: str, old: ResultEffects, proposal: Result
) -> None:
    """The result is kept as a deleted one, so that the next form starts from the GM's edits."""
    _require_unchanged(session, campaign, battle, old.result)
    if RESULTS.all(session, campaign)[-1].id != battle:
        raise LaterResult
    emptied = _amend(session, campaign, battle, old, replace(old.result, units=(), awards=()))
    withdrawn = replace(
        old.result.as_typed(),
        additions=emptied.additions,
        award_plan=old.result.award_plan,
        proposed=ProposedOutcome(proposal.verdict, proposal.units),
    )
    _pay(session, campaign, battle, Reason.WITHDRAWAL, old.result.payout, None)
    RESULTS.change(session, campaign, battle, lambda _: withdrawn)
    RESULTS.delete(session, campaign, battle)


def roster_to_amend(session: Session, campaign: str, old: ResultEffects) -> Roster:
    """The roster, including the machines that the result wrote off."""
    found, deleted = roster(session, campaign), HANGAR.all(session, campaign, deleted=True)
    lost = {record.id: record.value for record in deleted if old.writes_off(record.id)}
    return replace(found, machines={**found.machines, **lost})


def _pay(
    session: Session,
    campaign: str,
    battle: str,
    reason: Reason,
    old: Payout | None,
    new: Payout | None,
) -> None:
    """Enters the difference in the ledger. A purse that has spent it already goes into debt."""
    if amounts := total([negated(old.amounts) if old else {}, new.amounts if new else {}]):
        post(session, campaign, new_id(), LedgerEntry(reason, amounts, battle=battle))


def _require_unchanged(session: Session, campaign: str, battle: str, shown: Result) -> None:
    current = RESULTS.find(session, campaign, battle)
    if current is None or current.value != shown:
        raise EditConflict


def _amend(
    session: Session, campaign: str, battle: str, old: ResultEffects, result: Result
) -> Result:
    """Returns the new result as it is to be stored."""
    new = ResultEffects(old.state, result)
    flown = cache(lambda: set(_flown_since(session, campaign, battle)))  # Slow, and seldom needed.
    amendment = Amendment(old, new, roster(session, campaign), lambda key: key in flown())
    PILOTS.change_each(session, campaign, amendment.pilot)
    HANGAR.change_each(session, campaign, amendment.machine)
    for machine in {origin.machine for origin in old.state.table.origins.values()}:
        if machine and old.writes_off(machine) != new.writes_off(machine):
            with suppress(NoSuchRecord):
                move = HANGAR.delete if new.writes_off(machine) else HANGAR.restore
                move(session, campaign, machine)
    writer = AdditionsWriter(session, campaign, battle, old.result.additions)
    prizes = _amend_prizes(session, campaign, writer, amendment)
    if amendment.obstacles:
        raise AmendmentConflict(amendment.obstacles)
    writer.add_met_machines(new)
    writer.remove_surplus(new, amendment.flew_since)
    return replace(result, prizes=prizes, before=old.result.before, additions=writer.additions)


def _amend_prizes(
    session: Session, campaign: str, writer: AdditionsWriter, amendment: Amendment
) -> tuple[CapturedMachine, ...]:
    old, new = amendment.old, amendment.new
    wanted, retained = {each.unit: each for each in new.taken}, {}
    for taken, prize in zip(old.taken, old.result.prizes, strict=True):
        key, still = prize.machine, wanted.get(taken.unit)
        machine = HANGAR.find(session, campaign, key)
        if still:
            retained[taken.unit] = prize
        else:
            unwind(session, campaign, key)
            writer.give_back(taken, prize)
        if machine and still:
            change = partial(amendment.damaged, key, old=taken.damage, new=still.damage)
            HANGAR.change(session, campaign, key, change)
        elif machine:
            amendment.check_giving_back(key, machine.value)
    units = new.state.battle.units
    return tuple(
        retained.get(each.unit) or writer.capture(units[each.unit], each.damage)
        for each in new.taken
    )


def _flown_since(session: Session, campaign: str, battle: str) -> Iterator[str | None]:
    """The pilots and machines of each battle that was begun, or confirmed, after this result."""
    confirmed = {record.id: record.created_at for record in RESULTS.all(session, campaign)}
    for row in battles.of_campaign(session, campaign):
        if confirmed.get(row.id, row.created_at) > confirmed[battle]:
            with suppress(Unreadable):
                state = battles.newest_state(session, row.id)
                for origin in (origin_of(state, unit) for unit in state.battle.units):
                    yield from (origin.pilot, origin.machine)
