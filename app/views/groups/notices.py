"""What there is to announce in a battle. Each notice has a key, so that it is announced once."""

from dataclasses import dataclass

from app.table.decisions import decisions
from app.table.driver import is_decided
from app.table.state import GameState


@dataclass(frozen=True, slots=True)
class Notice:
    member: str | None  # none for the GM
    unit: str | None = None  # none if it is about the whole battle
    reminder: bool = False
    held: bool = False  # It cannot be acted on just now.


def notices_in(state: GameState) -> dict[str, Notice]:
    """Derived from the state alone, so a bot that reconnects gets only what is still true."""
    owners = state.table.owners
    if state.battle.over:
        return {f"over {member}": Notice(member) for member in (None, *owners.values())}
    if is_decided(state) and not state.battle.attack:
        return {"decided": Notice(None)}
    notices, open_now = {}, {prompt.unit for prompt in state.open_prompts}
    reminded = {wait.decision for wait in state.waits if wait.reminded}
    for key, prompt in decisions(state).items():
        held = state.table.paused or prompt.unit not in open_now
        notices[key] = Notice(owners.get(prompt.unit), prompt.unit, held=held)
        if key in reminded:
            notices[f"reminder {key}"] = Notice(owners.get(prompt.unit), prompt.unit, True, held)
    return notices
