"""Adds draws, house rules, terrains and play by post."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("battle", sa.Column("drawn", sa.Boolean, nullable=False, server_default="0"))
    _create_for_records("house_rules")
    _create_for_records("terrain")
    _add_play_by_post()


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
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=f"fk_{table}_campaign_id"),
    )


def _add_play_by_post() -> None:
    op.add_column("campaign", sa.Column("by_post", sa.Boolean, nullable=False, server_default="0"))
    op.create_table(
        "schedule",
        sa.Column("battle_id", sa.String, sa.ForeignKey("battle.id"), primary_key=True),
        sa.Column(
            "campaign_id", sa.String, sa.ForeignKey("campaign.id"), nullable=False, index=True
        ),
        sa.Column("wake_at", sa.DateTime, index=True),
        sa.Column("data", sa.String, nullable=False),
    )
    op.create_table(
        "visit",
        sa.Column("battle_id", sa.String, sa.ForeignKey("battle.id"), primary_key=True),
        sa.Column("member_id", sa.String, sa.ForeignKey("member.id"), primary_key=True),
        sa.Column("step", sa.Integer, nullable=False),
        sa.Column("time", sa.DateTime, nullable=False),
    )
