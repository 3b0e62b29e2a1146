"""Turns an answer that was typed in the group into its sender's command."""

import asyncio
from collections.abc import Iterable

from app.formats.groups.commands import GiveAnswer, folded
from app.live.battle import LiveBattle
from app.locales.language import Message
from app.odds.choices import best_counter, best_cover
from app.rules.commands import Answer, Counter, Decline, Evade, Shield
from app.rules.labels import label
from app.rules.reactions import Question
from app.rules.refusals import Refusal
from app.rules.units import Unit
from app.store.codes import new_id
from app.table.state import GameState, Prompt
from app.table.submissions import NotYours, StalePrompt, Submission
from app.table.viewer import Viewer
from app.table.visibility.state import VisibleState, visible
from app.views.names import listed
from app.views.refusals import refusal_message

_NOT_ASKED = Message("You are not being asked that now.")
_SECRET_CAUSE = Message("That answer is not possible. The battle's page says why.")


class NotAnswered(Exception):
    def __init__(self, why: Message) -> None:
        self.why = why


async def give_answer(battles: Iterable[LiveBattle], viewer: Viewer, typed: GiveAnswer) -> str:
    """Answers the first open question of that kind, and returns the id of its battle."""
    for live in battles:
        if prompt := _question_for(live.state, viewer, typed):
            # The whole group reads the cause, and it may tell of a sheet that they cannot see.
            masked = prompt.unit in live.state.table.masked
            try:
                await _submit(live, viewer, prompt, typed)
            except NotAnswered as refused:
                raise NotAnswered(_SECRET_CAUSE if masked else refused.why) from None
            return live.id
    raise NotAnswered(_NOT_ASKED)


def _question_for(state: GameState, viewer: Viewer, typed: GiveAnswer) -> Prompt | None:
    """A GM may command any unit on the page, but here answers only for their own."""
    question = Question.COVER if typed.do in ("cover", "decline") else Question.REACTION
    asked = (prompt for prompt in state.open_prompts if prompt.question is question)
    return next((each for each in asked if state.table.belongs_to(viewer, each.unit)), None)


async def _submit(live: LiveBattle, viewer: Viewer, prompt: Prompt, typed: GiveAnswer) -> None:
    try:
        answer = await asyncio.to_thread(_answer, visible(live.state, viewer), prompt.unit, typed)
        await live.submit(viewer, Submission([answer], new_id(), prompt.token))
    except Refusal as refusal:
        raise NotAnswered(refusal_message(refusal)) from None
    except (StalePrompt, NotYours):
        raise NotAnswered(_NOT_ASKED) from None


def _answer(state: VisibleState, unit: str, typed: GiveAnswer) -> Answer:
    match typed.do:
        case "shield":
            return Shield(unit)
        case "evade":
            return Evade(unit)
        case "decline":
            return Decline(unit)
        case "cover":
            return best_cover(state.battle, unit)
        case _:
            return _counter(state, state.battle.units[unit], typed.weapon)


def _counter(state: VisibleState, unit: Unit, typed: str) -> Counter:
    orders = state.table.orders_of(unit.id)
    named = _weapon_named(state, unit, typed) if typed else None
    best = best_counter(state.battle, unit.id, weapon=named or orders.weapon, mercy=orders.mercy)
    if named and not (best and best.weapon == named):
        assert state.battle.attack
        return Counter(unit.id, named, state.battle.attack.attackers[0])  # The rules say why not.
    if best is None:
        raise NotAnswered(Message("No weapon can counter this attack."))
    return best


def _weapon_named(state: VisibleState, unit: Unit, typed: str) -> str:
    """By its name in any language, or by a part that no other weapon's name has."""
    weapons, language = unit.machine.aimed_weapons, state.viewer.language
    names = {
        each.name: [folded(name) for name in (each.name, *dict(each.labels).values())]
        for each in weapons
    }
    found = [weapon for weapon in names if typed in names[weapon]] or [
        weapon for weapon in names if any(typed in name for name in names[weapon])
    ]
    if len(found) != 1:
        choices = listed((label(each.name, each.labels, language) for each in weapons), language)
        raise NotAnswered(Message("Name one of these weapons: %(weapons)s", weapons=choices))
    return found[0]
