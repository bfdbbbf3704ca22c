"""A store as one SQLite file, whichever database it came from and whichever it goes back to."""

import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from pydantic import SecretStr
from sqlalchemy import Connection, Integer, MetaData, Table, func, select

from plumecast_core.errors import PlumecastError
from plumecast_core.settings import Settings
from plumecast_core.store import state
from plumecast_core.store.database import Store

ROWS_AT_ONCE = 500  # some hold a model or an explanation
_SQLITE = b"SQLite format 3\0"


def back_up(store: Store, file: Path, progress: Callable[[float], None]) -> None:
    """As of one instant, while the service runs. The file appears whole or not at all."""
    if file.exists():
        raise PlumecastError(f"{file} exists. A backup overwrites nothing.")
    with tempfile.TemporaryDirectory(dir=file.absolute().parent, prefix=".backup-") as folder:
        part = Path(folder) / "backup.db"
        if store.engine.dialect.name == "sqlite":  # far faster than row by row
            with store.read() as db:
                db.exec_driver_sql("VACUUM INTO ?", (str(part),))
        else:
            copy = _opened(part)
            with store.snapshot() as source, copy.write() as target:
                _copy(source, target, progress)
            copy.engine.dispose()  # which moves its write-ahead log into the file
        part.chmod(0o600)  # it holds the webhooks' secrets
        part.rename(file)


def restore(store: Store, file: Path, progress: Callable[[float], None]) -> int:
    """Into a store that holds nothing yet. A backup of an earlier release is migrated on the way."""
    with file.open("rb") as content:
        if content.read(len(_SQLITE)) != _SQLITE:
            raise PlumecastError(f"{file} is not a backup.")
    with tempfile.TemporaryDirectory() as folder:
        copy = _opened(Path(shutil.copyfile(file, Path(folder) / "backup.db")))
        with copy.snapshot() as source, store.write(lock="migration") as target:
            if not _holds_anything(source):
                raise PlumecastError(f"{file} is not a backup, or is one of an empty store.")
            if _holds_anything(target):
                raise PlumecastError(
                    "The database is in use, and a restore overwrites nothing. Restore into a new one."
                )
            rows = _copy(source, target, progress)
            state.put(target, "identity", store.identity)  # Redis may hold issues that the backup does not
        copy.engine.dispose()
    return rows


def _opened(file: Path) -> Store:
    return Store(Settings.model_construct(database_url=SecretStr(f"sqlite:///{file}")))


def _tables(db: Connection) -> dict[str, Table]:
    """Each after those that it refers to."""
    (schema := MetaData()).reflect(db)
    return {table.name: table for table in schema.sorted_tables if table.name != "alembic_version"}


def _holds_anything(db: Connection) -> bool:
    tables = _tables(db)
    return any(db.execute(tables[name].select().limit(1)).first() for name in ("stations", "api_keys", "subscriptions"))


def _copy(source: Connection, target: Connection, progress: Callable[[float], None]) -> int:
    theirs, ours = _tables(source), _tables(target)
    shared = [name for name in ours if name in theirs]
    total, done = sum(source.scalar(select(func.count()).select_from(theirs[name])) or 0 for name in shared), 0
    for name in reversed(shared):
        target.execute(ours[name].delete())
    for name in shared:
        for rows in (
            source.execute(theirs[name].select().execution_options(yield_per=ROWS_AT_ONCE)).mappings().partitions()
        ):
            target.execute(ours[name].insert(), [dict(row) for row in rows])
            progress((done := done + len(rows)) / total)
        counter = ours[name].autoincrement_column
        if target.dialect.name == "postgresql" and counter is not None and isinstance(counter.type, Integer):
            sequence = func.pg_get_serial_sequence(name, counter.name)
            target.execute(select(func.setval(sequence, func.coalesce(func.max(counter), 0) + 1, False)))
    return done
