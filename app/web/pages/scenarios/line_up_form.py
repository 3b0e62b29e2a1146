"""A line-up as its form carries it: `who-1` and `machine-1`, `who-2` and so on."""

from itertools import count, takewhile

from app.campaign.scenarios.draft import Draft
from app.campaign.scenarios.forces import Forces
from app.campaign.scenarios.line_up import LineUp, Sitter, own_machine, usual_line_up
from app.locales.language import Message
from app.web.incoming.forms import TypedForm

GM = "gm"  # as `who`, a stand-in for the GM; otherwise a pilot, a player or nobody
AUTOPILOT = "autopilot"  # as `who`, a stand-in that flies itself
STAND_IN = "stand-in"  # as `machine`; otherwise one of the hangar, or nothing for the pilot's own

_GONE = Message("This is no longer in the campaign. Choose again.")


def line_up_of(form: TypedForm, draft: Draft, forces: Forces) -> LineUp:
    """A form that has no rows is filled in with the usual line-up first."""
    if not draft.seats:
        return []
    if "who-1" not in form:
        for row, sitter in enumerate(usual_line_up(draft, forces), 1):
            form.set(f"who-{row}", _who(sitter) if sitter else "")
    rows = takewhile(lambda row: row <= len(draft.seats) or f"who-{row}" in form, count(1))
    sitters: list[Sitter | None] = []
    for row in rows:
        sitter = _sitter(form, row, forces)
        if sitter and sitter.pilot and any(each and each.pilot == sitter.pilot for each in sitters):
            form.refuse(f"who-{row}", Message("This pilot already has a seat."))
        elif sitter and any(each.pilot == sitter.pilot for each in draft.pieces if not each.seat):
            form.refuse(f"who-{row}", Message("This pilot is already on the map."))
        sitters.append(sitter)
    while len(sitters) > len(draft.seats) and sitters[-1] is None:
        sitters.pop()
    return sitters


def _who(sitter: Sitter) -> str:
    return sitter.pilot or sitter.player or (AUTOPILOT if sitter.flown else GM)


def _sitter(form: TypedForm, row: int, forces: Forces) -> Sitter | None:
    who, wished = form[f"who-{row}"], form[f"machine-{row}"]
    if wished not in ("", STAND_IN, *forces.hangar):
        form.refuse(f"machine-{row}", _GONE)
    machine = wished if wished in forces.hangar else None
    if who in forces.pilots:
        return Sitter(pilot=who, machine=machine if wished else own_machine(who, forces))
    if who in forces.players:
        return Sitter(player=who, machine=machine)
    if who in (GM, AUTOPILOT):
        return Sitter(machine=machine, flown=who == AUTOPILOT)
    if who:
        form.refuse(f"who-{row}", _GONE)
    return None
