"""Pilots, machines and all else that a campaign keeps between its battles."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

RECORDS = ("feat", "pilot", "machine", "note", "scenario", "result", "call")


def upgrade() -> None:
    for column in (
        sa.Column("starting_points", sa.Integer, nullable=False, server_default="20"),
        sa.Column("starting_feats", sa.Integer, nullable=False, server_default="2"),
        sa.Column("revision", sa.Integer, nullable=False, server_default="1"),
        sa.Column("stocked", sa.Boolean, nullable=False, server_default="0"),
        sa.Column("deleted_at", sa.DateTime),
    ):
        op.add_column("campaign", column)
    op.add_column("member", sa.Column("removed_at", sa.DateTime))
    op.add_column("token", sa.Column("revoked", sa.Boolean, nullable=False, server_default="0"))
    _create_for_campaigns(
        "claim",
        sa.Column("member_id", sa.String, nullable=False),
        sa.Column("hash", sa.String, nullable=False),
        sa.Column("code", sa.Integer, nullable=False),
        sa.Column("refused", sa.Boolean, nullable=False),
        sa.ForeignKeyConstraint(["member_id"], ["member.id"], name="fk_claim_member_id"),
    )
    op.create_table(
        "share",
        sa.Column("battle_id", sa.String, nullable=False),
        sa.Column("campaign_id", sa.String, nullable=False, index=True),
        sa.Column("secret", sa.String, nullable=False),
        sa.PrimaryKeyConstraint("battle_id", name="pk_share"),
        sa.ForeignKeyConstraint(["battle_id"], ["battle.id"], name="fk_share_battle_id"),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name="fk_share_campaign_id"),
        sa.UniqueConstraint("secret", name="uq_share_secret"),
    )
    _create_for_campaigns("picture", sa.Column("data", sa.LargeBinary, nullable=False))
    for table in RECORDS:
        _create_for_campaigns(
            table,
            sa.Column("revision", sa.Integer, nullable=False),
            sa.Column("data", sa.String, nullable=False),
            sa.Column("deleted_at", sa.DateTime),
        )
    _create_messages()


def _create_messages() -> None:
    references = {"campaign_id": "campaign", "author": "member", "to": "member", "battle": "battle"}
    op.create_table(
        "message",
        sa.Column("id", sa.String, nullable=False),
        sa.Column("campaign_id", sa.String, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("author", sa.String, nullable=False),
        sa.Column("time", sa.DateTime, nullable=False),
        sa.Column("text", sa.String, nullable=False),
        sa.Column("voice", sa.JSON),
        sa.Column("to", sa.String),
        sa.Column("hidden", sa.Boolean, nullable=False),
        sa.Column("battle", sa.String),
        sa.Column("step", sa.Integer),
        sa.Column("rolls", sa.JSON, nullable=False),
        sa.Column("reason", sa.String, nullable=False),
        sa.Column("key", sa.String),
        sa.PrimaryKeyConstraint("id", name="pk_message"),
        sa.UniqueConstraint("campaign_id", "number", name="uq_message_campaign_id"),
        sa.UniqueConstraint("author", "key", name="uq_message_author"),
        *(
            sa.ForeignKeyConstraint([column], [f"{table}.id"], name=f"fk_message_{column}")
            for column, table in references.items()
        ),
    )
    op.create_index("ix_message_battle", "message", ["campaign_id", "battle", "number"])
    op.create_index("ix_message_step", "message", ["battle", "step", "number"])


def _create_for_campaigns(table: str, *columns: sa.schema.SchemaItem) -> None:
    op.create_table(
        table,
        sa.Column("id", sa.String, nullable=False),
        sa.Column("campaign_id", sa.String, nullable=False, index=True),
        *columns,
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name=f"pk_{table}"),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=f"fk_{table}_campaign_id"),
    )
