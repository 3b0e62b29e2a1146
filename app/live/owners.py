"""A unit's owner must have a seat in the campaign."""

from app.formats.problems import Place, Problem, quoted
from app.locales.language import Message
from app.store import members
from app.store.database import Database


def check_owner(database: Database, campaign: str, owner: str, place: Place) -> None:
    if all(member.id != owner for member in database.read(members.of_campaign, campaign)):
        raise Problem(Message("%(id)s is no member of this campaign", id=quoted(owner)), place)
