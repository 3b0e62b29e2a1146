"""A form in the battle page's dialog. It sits outside every pushed region, so typing is safe."""

from collections.abc import Mapping

from fastapi import Request, Response

from app.rules.refusals import Refusal
from app.store.codes import new_id
from app.table.commands import AnyCommand
from app.table.submissions import Submission
from app.views.refusals import worded
from app.web.access.identity import Place
from app.web.incoming.forms import WHOLE_FORM, TypedForm
from app.web.outgoing.responses import page
from app.web.pages.battle.page import battle_parts
from app.web.site import Site


def dialog(
    site: Site,
    request: Request,
    place: Place,
    template: str,
    form: TypedForm,
    more: Mapping[str, object],
) -> Response:
    context = {**battle_parts(site, place), "form": form, **more}
    return page(request, template, context, 422 if form.errors else 200)


async def submit_from(form: TypedForm, place: Place, command: AnyCommand) -> Response | None:
    """The answer that closes the dialog, or none if the form now says why it was refused."""
    try:
        await place.live.submit(place.viewer, Submission([command], form["once"][:64] or new_id()))
    except Refusal as refusal:
        form.refuse(WHOLE_FORM, worded(refusal))
        return None
    return Response(status_code=204)
