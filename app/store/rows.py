"""The tables. A change here needs a migration."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import JSON, Dialect, Index, UniqueConstraint
from sqlalchemy.types import UserDefinedType
from sqlmodel import Field, SQLModel

from app.rules.pilots import STARTING_FEATS, STARTING_POINTS
from app.store.codes import new_id

# SQLite can only alter a constraint that has a name.
SQLModel.metadata.naming_convention = {
    "pk": "pk_%(table_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "uq": "uq_%(table_name)s_%(column_0_name)s",
    "ix": "ix_%(table_name)s_%(column_0_name)s",
}

LOST_TIME = datetime(1970, 1, 1, tzinfo=UTC)


class UtcTime(UserDefinedType[datetime]):
    """A time, stored in UTC. An unreadable one loads as `LOST_TIME`.

    SQLAlchemy's `DateTime` raises instead, so one damaged row would fail every query that lists it.
    """

    cache_ok = True

    def get_col_spec(self, **_options: object) -> str:
        return "DATETIME"

    def bind_processor(self, dialect: Dialect) -> Callable[[Any], str | None]:
        return _write_time

    def result_processor(self, dialect: Dialect, coltype: object) -> Callable[[Any], Any]:
        return _read_time


def _write_time(time: datetime | None) -> str | None:
    if time is None:
        return None
    if time.utcoffset() is None:
        raise ValueError("a stored time needs a zone")
    return time.astimezone(UTC).replace(tzinfo=None).isoformat(" ", "microseconds")


def _read_time(stored: str | None) -> datetime | None:
    try:
        return None if stored is None else datetime.fromisoformat(stored).replace(tzinfo=UTC)
    except (ValueError, TypeError):
        return LOST_TIME


def _now() -> datetime:
    return datetime.now(UTC)


class CampaignRow(SQLModel, table=True):
    __tablename__ = "campaign"

    id: str = Field(primary_key=True)
    name: str
    invite: str = Field(unique=True)
    created_at: datetime = Field(default_factory=_now, sa_type=UtcTime)
    starting_points: int = STARTING_POINTS
    starting_feats: int = STARTING_FEATS
    revision: int = 1  # of the settings, to detect conflicting edits
    deleted_at: datetime | None = Field(default=None, sa_type=UtcTime)
    importing: bool = Field(
        default=False, sa_column_kwargs={"server_default": "0"}
    )  # not yet whole, or being erased
    # Counts changes to seats and links, so that a restore knows which copy is newer.
    access_revision: int = 0
    by_post: bool = Field(default=False, sa_column_kwargs={"server_default": "0"})  # new battles


class ErasedRow(SQLModel, table=True):
    """The id of a campaign that was erased for good."""

    __tablename__ = "erased"

    id: str = Field(primary_key=True)


class MemberRow(SQLModel, table=True):
    __tablename__ = "member"

    id: str = Field(primary_key=True)
    campaign_id: str = Field(foreign_key="campaign.id", index=True)
    name: str
    role: str
    created_at: datetime = Field(default_factory=_now, sa_type=UtcTime)
    # A removed member's row stays, since the log names them.
    removed_at: datetime | None = Field(default=None, sa_type=UtcTime)


class TokenRow(SQLModel, table=True):
    __tablename__ = "token"

    hash: str = Field(primary_key=True)
    member_id: str = Field(foreign_key="member.id", index=True)
    revoked: bool = False  # The row stays, so that its holder can be told why.
    suspended: bool = False  # after a restore, until a GM confirms the member


class ClaimRow(SQLModel, table=True):
    """A request for a member's seat, from somebody who has lost its token."""

    __tablename__ = "claim"

    id: str = Field(primary_key=True, default_factory=new_id)
    campaign_id: str = Field(foreign_key="campaign.id", index=True)
    member_id: str = Field(foreign_key="member.id")
    hash: str
    code: int  # shown to the asker and to the GM, to be compared
    refused: bool = False
    created_at: datetime = Field(default_factory=_now, sa_type=UtcTime)


class BattleRow(SQLModel, table=True):
    __tablename__ = "battle"

    id: str = Field(primary_key=True)
    campaign_id: str = Field(foreign_key="campaign.id", index=True)
    title: str
    labels: dict[str, str] = Field(sa_type=JSON)
    # Copied from the newest step, so that listing battles opens none of them.
    round: int
    winner: str | None = None
    created_at: datetime = Field(default_factory=_now, sa_type=UtcTime)
    drawn: bool = Field(default=False, sa_column_kwargs={"server_default": "0"})
    solo_member: str | None = None  # See `store/solo.py`.

    @property
    def over(self) -> bool:
        return self.drawn or self.winner is not None


class SetupRow(SQLModel, table=True):
    """The map and the sheets, from a step on. They seldom change, so steps leave them out."""

    __tablename__ = "setup"

    battle_id: str = Field(foreign_key="battle.id", primary_key=True)
    since: int = Field(primary_key=True)
    version: int
    data: bytes


class StepRow(SQLModel, table=True):
    __tablename__ = "step"
    __table_args__ = (UniqueConstraint("battle_id", "member_id", "key"),)

    battle_id: str = Field(foreign_key="battle.id", primary_key=True)
    number: int = Field(primary_key=True)
    member_id: str | None = Field(foreign_key="member.id")
    key: str | None
    version: int
    command: str | None
    events: bytes
    snapshot: bytes
    created_at: datetime = Field(default_factory=_now, sa_type=UtcTime)


class ScheduleRow(SQLModel, table=True):
    """A `Schedule`. Only a battle that is under way by post has one."""

    __tablename__ = "schedule"

    battle_id: str = Field(foreign_key="battle.id", primary_key=True)
    campaign_id: str = Field(foreign_key="campaign.id", index=True)
    wake_at: datetime | None = Field(sa_type=UtcTime, index=True)
    data: str


class VisitRow(SQLModel, table=True):
    """The last step of a battle by post that a member's page showed, and when they left."""

    __tablename__ = "visit"

    battle_id: str = Field(foreign_key="battle.id", primary_key=True)
    member_id: str = Field(foreign_key="member.id", primary_key=True)
    step: int
    time: datetime = Field(sa_type=UtcTime)


class GroupRow(SQLModel, table=True):
    """Where a campaign's news is posted."""

    __tablename__ = "chat_group"

    campaign_id: str = Field(foreign_key="campaign.id", primary_key=True)
    language: str
    revision: int = 0
    token_hash: str | None = Field(default=None, unique=True)  # the bot's
    qq_group: int | None = None
    addresses: str = ""  # Apprise's, one a line


class QqLinkRow(SQLModel, table=True):
    """A member's QQ number, or the code with which they are about to link one."""

    __tablename__ = "qq_link"

    member_id: str = Field(foreign_key="member.id", primary_key=True)
    campaign_id: str = Field(foreign_key="campaign.id", index=True)
    qq: int | None = None
    code_hash: str | None = None
    code_ends: datetime | None = Field(default=None, sa_type=UtcTime)


class AnnouncedRow(SQLModel, table=True):
    """The step of a battle's last post to a group, and the notices that it need not repeat."""

    __tablename__ = "announced"

    battle_id: str = Field(foreign_key="battle.id", primary_key=True)
    channel: str = Field(primary_key=True)
    step: int
    notices: list[str] = Field(sa_type=JSON)


class MessageRow(SQLModel, table=True):
    """A `ChatMessage`, field for field."""

    __tablename__ = "message"
    __table_args__ = (
        UniqueConstraint("campaign_id", "number"),
        UniqueConstraint("author", "key"),
        Index("ix_message_battle", "campaign_id", "battle", "number"),
        Index("ix_message_step", "battle", "step", "number"),
    )

    id: str = Field(primary_key=True)
    campaign_id: str = Field(foreign_key="campaign.id")
    number: int = Field(ge=1, le=2**53)  # Never shown: a gap would give a whisper away.
    author: str = Field(foreign_key="member.id")
    time: datetime = Field(sa_type=UtcTime)
    text: str
    voice: dict[str, object] | None = Field(sa_type=JSON)
    to: str | None = Field(foreign_key="member.id")
    hidden: bool
    battle: str | None = Field(foreign_key="battle.id")
    step: int | None
    rolls: list[object] = Field(sa_type=JSON)
    reason: str
    key: str | None


class ShareRow(SQLModel, table=True):
    """A read-only link to a battle. Its secret is not hashed, since the GM copies it again."""

    __tablename__ = "share"

    battle_id: str = Field(foreign_key="battle.id", primary_key=True)
    campaign_id: str = Field(foreign_key="campaign.id", index=True)
    secret: str = Field(unique=True)


class PictureRow(SQLModel, table=True):
    """Pictures are stored in the database, so that a backup is one file."""

    __tablename__ = "picture"

    id: str = Field(primary_key=True)
    campaign_id: str = Field(foreign_key="campaign.id", index=True)
    data: bytes
    created_at: datetime = Field(default_factory=_now, sa_type=UtcTime)


class RecordRow(SQLModel):
    """One value of a campaign, as JSON. `store/repository.py` reads and writes these."""

    id: str = Field(primary_key=True)
    campaign_id: str = Field(foreign_key="campaign.id", index=True)
    revision: int = 1
    version: int = Field(sa_column_kwargs={"server_default": "1"})  # of the format of `data`
    data: str
    created_at: datetime = Field(default_factory=_now, sa_type=UtcTime)
    deleted_at: datetime | None = Field(default=None, sa_type=UtcTime)


class FeatRow(RecordRow, table=True):
    __tablename__ = "feat"


class PilotRow(RecordRow, table=True):
    __tablename__ = "pilot"


class MachineRow(RecordRow, table=True):
    __tablename__ = "machine"


class IntermissionRow(RecordRow, table=True):
    __tablename__ = "intermission"


class LedgerRow(RecordRow, table=True):
    __tablename__ = "ledger"


class NoteRow(RecordRow, table=True):
    __tablename__ = "note"


class ScenarioRow(RecordRow, table=True):
    __tablename__ = "scenario"


class StoryRow(RecordRow, table=True):
    __tablename__ = "story"


class ResultRow(RecordRow, table=True):
    __tablename__ = "result"


class CallRow(RecordRow, table=True):
    __tablename__ = "call"


class HouseRulesRow(RecordRow, table=True):
    __tablename__ = "house_rules"


class TerrainRow(RecordRow, table=True):
    __tablename__ = "terrain"
