"""A battle can end in a draw, and be played by post."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("battle", sa.Column("drawn", sa.Boolean, nullable=False, server_default="0"))
    _add_play_by_post()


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
