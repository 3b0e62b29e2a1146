"""The field of a form that chooses a new battle's pace."""

from app.locales.language import Message
from app.store import campaigns
from app.table.table import Pace
from app.table.viewer import Viewer
from app.web.incoming.forms import TypedForm
from app.web.site import Site


def chosen_pace(site: Site, gm: Viewer, form: TypedForm) -> Pace:
    """A form that has none is first filled in with the campaign's."""
    usual = site.database.read(campaigns.usual_pace, gm.campaign)
    if not form["pace"]:
        form.set("pace", usual)
    try:
        return Pace(form["pace"])
    except ValueError:
        form.refuse("pace", Message("Choose Live or By post."))
        return usual
