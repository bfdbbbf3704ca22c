"""A city's own tables: a URL, a file or a folder, read again whenever it changes."""

import hashlib
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import datetime
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

import polars as pl
from pydantic import SecretStr

from plumecast_core.credits import Credit
from plumecast_core.errors import PlumecastError
from plumecast_core.files.sheet import SUFFIXES
from plumecast_core.files.table import Table
from plumecast_core.importing import store_table
from plumecast_core.settings import Settings
from plumecast_core.store import state, stations
from plumecast_core.store.database import Store
from plumecast_workers.feeds.feed import Feed, Outcome, Site
from plumecast_workers.feeds.http import FeedError, Http


class CsvDrop(Feed):
    name = "csv"

    def __init__(self, settings: Settings, stopping: threading.Event) -> None:
        if not settings.csv.location:
            raise PlumecastError("[csv] needs a location: a URL, a file or a folder.")
        self._options, self._location = settings.csv, settings.csv.location.get_secret_value()
        if self._location.startswith(("http://", "https://")):
            self.http = Http(stopping, secret=SecretStr(urlsplit(self._location).query))

    def poll(self, store: Store, now: datetime, outcome: Outcome) -> None:
        with store.read() as db:
            before: dict[str, str] = state.get(db, "csv_files") or {}
        done = {}
        for name, file, fingerprint in self._files():
            try:
                if before.get(name) == fingerprint or self._store(store, name, file, now, outcome):
                    done[name] = fingerprint
            except PlumecastError as error:  # one bad file holds up no other
                outcome.problems.append(str(error))
        with store.write() as db:
            state.put(db, "csv_files", done)

    def sample(self, sites: Sequence[Site], now: datetime, outcome: Outcome) -> pl.DataFrame:
        with closing(self._files(newest_first=True)) as files:  # type: ignore[type-var]
            for name, file, _ in files:
                with Table(file, self._options, name) as table:
                    return pl.concat([hours for hours, _ in table.hours()], how="diagonal").sort("time")
        raise FeedError("The folder has no table.")

    def _store(self, store: Store, name: str, file: Path, now: datetime, outcome: Outcome) -> bool:
        """False if it has an hour that has not ended, and so must be read again."""
        with Table(file, self._options, name) as table, store.write(lock="observations") as db:
            report = store_table(db, table, self.name, now, piecemeal=True)
            for station in report.stations if self._options.credit else ():
                stations.credit(db, station, [Credit(self._options.credit or "")])
        outcome.stored += report.stored or 0
        return not report.skipped["hours that have not ended"]

    def _files(self, newest_first: bool = False) -> Iterator[tuple[str, Path, str]]:
        """Each table's name, its file, and something that changes when it or the way to read it does."""
        options = self._options.model_dump_json()
        if self.http:
            name = PurePosixPath(urlsplit(self._location).path).name or "download"
            content = self.http.call(self._location, lambda reply: reply.content)
            with tempfile.TemporaryDirectory(prefix="plumecast-") as folder:
                file = Path(folder) / f"table{PurePosixPath(name).suffix[:10]}"
                file.write_bytes(content)
                yield name, file, hashlib.sha256(content + options.encode()).hexdigest()
            return
        path = Path(self._location).expanduser()
        if not path.exists():
            raise FeedError(f"{path}: there is no such file or folder.")
        files = (
            [path]
            if path.is_file()
            else [
                file
                for file in path.iterdir()
                if file.suffix.lower() in SUFFIXES and file.name[0] not in ".~" and file.stem != "stations"
            ]
        )
        for file in sorted(files, key=lambda file: file.stat().st_mtime, reverse=newest_first):
            mark = f"{file.stat().st_mtime_ns} {file.stat().st_size} {options}"
            yield file.name, file, hashlib.sha256(mark.encode()).hexdigest()[:16]
