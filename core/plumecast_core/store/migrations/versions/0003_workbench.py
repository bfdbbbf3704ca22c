"""The workbench's experiments."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "experiments",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("plan", sa.JSON()),
        sa.Column("as_of", sa.BigInteger(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("attempt", sa.Integer(), nullable=False),
        sa.Column("progress", sa.Double(), nullable=False),
        sa.Column("seen_at", sa.BigInteger()),
        sa.Column("error", sa.Text()),
        sa.Column("summary", sa.JSON()),
        sa.Column("listing", sa.JSON()),
    )
    op.create_table(
        "experiment_parts",
        sa.Column("experiment", sa.Integer(), sa.ForeignKey("experiments.id"), primary_key=True),
        sa.Column("name", sa.Text(), primary_key=True),
        sa.Column("content", sa.LargeBinary(), nullable=False),
    )
