"""A battle can end in a draw, and a campaign has house rules and terrains."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("battle", sa.Column("drawn", sa.Boolean, nullable=False, server_default="0"))
    _create_for_records("house_rules")
    _create_for_records("terrain")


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
