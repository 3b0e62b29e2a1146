"""The tables. A change here needs a migration."""

from datetime import UTC, datetime

from sqlalchemy import JSON, UniqueConstraint
from sqlmodel import Field, SQLModel

# SQLite can only alter a constraint that has a name.
SQLModel.metadata.naming_convention = {
    "pk": "pk_%(table_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "uq": "uq_%(table_name)s_%(column_0_name)s",
    "ix": "ix_%(table_name)s_%(column_0_name)s",
}


def _now() -> datetime:
    return datetime.now(UTC)


class CampaignRow(SQLModel, table=True):
    __tablename__ = "campaign"

    id: str = Field(primary_key=True)
    name: str
    invite: str = Field(unique=True)
    created_at: datetime = Field(default_factory=_now)


class MemberRow(SQLModel, table=True):
    __tablename__ = "member"

    id: str = Field(primary_key=True)
    campaign_id: str = Field(foreign_key="campaign.id", index=True)
    name: str
    role: str
    created_at: datetime = Field(default_factory=_now)


class TokenRow(SQLModel, table=True):
    __tablename__ = "token"

    hash: str = Field(primary_key=True)
    member_id: str = Field(foreign_key="member.id", index=True)


class BattleRow(SQLModel, table=True):
    __tablename__ = "battle"

    id: str = Field(primary_key=True)
    campaign_id: str = Field(foreign_key="campaign.id", index=True)
    title: str
    labels: dict[str, str] = Field(sa_type=JSON)
    # Copies from the newest step, so that listing battles opens none of them.
    round: int
    winner: str | None = None
    created_at: datetime = Field(default_factory=_now)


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
    created_at: datetime = Field(default_factory=_now)
