"""Adds draws, house rules, terrains, play by post and chat groups."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("battle", sa.Column("drawn", sa.Boolean, nullable=False, server_default="0"))
    op.add_column("battle", sa.Column("solo_member", sa.String))
    op.add_column(
        "campaign", sa.Column("importing", sa.Boolean, nullable=False, server_default="0")
    )
    _create_for_records("house_rules")
    _create_for_records("intermission")
    _create_for_records("ledger")
    _create_for_records("story")
    _create_for_records("terrain")
    _add_play_by_post()
    _add_groups()


def _create_for_records(table: str) -> None:
    op.create_table(
        table,
        sa.Column("id", sa.String, nullable=False),
        sa.Column("campaign_id", sa.String, nullable=False, index=True),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("version", sa.Integer, nullable=False, server_default="1"),
        sa.Column("data", sa.String, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("deleted_at", sa.DateTime),
        sa.PrimaryKeyConstraint("id", name=f"pk_{table}"),
        _refers_to("campaign", table),
    )


def _add_play_by_post() -> None:
    op.add_column("campaign", sa.Column("by_post", sa.Boolean, nullable=False, server_default="0"))
    op.create_table(
        "schedule",
        sa.Column("battle_id", sa.String, nullable=False),
        sa.Column("campaign_id", sa.String, nullable=False, index=True),
        sa.Column("wake_at", sa.DateTime, index=True),
        sa.Column("data", sa.String, nullable=False),
        sa.PrimaryKeyConstraint("battle_id", name="pk_schedule"),
        _refers_to("battle", "schedule"),
        _refers_to("campaign", "schedule"),
    )
    op.create_table(
        "visit",
        sa.Column("battle_id", sa.String, nullable=False),
        sa.Column("member_id", sa.String, nullable=False),
        sa.Column("step", sa.Integer, nullable=False),
        sa.Column("time", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("battle_id", "member_id", name="pk_visit"),
        _refers_to("battle", "visit"),
        _refers_to("member", "visit"),
    )


def _add_groups() -> None:
    op.create_table(
        "chat_group",
        sa.Column("campaign_id", sa.String, nullable=False),
        sa.Column("language", sa.String, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("token_hash", sa.String),
        sa.Column("qq_group", sa.Integer),
        sa.Column("addresses", sa.String, nullable=False),
        sa.PrimaryKeyConstraint("campaign_id", name="pk_chat_group"),
        sa.UniqueConstraint("token_hash", name="uq_chat_group_token_hash"),
        _refers_to("campaign", "chat_group"),
    )
    op.create_table(
        "qq_link",
        sa.Column("member_id", sa.String, nullable=False),
        sa.Column("campaign_id", sa.String, nullable=False, index=True),
        sa.Column("qq", sa.Integer),
        sa.Column("code_hash", sa.String),
        sa.Column("code_ends", sa.DateTime),
        sa.PrimaryKeyConstraint("member_id", name="pk_qq_link"),
        _refers_to("member", "qq_link"),
        _refers_to("campaign", "qq_link"),
    )
    op.create_table(
        "announced",
        sa.Column("battle_id", sa.String, nullable=False),
        sa.Column("channel", sa.String, nullable=False),
        sa.Column("step", sa.Integer, nullable=False),
        sa.Column("notices", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("battle_id", "channel", name="pk_announced"),
        _refers_to("battle", "announced"),
    )


def _refers_to(parent: str, table: str) -> sa.ForeignKeyConstraint:
    column = f"{parent}_id"
    return sa.ForeignKeyConstraint([column], [f"{parent}.id"], name=f"fk_{table}_{column}")
