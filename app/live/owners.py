"""A unit's owner must have a seat in the campaign, and not a spectator's."""

from app.formats.problems import Place, Problem, quoted
from app.locales.language import Message
from app.store import members
from app.store.database import Database
from app.table.viewer import Role


def check_owner(database: Database, campaign: str, owner: str, place: Place) -> None:
    seated = {member.id: member for member in database.read(members.of_campaign, campaign)}
    if owner not in seated:
        raise Problem(Message("%(id)s is no member of this campaign", id=quoted(owner)), place)
    if seated[owner].role == Role.SPECTATOR:
        name = quoted(seated[owner].name)
        raise Problem(Message("%(name)s is a spectator, and can play no unit", name=name), place)
