"""Which store the settings mean: the live record, a data folder's replay, or the demo's."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection

from plumecast_core.cache import Cache
from plumecast_core.errors import PlumecastError
from plumecast_core.settings import Settings
from plumecast_core.store import stations
from plumecast_core.store.database import Clock, Store, wall_clock

DEMO = Path(__file__).parent / "demo"


@dataclass(frozen=True)
class Deployment:
    """What every role works with. `settings.data` is set in a replay, and only then."""

    settings: Settings
    store: Store
    cache: Cache


def open_live(settings: Settings, clock: Clock = wall_clock) -> Deployment:
    return _open(settings.model_copy(update={"data": None}), None, clock)


def is_live(settings: Settings, live: Connection) -> bool:
    """Otherwise there is only the demo."""
    return bool(settings.sources or stations.ids(live))


def open_deployment(settings: Settings, clock: Clock = wall_clock) -> Deployment:
    if not settings.data:
        live = open_live(settings, clock)
        with live.store.read() as db:
            if is_live(settings, db):
                return live
        live.store.engine.dispose()
    folder = settings.data or DEMO
    return _open(settings.model_copy(update={"data": folder}), _replay_name(folder, settings), clock)


def _open(settings: Settings, name: str | None, clock: Clock) -> Deployment:
    store = Store(settings, name, clock)
    return Deployment(settings, store, Cache(settings, store.identity))


def _replay_name(folder: Path, settings: Settings) -> str:
    """Other data or another start is another replay, wherever the folder lies and whatever it is called."""
    if not folder.is_dir():
        raise PlumecastError(f"{folder}: there is no such data folder.")
    digest = hashlib.sha256(str(settings.start).encode())
    for file in sorted(folder.iterdir()):
        if file.is_file() and re.match(r"(stations|observations)\.", file.name, re.IGNORECASE):
            with file.open("rb") as content:
                digest.update(hashlib.file_digest(content, "sha256").digest())
    return f"replay_{digest.hexdigest()[:12]}"
