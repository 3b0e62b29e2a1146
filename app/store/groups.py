"""A campaign's chat group: its bot's token, QQ numbers, Apprise addresses and what it was told.

No export holds any of it. Only the hash of a token or a code is stored.
"""

import sqlite3
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime, timedelta
from enum import StrEnum

from sqlalchemy import bindparam
from sqlmodel import Session, col, delete, select

from app.locales.language import Language
from app.store import members
from app.store.codes import hashed, new_id
from app.store.commits import Statement
from app.store.repository import EditConflict
from app.store.rows import AnnouncedRow, CampaignRow, GroupRow, MemberRow, QqLinkRow
from app.table.viewer import Role

CODE_LIFETIME = timedelta(minutes=10)
_CODE_LENGTH = 8  # It is typed on a phone.

_NOT_DELETED = col(CampaignRow.deleted_at).is_(None)
_TOKEN_HOLDER = (
    select(GroupRow.campaign_id)
    .join(CampaignRow)
    .where(_NOT_DELETED, GroupRow.token_hash == bindparam("hash"))
)
_ADDRESSES = (
    select(GroupRow.addresses)
    .join(CampaignRow)
    .where(_NOT_DELETED, GroupRow.campaign_id == bindparam("id"), GroupRow.addresses != "")
)


class Channel(StrEnum):
    QQ = "qq"
    APPRISE = "apprise"


def of_campaign(session: Session, campaign: str, language: Language = Language.EN) -> GroupRow:
    """The campaign's group, or a blank one in `language` if it has none."""
    return session.get(GroupRow, campaign) or GroupRow(campaign_id=campaign, language=language)


def token_holder(token: str) -> Statement:
    """Selects the campaign whose bot has this token, unless it is deleted."""
    return Statement(_TOKEN_HOLDER, {"hash": hashed(token)})


def addresses_of(campaign: str) -> Statement:
    """Selects its Apprise addresses as one row, unless it has none or is deleted."""
    return Statement(_ADDRESSES, {"id": campaign})


def set_token(
    session: Session, campaign: str, token: str, language: Language, revision: int | None = None
) -> bool:
    """False if it is the token already. With `revision`, an old form cannot bring one back."""
    row = of_campaign(session, campaign, language)
    if row.token_hash == hashed(token):
        return False
    if revision not in (None, row.revision):
        raise EditConflict
    row.token_hash = hashed(token)
    _save(session, row)
    return True


def end_token(session: Session, campaign: str) -> None:
    """The group is forgotten too. Members stay linked, for the next bot."""
    row = of_campaign(session, campaign)
    if row.token_hash:
        row.token_hash = row.qq_group = None
        _save(session, row)


def set_language(session: Session, campaign: str, language: Language) -> None:
    row = of_campaign(session, campaign)
    row.language = language
    session.add(row)


def set_addresses(session: Session, campaign: str, addresses: Sequence[str]) -> None:
    row = of_campaign(session, campaign)
    row.addresses = "\n".join(addresses)
    _save(session, row)


def _save(session: Session, row: GroupRow) -> None:
    row.revision += 1
    session.add(row)
    members.bump_access_revision(session, row.campaign_id)


def new_code(session: Session, campaign: str, member: str, now: datetime) -> str:
    """It replaces the member's last one."""
    members.present(session, campaign, member)
    row = session.get(QqLinkRow, member) or QqLinkRow(member_id=member, campaign_id=campaign)
    code = new_id()[:_CODE_LENGTH]
    row.code_hash, row.code_ends = hashed(code), now + CODE_LIFETIME
    session.add(row)
    return code


def with_code(session: Session, campaign: str, code: str, now: datetime) -> QqLinkRow | None:
    query = select(QqLinkRow).where(QqLinkRow.campaign_id == campaign)
    query = query.where(QqLinkRow.code_hash == hashed(code), col(QqLinkRow.code_ends) > now)
    return session.exec(query).first()


def link(
    session: Session, campaign: str, code: str, qq: int, group: int, now: datetime
) -> MemberRow | None:
    """Uses up the code, and returns its member. A QQ number has one seat in a campaign."""
    row = with_code(session, campaign, code, now)
    if row is None:
        return None
    member = members.present(session, campaign, row.member_id)
    for other in _links(session, campaign):
        if other.qq == qq:
            other.qq = None
    row.qq, row.code_hash, row.code_ends = qq, None, None
    if member.role == Role.GM:
        of_campaign(session, campaign).qq_group = group
    members.bump_access_revision(session, campaign)
    return member


def unlink(session: Session, campaign: str, member: str) -> None:
    members.present(session, campaign, member)
    session.exec(delete(QqLinkRow).where(col(QqLinkRow.member_id) == member))
    members.bump_access_revision(session, campaign)


def numbers(session: Session, campaign: str) -> dict[str, int]:
    """The QQ number of each linked member."""
    return {row.member_id: row.qq for row in _links(session, campaign) if row.qq}


def _links(session: Session, campaign: str) -> Sequence[QqLinkRow]:
    return session.exec(select(QqLinkRow).where(QqLinkRow.campaign_id == campaign)).all()


def announced(session: Session, battle: str, channel: Channel) -> AnnouncedRow | None:
    return session.get(AnnouncedRow, (battle, channel))


def set_announced(
    session: Session, battle: str, channel: Channel, step: int, notices: Collection[str]
) -> None:
    row = AnnouncedRow(battle_id=battle, channel=channel, step=step, notices=sorted(notices))
    session.merge(row)


Grant = tuple[str, str, object]  # a campaign, what is granted, and to whom


def read_grants(database: sqlite3.Connection) -> Iterator[Grant]:
    """Reads the grants of a database that a backup is to replace. An older schema has none."""
    if database.execute("SELECT 1 FROM sqlite_master WHERE name = 'chat_group'").fetchone():
        groups = "SELECT campaign_id, token_hash, qq_group, addresses FROM chat_group"
        for campaign, token_hash, group, addresses in database.execute(groups):
            yield from ((campaign, "token", token_hash), (campaign, "group", group))
            yield from ((campaign, "address", each) for each in addresses.splitlines())
        yield from map(tuple, database.execute("SELECT campaign_id, member_id, qq FROM qq_link"))


def keep_only(session: Session, campaign: str, grants: Collection[Grant]) -> None:
    """For a restore: whatever has been ended since the backup stays ended."""
    for each in _links(session, campaign):
        each.code_hash = each.code_ends = None
        if (campaign, each.member_id, each.qq) not in grants:
            session.delete(each)
    row = of_campaign(session, campaign)
    if (campaign, "token", row.token_hash) not in grants:
        row.token_hash = None
    if (campaign, "group", row.qq_group) not in grants:
        row.qq_group = None
    kept = (each for each in row.addresses.splitlines() if (campaign, "address", each) in grants)
    row.addresses = "\n".join(kept)
