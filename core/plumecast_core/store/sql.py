"""What SQLite and PostgreSQL spell differently."""

import polars as pl
from sqlalchemy import Connection, Table
from sqlalchemy.dialects import postgresql, sqlite


def insert(db: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An insert that can say what to do on a conflict."""
    return postgresql.insert(table) if db.dialect.name == "postgresql" else sqlite.insert(table)


def bulk_insert(db: Connection, table: Table, rows: pl.DataFrame) -> None:
    """Straight through the driver, many times faster than row objects. Times must be Unix seconds."""
    columns = ", ".join(db.dialect.identifier_preparer.quote(name) for name in rows.columns)
    cursor = db.connection.cursor()
    if db.dialect.name == "postgresql":
        with cursor.copy(f"COPY {table.name} ({columns}) FROM STDIN (FORMAT csv)") as copy:
            copy.write(rows.write_csv(include_header=False))
    else:
        marks = ", ".join("?" * rows.width)
        cursor.executemany(f"INSERT INTO {table.name} ({columns}) VALUES ({marks})", rows.iter_rows(buffer_size=10_000))  # type: ignore[arg-type]
