"""The tables of alerts and their delivery."""

from sqlalchemy import JSON, Boolean, Column, Double, ForeignKey, Index, Integer, Table, Text

from plumecast_core.store.tables import Time, by_issue, metadata

risks = by_issue("risks")

rule_books = Table(
    "rule_books",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("since", Time, nullable=False),
    Column("book", Text, nullable=False),
)

# Percentiles of each station's own record.
own_levels = Table(
    "own_levels",
    metadata,
    Column("station", Text, primary_key=True),
    Column("quantity", Text, primary_key=True),
    Column("level", Double),  # null while the record is too short
    Column("computed_at", Time, nullable=False),
)

alerts = Table(
    "alerts",
    metadata,
    Column("id", Text, primary_key=True),
    Column("raised_at", Time, nullable=False, index=True),
    Column("ended_at", Time, index=True),
    # A cancelled episode is still followed, so that the same forecast does not raise it again.
    Column("followed", Boolean, nullable=False, index=True),
    Column("alert", Text, nullable=False),
)

# The issues that alerts rest on, which outlive other issues.
evidence = Table(
    "evidence",
    metadata,
    Column("station", Text, primary_key=True),
    Column("issued_at", Time, primary_key=True),
    Column("alert", Text, ForeignKey("alerts.id"), primary_key=True, index=True),
)

actions = Table(
    "actions",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("at", Time, nullable=False),
    Column("action", Text, nullable=False),
    Column("target", Text, nullable=False),  # an alert or a station
    Column("officer", Text, nullable=False),
    Column("reason", Text, nullable=False),
    Column("until", Time),
)

subscriptions = Table(
    "subscriptions",
    metadata,
    Column("name", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("address", Text, nullable=False),  # the part that may be shown
    Column("url", Text),  # null for those in the settings, whose secrets stay there
    Column("secret", Text),
    Column("fingerprint", Text),  # of those in the settings
    Column("interest", JSON, nullable=False),
    Column("created_at", Time, nullable=False),
    Column("ended_at", Time),
    Column("ended_because", Text),
    Column("busy_until", Time),  # while an attempt is in hand, or the receiver has asked for a pause
)

messages = Table(
    "messages",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("episode", Text, nullable=False, index=True),
    Column("type", Text, nullable=False),
    Column("at", Time, nullable=False, index=True),  # by the service's clock
    Column("public", Boolean, nullable=False),
    Column("body", Text, nullable=False),
)

# The outbox. Its times are the wall clock's, in a replay too.
deliveries = Table(
    "deliveries",
    metadata,
    Column("subscription", Text, ForeignKey("subscriptions.name"), primary_key=True),
    Column("message", Integer, ForeignKey("messages.number"), primary_key=True, index=True),
    Column("episode", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("created_at", Time, nullable=False),
    Column("due_at", Time, nullable=False),
    Column("attempts", JSON, nullable=False),
    Index("deliveries_status", "status", "subscription", "episode"),
)
