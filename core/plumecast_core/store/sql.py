"""What SQLite and PostgreSQL spell differently."""

import polars as pl
from sqlalchemy import Connection, Executable, Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import OperationalError

CHUNK = 100_000  # rows in memory as Python objects


def insert(db: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An insert that can say what to do on a conflict."""
    return postgresql.insert(table) if db.dialect.name == "postgresql" else sqlite.insert(table)


def bulk_select(db: Connection, query: Executable, schema: pl.Schema) -> pl.DataFrame:
    """The driver's own rows, with no conversion: times come as Unix seconds."""
    frames = [pl.DataFrame(schema=schema)]
    with db.execute(query) as result:
        while rows := result.cursor.fetchmany(CHUNK):
            frames.append(pl.DataFrame(dict(zip(schema, zip(*rows, strict=True), strict=True)), schema))
    return pl.concat(frames)


def bulk_insert(db: Connection, table: Table, rows: pl.DataFrame) -> None:
    """Straight through the driver, many times faster than row objects. Times must be Unix seconds."""
    columns = ", ".join(db.dialect.identifier_preparer.quote(name) for name in rows.columns)
    cursor = db.connection.cursor()
    try:
        if db.dialect.name == "postgresql":
            with cursor.copy(f"COPY {table.name} ({columns}) FROM STDIN (FORMAT csv)") as copy:
                copy.write(rows.write_csv(include_header=False))
        else:
            statement = f"INSERT INTO {table.name} ({columns}) VALUES ({', '.join('?' * rows.width)})"
            cursor.executemany(statement, rows.iter_rows(buffer_size=10_000))  # type: ignore[arg-type]
    except db.dialect.loaded_dbapi.OperationalError as error:  # as SQLAlchemy would, so that callers know one error
        raise OperationalError(None, None, error) from error
