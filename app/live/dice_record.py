"""Gathering a campaign's dice from its battles, its checks and its chat."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from sqlmodel import Session

from app.rules.dice import D20
from app.store import battles, chat
from app.store.database import Database
from app.store.shelves import CALLS, PILOTS
from app.store.snapshots import Unreadable
from app.table.steps import FIRST_STEP
from app.table.viewer import Viewer
from app.views.campaign.dice import BattleDice, DiceRecord, Face, UndoneIn, battle_dice, record_of
from app.views.campaign.pilots import may_see
from app.views.names import battle_title
from app.views.people import People


def dice_record(database: Database, viewer: Viewer, people: People) -> DiceRecord:
    """It is slow the first time, so keep it off the event loop."""
    d20s, undone = database.read(_between_battles, viewer), []
    anyone_alike = replace(viewer, member="")
    for row in database.read(battles.of_campaign, viewer.campaign):
        with suppress(Unreadable):  # Its own page says so.
            step = database.read(battles.newest_step, row.id)
            dice = _of_battle(database, row.id, step, anyone_alike)
            d20s += dice.d20s
            if dice.undone:
                title = battle_title(row.title, tuple(row.labels.items()), viewer.language)
                undone.append(UndoneIn(row.id, title, dice.undone))
    return record_of(d20s, undone, people)


@lru_cache(maxsize=512)
def _of_battle(database: Database, battle: str, step: int, viewer: Viewer) -> BattleDice:
    """Steps are only appended, so a battle is read again only once it has moved on."""
    first = database.read(battles.moment_at, battle, FIRST_STEP)
    newest = database.read(battles.moment_at, battle, step)
    steps = database.read(battles.logged, battle, 0, step)
    return battle_dice(steps, first.table.owners, newest, viewer)


def _between_battles(session: Session, viewer: Viewer) -> list[Face]:
    in_chat = [
        (message.author, die.face)
        for message in chat.with_rolls(session, viewer)
        for roll in message.rolls
        for die in roll.dice
        if die.sides == D20.sides
    ]
    return [*in_chat, *_in_checks(session, viewer)]


def _in_checks(session: Session, viewer: Viewer) -> Iterator[Face]:
    campaign = viewer.campaign
    pilots = [*PILOTS.all(session, campaign), *PILOTS.all(session, campaign, deleted=True)]
    known = {pilot.id for pilot in pilots if may_see(viewer, pilot.value)}
    for kept in CALLS.all(session, campaign):
        players = dict(kept.value.players)
        for check in kept.value.call.checks:
            if check.roll.unit in known:
                yield players.get(check.roll.unit), check.roll.total
