"""The schema. A change here needs a migration; a test compares the two."""

from datetime import UTC, datetime

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
)

from plumecast_core.variables import VARIABLES, WEATHER


class Time(TypeDecorator[datetime]):
    """Unix seconds: no database or connection setting can move them to another zone."""

    impl = BigInteger
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> int | None:
        return None if value is None else int(value.timestamp())

    def process_result_value(self, value: int | None, dialect: Dialect) -> datetime | None:
        return None if value is None else datetime.fromtimestamp(value, UTC)


metadata = MetaData()

state = Table("state", metadata, Column("key", Text, primary_key=True), Column("value", JSON, nullable=False))

# A station that is known only from its observations has no position yet, and is not served.
stations = Table(
    "stations",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text),
    Column("latitude", Double),
    Column("longitude", Double),
    Column("timezone", Text),
    Column("country", Text),
    Column("subdivision", Text),
    Column("credits", JSON, nullable=False),
    Column("measured_until", JSON, nullable=False),  # by pollutant: the end of its newest hour, in Unix seconds
    Column("retired_at", Time),
)

# Append only. A row is one delivery for one hour; null says nothing about that variable.
observations = Table(
    "observations",
    metadata,
    Column("station", Text, primary_key=True),
    Column("time", Time, primary_key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("source", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("available_at", Time, nullable=False),
    *(Column(name, Double) for name in VARIABLES),
    sqlite_with_rowid=False,
)


def by_issue(name: str) -> Table:
    return Table(
        name,
        metadata,
        Column("station", Text, ForeignKey("stations.id"), primary_key=True),
        Column("issued_at", Time, primary_key=True),
        Column("packed", LargeBinary, nullable=False),
        Index(f"{name}_issued_at", "issued_at"),
    )


weather_forecasts = by_issue("weather_forecasts")
forecasts = by_issue("forecasts")
explanations = by_issue("explanations")
calibrations = by_issue("calibrations")
cams_forecasts = by_issue("cams_forecasts")

weather_history = Table(
    "weather_history",
    metadata,
    Column("station", Text, primary_key=True),
    Column("age", Integer, primary_key=True, autoincrement=False),
    Column("time", Time, primary_key=True),
    *(Column(name, Double) for name in WEATHER),
    sqlite_with_rowid=False,
)

samples = Table(
    "samples",
    metadata,
    Column("station", Text, primary_key=True),
    Column("time", Time, primary_key=True),
    Column("variable", Text, primary_key=True),
    Column("value", Double, nullable=False),
    Column("received_at", Time, nullable=False, index=True),
)

channels = Table(
    "channels",
    metadata,
    Column("feed", Text, primary_key=True),
    Column("station", Text, ForeignKey("stations.id"), primary_key=True),
    Column("key", Text, primary_key=True),
    Column("address", JSON, nullable=False),
    Column("since", Time),
    Column("until", Time),
    Column("read_from", Time, nullable=False),
    Column("read_until", Time, nullable=False),
    Column("reread_at", Time, nullable=False),
)

exclusions = Table(
    "exclusions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("station", Text, ForeignKey("stations.id"), nullable=False),
    Column("kind", Text, nullable=False),
    Column("variable", Text),
    Column("start", Time),
    Column("end", Time),
    Column("reason", Text, nullable=False),
    Column("created_at", Time, nullable=False),
    Column("lifted_at", Time),
)

api_keys = Table(
    "api_keys",
    metadata,
    Column("name", Text, primary_key=True),
    Column("scope", Text, nullable=False),
    Column("sha256", Text, nullable=False, unique=True),
    Column("created_at", Time, nullable=False),
    Column("revoked_at", Time),
)

models = Table(
    "models",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("created_at", Time, nullable=False),
    Column("summary", JSON, nullable=False),
    Column("manifest", Text, nullable=False),
    Column("weights", LargeBinary, nullable=False),
    Column("onnx", LargeBinary),
)

job_runs = Table(
    "job_runs",
    metadata,
    Column("job", Text, primary_key=True),
    Column("hour", Time, primary_key=True),
    Column("status", Text, nullable=False),
    Column("attempt", Integer, nullable=False),
    Column("seen_at", Time, nullable=False),  # by the wall clock, in a replay too
    Column("progress", Double),
    Column("error", Text),
)

# Running totals, which outlive the runs: every process reports the same figures from here.
job_totals = Table(
    "job_totals",
    metadata,
    Column("job", Text, primary_key=True),
    Column("status", Text, primary_key=True),
    Column("runs", BigInteger, nullable=False),
    Column("seconds", Double, nullable=False),
)

# How the forecasts for one day fared. The station "" has the network's sums.
scores = Table(
    "scores",
    metadata,
    Column("station", Text, primary_key=True),
    Column("day", Time, primary_key=True, index=True),
    Column("measured", LargeBinary),
    Column("expected", LargeBinary),
    Column("sums", LargeBinary, nullable=False),
)

# The newest results only.
drift_tests = Table(
    "drift_tests",
    metadata,
    Column("station", Text, primary_key=True),
    Column("variable", Text, primary_key=True),
    Column("test", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("statistic", Double),
    Column("p_value", Double),
    Column("drifted", Boolean, nullable=False),
    Column("scope", Text),
)

drift_views = Table(
    "drift_views",
    metadata,
    Column("view", Text, primary_key=True),
    Column("variable", Text, primary_key=True),
    Column("station", Text, primary_key=True),
    Column("content", JSON, nullable=False),
)
