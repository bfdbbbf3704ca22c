"""Opening a store on SQLite or PostgreSQL, and its transactions."""

import secrets
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import alembic.command
import alembic.config
import alembic.util
from sqlalchemy import Connection, Engine, create_engine, func, make_url, select
from sqlalchemy.schema import CreateSchema

from plumecast_core.errors import PlumecastError
from plumecast_core.settings import Settings
from plumecast_core.store import state

Clock = Callable[[], datetime]


def wall_clock() -> datetime:
    return datetime.now(UTC)


class Store:
    """The live record, or with a `name` one replay's: a file of its own on SQLite, a schema on PostgreSQL."""

    def __init__(self, settings: Settings, name: str | None = None, clock: Clock = wall_clock) -> None:
        self.clock = clock
        self.engine = _engine(settings, name)
        with self.write(lock="migration") as db:
            if name and db.dialect.name == "postgresql":
                db.execute(CreateSchema(name, if_not_exists=True))
            _migrate(db)
            # Names this store in Redis, so that a new one never meets an old one's keys.
            self.identity: str = state.get(db, "identity") or secrets.token_hex(6)
            state.put(db, "identity", self.identity)

    def read(self) -> Connection:
        return self.engine.connect()

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Reads that all see one instant."""
        with self.read() as db:
            if db.dialect.name == "sqlite":
                db.exec_driver_sql("BEGIN")
            else:
                db.execution_options(isolation_level="REPEATABLE READ")
            yield db

    @contextmanager
    def write(self, lock: str | None = None) -> Iterator[Connection]:
        """A transaction. Those that name the same `lock` run one at a time; on SQLite, all do."""
        with self.engine.begin() as db:
            if db.dialect.name == "sqlite":
                db.exec_driver_sql("BEGIN IMMEDIATE")
            elif lock:
                db.execute(select(func.pg_advisory_xact_lock(zlib.crc32(lock.encode()))))
            yield db

    def now(self, db: Connection) -> datetime:
        """The service's time: a replay's own, or else the wall clock's."""
        replay = state.replay(db)
        return replay.now if replay else self.clock()


def _engine(settings: Settings, name: str | None) -> Engine:
    given = settings.database_url
    try:
        url = make_url(given.get_secret_value()) if given else None
    except ValueError:
        raise PlumecastError("Setting database_url is not a URL.") from None
    if url and url.get_backend_name() != "sqlite":
        options = f"{url.query.get('options', '')} -c search_path={name}"
        return create_engine(
            url.set(drivername="postgresql+psycopg"),
            pool_pre_ping=True,
            hide_parameters=True,
            max_overflow=40,  # each queue, heartbeat and delivery has a thread
            # A server that has vanished is noticed within half a minute, not after the system's two hours.
            connect_args={
                "connect_timeout": 5,
                "keepalives_idle": 10,
                "keepalives_interval": 5,
                "keepalives_count": 3,
                "tcp_user_timeout": 25_000,
            }
            | ({"options": options} if name else {}),
        )
    file = Path(url.database) if url and url.database else settings.home / "plumecast.db"
    file = file.with_stem(name) if name else file
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    engine = create_engine(
        make_url("sqlite://").set(database=str(file)),
        hide_parameters=True,
        max_overflow=40,
        connect_args={"timeout": 120, "isolation_level": None},
    )
    with engine.connect() as db:
        db.exec_driver_sql("PRAGMA journal_mode=WAL")  # readers never wait for a writer
    return engine


def _migrate(db: Connection) -> None:
    config = alembic.config.Config(attributes={"connection": db})
    config.set_main_option("script_location", "plumecast_core.store:migrations")
    try:
        alembic.command.upgrade(config, "head")
    except alembic.util.CommandError:
        raise PlumecastError("The database is from a newer Plumecast. Upgrade this installation.") from None
