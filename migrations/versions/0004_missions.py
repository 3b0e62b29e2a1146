"""A battle can end in a draw."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("battle", sa.Column("drawn", sa.Boolean, nullable=False, server_default="0"))
