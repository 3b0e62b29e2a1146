"""Members and their tokens. Only a token's hash is stored."""

from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime

from sqlalchemy import bindparam
from sqlmodel import Session, case, col, delete, or_, select

from app.locales.language import Message
from app.store.codes import hashed, new_id, new_secret
from app.store.commits import Statement
from app.store.limits import MOST_MEMBERS, require_room
from app.store.rows import CampaignRow, MemberRow, QqLinkRow, TokenRow
from app.table.viewer import Role

_RANKS: dict[str, int] = {Role.GM: 2, Role.PLAYER: 1}

# A member whose stored role is damaged counts as a spectator, until a GM sets it again.
_MAY_PLAY = or_(MemberRow.role == Role.GM.value, MemberRow.role == Role.PLAYER.value)
_ROLE = case((_MAY_PLAY, MemberRow.role), else_=Role.SPECTATOR.value)
_TOKEN = select(TokenRow.member_id).where(TokenRow.hash == bindparam("hash"))
_TOKEN_HOLDER = (
    _TOKEN.add_columns(col(MemberRow.campaign_id), _ROLE)
    .select_from(TokenRow)
    .join(MemberRow)
    .join(CampaignRow)
    .where(~col(TokenRow.revoked), ~col(TokenRow.suspended))
    .where(col(MemberRow.removed_at).is_(None), col(CampaignRow.deleted_at).is_(None))
)
_MEMBER_LIST = (
    select(MemberRow.id, MemberRow.name, _ROLE, MemberRow.removed_at)
    .where(MemberRow.campaign_id == bindparam("campaign"))
    .order_by(col(MemberRow.created_at))
)


class NoSuchMember(Exception):
    """The campaign has no such member, or they have been removed."""


class LastGm(Exception):
    """The change would leave the campaign without a GM."""


def is_lower(role: str, than: str) -> bool:
    return _RANKS.get(role, 0) < _RANKS.get(than, 0)


def seat(session: Session, member_id: str, campaign_id: str, name: str, role: Role) -> str:
    """Create the member unless it exists, and return a new token for it."""
    # An old form, sent again, must not open a seat whose links have since been revoked.
    if any(token.revoked for token in _tokens(session, member_id)):
        member_id = new_id()
    add(session, member_id, campaign_id, name, role)
    return issue_token(session, member_id)


def add(session: Session, member_id: str, campaign_id: str, name: str, role: Role) -> None:
    if session.get(MemberRow, member_id) is None:
        _require_a_free_seat(session, campaign_id)
        session.add(MemberRow(id=member_id, campaign_id=campaign_id, name=name, role=role))
        session.flush()


def issue_token(session: Session, member_id: str) -> str:
    token = new_secret()
    session.add(TokenRow(hash=hashed(token), member_id=member_id))
    return token


def add_tokens(session: Session, tokens: Mapping[str, str]) -> None:
    """Adds a token for each of these members. A revoked token stays revoked."""
    for member_id, token in tokens.items():
        if session.get(TokenRow, hashed(token)) is None:
            session.add(TokenRow(hash=hashed(token), member_id=member_id))


def reissue(session: Session, campaign_id: str, member_id: str, token: str) -> bool:
    """Make it the member's only token, and undo any removal. False if it was issued before."""
    member = _present_or_removed(session, campaign_id, member_id)
    if session.get(TokenRow, hashed(token)):
        return False
    if member.removed_at:
        _require_a_free_seat(session, campaign_id)
    _revoke_tokens(session, member_id)
    bump_access_revision(session, campaign_id)
    member.removed_at = None
    session.add(TokenRow(hash=hashed(token), member_id=member_id))
    return True


def rename(session: Session, campaign_id: str, member_id: str, name: str) -> None:
    present(session, campaign_id, member_id).name = name


def give_role(session: Session, campaign_id: str, member_id: str, role: Role) -> bool:
    """Returns whether the role changed."""
    member = present(session, campaign_id, member_id)
    changed, member.role = member.role != role, role
    _require_a_gm(session, campaign_id)
    bump_access_revision(session, campaign_id)
    return changed


def remove(session: Session, campaign_id: str, member_id: str) -> None:
    member = _present_or_removed(session, campaign_id, member_id)
    member.removed_at = member.removed_at or datetime.now(UTC)
    _revoke_tokens(session, member_id)
    _require_a_gm(session, campaign_id)
    bump_access_revision(session, campaign_id)


def confirm(session: Session, campaign_id: str, member_ids: Collection[str]) -> None:
    """Let the tokens that a restore suspended work again."""
    for member_id in set(unconfirmed(session, campaign_id)).intersection(member_ids):
        for token in _tokens(session, member_id):
            token.suspended = False
        bump_access_revision(session, campaign_id)


def bump_access_revision(session: Session, campaign_id: str) -> None:
    """Call it with each change to a role, a link or the invite: see `store/revocations.py`."""
    session.get_one(CampaignRow, campaign_id).access_revision += 1


def by_token(session: Session, token: str) -> MemberRow | None:
    holder = session.connection().scalar(*token_holder(token))
    return session.get(MemberRow, holder) if holder else None


def token_holder(token: str) -> Statement:
    """Selects the id, campaign and role of the token's member, if the token works."""
    return Statement(_TOKEN_HOLDER, {"hash": hashed(token)})


def ever_issued(token: str) -> Statement:
    """Selects one row if this server knows the token, whether or not it still works."""
    return Statement(_TOKEN, {"hash": hashed(token)})


def member_list(campaign_id: str) -> Statement:
    """Selects each member's id, name, role and time of removal, oldest first."""
    return Statement(_MEMBER_LIST, {"campaign": campaign_id})


def token_history(session: Session, token: str) -> tuple[TokenRow, MemberRow, CampaignRow] | None:
    """A token with its member and campaign, even if it no longer works, to tell its holder why."""
    query = select(TokenRow, MemberRow, CampaignRow).select_from(TokenRow)
    query = query.join(MemberRow).join(CampaignRow).where(TokenRow.hash == hashed(token))
    return session.exec(query).first()


def present(session: Session, campaign_id: str, member_id: str) -> MemberRow:
    member = _present_or_removed(session, campaign_id, member_id)
    if member.removed_at:
        raise NoSuchMember
    return member


def of_campaign(session: Session, campaign_id: str) -> Sequence[MemberRow]:
    return [each for each in past_and_present(session, campaign_id) if not each.removed_at]


def past_and_present(session: Session, campaign_id: str) -> Sequence[MemberRow]:
    query = select(MemberRow).where(MemberRow.campaign_id == campaign_id)
    return session.exec(query.order_by(col(MemberRow.created_at))).all()


def gm_of(session: Session, campaign_id: str) -> MemberRow | None:
    """Of several, the one who has been in the campaign longest."""
    return next((each for each in of_campaign(session, campaign_id) if each.role == Role.GM), None)


def damaged_gm_of(session: Session, campaign_id: str) -> MemberRow | None:
    """A campaign always has a GM. If none is found, it is the first with a damaged role."""
    damaged = (each for each in of_campaign(session, campaign_id) if each.role not in list(Role))
    return next(damaged, None)


def without_a_link(session: Session, campaign_id: str) -> list[str]:
    """The present members who have no token that works, as after an import."""
    working = select(TokenRow.member_id).join(MemberRow).where(MemberRow.campaign_id == campaign_id)
    linked = set(session.exec(working.where(col(TokenRow.revoked).is_(False))))
    return [each.id for each in of_campaign(session, campaign_id) if each.id not in linked]


def unconfirmed(session: Session, campaign_id: str) -> Sequence[str]:
    """The members whose tokens a restore has suspended."""
    query = select(TokenRow.member_id).join(MemberRow).where(MemberRow.campaign_id == campaign_id)
    waiting = col(TokenRow.suspended).is_(True), col(TokenRow.revoked).is_(False)
    return session.exec(query.where(*waiting).distinct()).all()


def tokens_in(session: Session, campaign_id: str) -> Sequence[TokenRow]:
    query = select(TokenRow).join(MemberRow).where(MemberRow.campaign_id == campaign_id)
    return session.exec(query).all()


def _present_or_removed(session: Session, campaign_id: str, member_id: str) -> MemberRow:
    member = session.get(MemberRow, member_id)
    if member is None or member.campaign_id != campaign_id:
        raise NoSuchMember
    return member


def _require_a_free_seat(session: Session, campaign_id: str) -> None:
    full = Message("This campaign has %(most)s members, which is the most that it can have.")
    ours, seated = col(MemberRow.campaign_id) == campaign_id, col(MemberRow.removed_at).is_(None)
    require_room(session, MOST_MEMBERS, full, ours, seated)


def _require_a_gm(session: Session, campaign_id: str) -> None:
    if gm_of(session, campaign_id) is None:
        raise LastGm


def _tokens(session: Session, member_id: str) -> Sequence[TokenRow]:
    return session.exec(select(TokenRow).where(TokenRow.member_id == member_id)).all()


def _revoke_tokens(session: Session, member_id: str) -> None:
    """Their QQ number goes too, since whoever held a token could have linked their own."""
    session.exec(delete(QqLinkRow).where(col(QqLinkRow.member_id) == member_id))
    for token in _tokens(session, member_id):
        token.revoked = True
