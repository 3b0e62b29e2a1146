"""Campaigns, their members, and battles as steps."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "campaign",
        sa.Column("id", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("invite", sa.String, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_campaign"),
        sa.UniqueConstraint("invite", name="uq_campaign_invite"),
    )
    op.create_table(
        "member",
        sa.Column("id", sa.String, nullable=False),
        sa.Column("campaign_id", sa.String, nullable=False, index=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("role", sa.String, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_member"),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name="fk_member_campaign_id"),
    )
    op.create_table(
        "token",
        sa.Column("hash", sa.String, nullable=False),
        sa.Column("member_id", sa.String, nullable=False, index=True),
        sa.PrimaryKeyConstraint("hash", name="pk_token"),
        sa.ForeignKeyConstraint(["member_id"], ["member.id"], name="fk_token_member_id"),
    )
    op.create_table(
        "battle",
        sa.Column("id", sa.String, nullable=False),
        sa.Column("campaign_id", sa.String, nullable=False, index=True),
        sa.Column("title", sa.String, nullable=False),
        sa.Column("labels", sa.JSON, nullable=False),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("winner", sa.String),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_battle"),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name="fk_battle_campaign_id"),
    )
    op.create_table(
        "setup",
        sa.Column("battle_id", sa.String, nullable=False),
        sa.Column("since", sa.Integer, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("battle_id", "since", name="pk_setup"),
        sa.ForeignKeyConstraint(["battle_id"], ["battle.id"], name="fk_setup_battle_id"),
    )
    op.create_table(
        "step",
        sa.Column("battle_id", sa.String, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("member_id", sa.String),
        sa.Column("key", sa.String),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("command", sa.String),
        sa.Column("events", sa.LargeBinary, nullable=False),
        sa.Column("snapshot", sa.LargeBinary, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("battle_id", "number", name="pk_step"),
        sa.ForeignKeyConstraint(["battle_id"], ["battle.id"], name="fk_step_battle_id"),
        sa.ForeignKeyConstraint(["member_id"], ["member.id"], name="fk_step_member_id"),
        sa.UniqueConstraint("battle_id", "member_id", "key", name="uq_step_battle_id"),
    )
