"""A replay: a data folder as a feed, and a clock that steps through it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cached_property
from pathlib import Path

import polars as pl

from plumecast_core import credits
from plumecast_core.deployment import DEMO, Deployment
from plumecast_core.errors import PlumecastError
from plumecast_core.files.folder import DataFolder, read_folder
from plumecast_core.hours import HOUR, LONGEST_HORIZON, floor_hour, stamp
from plumecast_core.results import OutsideForecast
from plumecast_core.store import issues, observations, state, stations
from plumecast_core.store.database import Store
from plumecast_core.variables import WEATHER
from plumecast_models.record import MIN_HOURS, gridded
from plumecast_workers.feeds.feed import Feed, Outcome, Site

DEFAULT_LENGTH = timedelta(days=90)
SOURCE = "replay"


def begin(deployment: Deployment) -> state.Replay | None:
    """Sets up a replay's stations and clock, unless that is done. None for a live service."""
    folder, store = deployment.settings.data, deployment.store
    with store.read() as db:
        replay = state.replay(db)
    if replay or not folder:
        return replay
    data = read_folder(folder)
    first, last = data.observations.select(first=pl.col("time").min(), last=pl.col("time").max()).row(0)
    earliest = first + MIN_HOURS * HOUR
    # A short record gives at most a third of itself to the replay.
    start = floor_hour(
        deployment.settings.start or max(last + HOUR - min(DEFAULT_LENGTH, (last - first) / 3), earliest)
    )
    if earliest > last:
        raise PlumecastError(f"{folder}: a replay needs more than {MIN_HOURS // 24} days of observations.")
    if not earliest <= start <= last:
        raise PlumecastError(
            f"{folder}: the replay can start from {stamp(earliest)} to {stamp(last)}, not at {stamp(start)}."
        )
    name = "demo" if folder == DEMO else folder.resolve().name
    with store.write(lock="replay") as db:
        if not state.replay(db):
            stations.save(db, (replace(each, credits=(credits.DEMO,) * (folder == DEMO)) for each in data.stations))
            state.put_replay(db, state.Replay(name=name, start=start, end=last, now=start))
        return state.replay(db)


def advance(store: Store, hour: datetime) -> None:
    """Moves the clock on from `hour`, unless another scheduler has, or the record is at its end."""
    with store.write(lock="replay") as db:
        replay = state.replay(db)
        if replay and replay.now == hour < replay.end:
            state.put_replay(db, replay.model_copy(update={"now": hour + HOUR}))


class ReplayFeed(Feed):
    """Delivers each hour as it ends. The record has no weather forecasts, so its weather stands in for them."""

    name = SOURCE

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @cached_property
    def _data(self) -> DataFolder:
        return read_folder(self._folder)

    def sample(self, sites: Sequence[Site], now: datetime, outcome: Outcome) -> pl.DataFrame:
        return self._data.observations.filter(pl.col("time") == now - HOUR)

    def poll(self, store: Store, now: datetime, outcome: Outcome) -> None:
        data = self._data
        ahead = data.observations.filter(pl.col("time").is_between(now, now + LONGEST_HORIZON * HOUR, "left"))
        weather = gridded(ahead, [station.id for station in data.stations], now, LONGEST_HORIZON, WEATHER)
        with store.write(lock="observations") as db:
            stored = observations.span(db)
            ended = data.observations.filter(pl.col("time") < now, pl.col("time") >= stored[1] if stored else True)
            outcome.stored += observations.append(db, ended, SOURCE, now, backfill=True)
            issues.weather.add(
                db,
                (
                    OutsideForecast(station=station.id, issued_at=now, source=SOURCE, start=now, values=values)
                    for station, values in zip(data.stations, weather, strict=True)
                ),
            )
