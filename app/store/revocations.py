"""Keeping revoked access revoked when a backup is restored.

A backup knows nothing of what was revoked after it was made, so that is copied from the database
that it replaces. Databases that earlier restores replaced count too, for what those dropped.
"""

import sqlite3
from collections import ChainMap
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import takewhile
from pathlib import Path

from sqlmodel import Session, select

from app.store import campaigns, claims, groups, members, shares
from app.store.erasing import erase
from app.store.integrity import DamagedDatabase, reading
from app.store.rows import CampaignRow, ErasedRow, MemberRow, ShareRow, TokenRow
from app.table.viewer import Role


@dataclass(frozen=True, slots=True)
class MemberAccess:
    name: str
    role: str
    removed: bool


@dataclass(frozen=True, slots=True)
class TokenAccess:
    member: str
    revoked: bool
    suspended: bool


@dataclass(frozen=True, slots=True)
class CampaignAccess:
    revision: int
    invite: str
    deleted: bool
    members: dict[str, MemberAccess]
    tokens: dict[str, TokenAccess]  # by hash
    shares: dict[str, str | None]  # each battle's secret, if it is shared
    grants: set[groups.Grant] = field(default_factory=set)  # of its chat group


@dataclass(frozen=True, slots=True)
class AccessRecords:
    campaigns: dict[str, CampaignAccess]
    erased: set[str]


def read_access(file: Path) -> AccessRecords | None:
    """None if it cannot be read. Damage to its other tables does not matter."""
    try:
        with reading(file) as database:
            database.row_factory = sqlite3.Row
            return _read(database)
    except (DamagedDatabase, OSError, LookupError):
        return None


def _read(database: sqlite3.Connection) -> AccessRecords:
    """The file is left as it is, so it may be of revision 0002, which lacks a few columns."""
    campaigns = {
        row["id"]: CampaignAccess(
            dict(row).get("access_revision", 0), row["invite"], bool(row["deleted_at"]), {}, {}, {}
        )
        for row in database.execute("SELECT * FROM campaign")
    }
    campaign_of = {}
    for row in database.execute("SELECT * FROM member"):
        campaign = campaign_of[row["id"]] = campaigns[row["campaign_id"]]
        campaign.members[row["id"]] = MemberAccess(
            row["name"], row["role"], bool(row["removed_at"])
        )
    for row in database.execute("SELECT * FROM token"):
        campaign_of[row["member_id"]].tokens[row["hash"]] = TokenAccess(
            row["member_id"], bool(row["revoked"]), bool(dict(row).get("suspended"))
        )
    shares = "SELECT battle.campaign_id, id, secret FROM battle LEFT JOIN share ON battle_id = id"
    for campaign_id, battle, secret in database.execute(shares):
        campaigns[campaign_id].shares[battle] = secret
    for grant in groups.read_grants(database):
        campaigns[grant[0]].grants.add(grant)
    has_erased = database.execute("SELECT 1 FROM sqlite_master WHERE name = 'erased'").fetchone()
    erased = database.execute("SELECT id FROM erased") if has_erased else ()
    return AccessRecords(campaigns, {row["id"] for row in erased})


@dataclass(frozen=True, slots=True)
class CarriedOver:
    erased: list[str] = field(default_factory=list)  # campaigns' names
    to_confirm: list[str] = field(default_factory=list)  # campaigns' names
    no_longer_playing: list[MemberRow] = field(default_factory=list)


def carry_over(session: Session, replaced: Sequence[AccessRecords | None]) -> CarriedOver:
    """`session` is the backup's. `replaced` is newest first, with None for an unreadable one."""
    outcome, readable = CarriedOver(), [records for records in replaced if records]
    erased = {campaign_id for records in readable for campaign_id in records.erased}
    for campaign in campaigns.newest_first(session):
        if campaign.id in erased:
            outcome.erased.append(campaign.name)
            erase(session, campaign.id)
            continue
        # Only a database newer than the unreadable one can show that a link was not revoked.
        reliable = _not_older(campaign, list(takewhile(bool, replaced)))
        if copies := _not_older(campaign, readable):
            outcome.no_longer_playing.extend(_copy_access(session, campaign, copies))
        _copy_revoked_tokens(session, campaign.id, readable)
        if None in replaced:
            _suspend_tokens(session, campaign.id, ChainMap(*(copy.tokens for copy in reliable)))
            if not reliable:
                campaigns.replace_invite(session, campaign.id)
                shares.drop_all(session, campaign.id)
                groups.keep_only(session, campaign.id, ())
                outcome.to_confirm.append(campaign.name)
    for campaign_id in erased:
        session.merge(ErasedRow(id=campaign_id))
    return outcome


def _not_older(
    campaign: CampaignRow, databases: Sequence[AccessRecords | None]
) -> list[CampaignAccess]:
    """The copies of the campaign that are at least as new as the backup.

    A replaced database can be the older, when a server moves back to a machine that it once ran on.
    """
    copies = (records.campaigns.get(campaign.id) for records in databases if records)
    return [copy for copy in copies if copy and copy.revision >= campaign.access_revision]


def _copy_access(
    session: Session, campaign: CampaignRow, copies: Sequence[CampaignAccess]
) -> list[MemberRow]:
    """Returns the members who can no longer play their units."""
    newest = copies[0]
    campaign.invite, campaign.access_revision = newest.invite, newest.revision
    if newest.deleted and not campaign.deleted_at:
        campaign.deleted_at = datetime.now(UTC)
    claims.drop_all(session, campaign.id)  # Any of them may have been answered since.
    groups.keep_only(session, campaign.id, newest.grants)
    _copy_shares(session, campaign.id, ChainMap(*(copy.shares for copy in copies)))
    lowered = _lower_members(session, campaign.id, ChainMap(*(copy.members for copy in copies)))
    if members.gm_of(session, campaign.id) is None:
        _copy_gms(session, campaign.id, newest.members)
    _copy_tokens(session, campaign.id, ChainMap(*(copy.tokens for copy in copies)))
    return [member for member in lowered if member.removed_at or member.role == Role.SPECTATOR]


def _copy_shares(session: Session, campaign_id: str, secrets: Mapping[str, str | None]) -> None:
    for share in session.exec(select(ShareRow).where(ShareRow.campaign_id == campaign_id)).all():
        if secret := secrets.get(share.battle_id):
            share.secret = secret
        else:
            session.delete(share)


def _lower_members(
    session: Session, campaign_id: str, later: Mapping[str, MemberAccess]
) -> list[MemberRow]:
    """Copies removals and demotions. Seats and roles given since the backup are not copied."""
    lowered = []
    for member in members.of_campaign(session, campaign_id):
        now = later.get(member.id)
        if now and (now.removed or members.is_lower(now.role, member.role)):
            member.role = now.role
            member.removed_at = datetime.now(UTC) if now.removed else None
            lowered.append(member)
    return lowered


def _copy_gms(session: Session, campaign_id: str, later: Mapping[str, MemberAccess]) -> None:
    """For a campaign that has been handed over since the backup, and would have no GM."""
    for member_id, now in later.items():
        if now.role == Role.GM and not now.removed:
            new = MemberRow(id=member_id, campaign_id=campaign_id, name=now.name, role=Role.GM)
            member = session.get(MemberRow, member_id) or new
            member.role, member.removed_at = Role.GM, None
            session.add(member)


def _copy_tokens(session: Session, campaign_id: str, later: Mapping[str, TokenAccess]) -> None:
    """Includes new tokens, or a member who replaced their link would be left with none."""
    seated = {member.id for member in members.of_campaign(session, campaign_id)}
    for token_hash, now in later.items():
        if now.member in seated:
            new = TokenRow(hash=token_hash, member_id=now.member)
            token = session.get(TokenRow, token_hash) or new
            token.suspended = now.suspended
            session.add(token)


def _copy_revoked_tokens(
    session: Session, campaign_id: str, databases: Sequence[AccessRecords]
) -> None:
    """A revoked token never works again, so an older database counts here too."""
    copies = filter(None, (records.campaigns.get(campaign_id) for records in databases))
    revoked = {key for copy in copies for key, token in copy.tokens.items() if token.revoked}
    for token in members.tokens_in(session, campaign_id):
        token.revoked |= token.hash in revoked


def _suspend_tokens(session: Session, campaign_id: str, known: Container[str]) -> None:
    """Suspends unknown tokens, except those of the longest-serving GM, who confirms the rest."""
    gm = members.gm_of(session, campaign_id)
    for token in members.tokens_in(session, campaign_id):
        if token.hash not in known and not (gm and token.member_id == gm.id):
            token.suspended = True
