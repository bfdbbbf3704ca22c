"""What is still to do in this hour, from the database alone."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection

from plumecast_core.deployment import Deployment
from plumecast_core.hours import DAY, floor_hour
from plumecast_core.store import alerts, drift, models, observations, runs, state, stations
from plumecast_workers import retraining, workbench
from plumecast_workers.shards import shard_count

# A large network's sensors may push all the time. Their alerts are then decided this often.
DECIDE_EVERY = timedelta(seconds=20)
LONGEST_SCORING_GAP = 6  # hours


class Due(NamedTuple):
    job: str  # which names its queue
    step: str  # what is claimed


def due(deployment: Deployment) -> tuple[datetime, list[Due]]:
    store = deployment.store
    with store.read() as db:
        now = store.now(db)
        taken = runs.taken(db, floor_hour(now), store.clock())
        return floor_hour(now), [each for each in _wanted(deployment, db, now, taken) if each.step not in taken]


def alert_inputs(db: Connection, hour: datetime) -> list[object]:
    """When this changes, alerts are decided again."""
    return [hour.isoformat(), runs.is_done(db, "forecast", hour), alerts.action_count(db), observations.revision(db)]


def _wanted(deployment: Deployment, db: Connection, now: datetime, taken: dict[str, str]) -> Iterator[Due]:
    settings, hour = deployment.settings, floor_hour(now)
    if not runs.is_done(db, "ingest", hour):
        # Sources publish an hour some minutes after it ends, and the first forecast for an hour stands.
        early = not settings.data and now.minute < settings.poll_minute and runs.last(db, "forecast")
        if not early:
            yield Due("cycle", "ingest")
        if (early or taken.get("ingest") == "failed") and _undecided(
            deployment, db, hour, taken, only_news=bool(early)
        ):
            yield Due("alerts", "alerts")  # a measurement that is pushed does not wait for the poll
        return
    count = shard_count(stations.count_active(db))
    parts = [f"forecast/{number}" for number in range(count)] if count > 1 else []
    forecasting = models.serving(db).current and taken.get("forecast") not in ("done", "failed")
    if forecasting:
        unfinished = [part for part in parts if taken.get(part) not in ("done", "failed")]
        yield from (Due("cycle", step) for step in unfinished or ["forecast"])  # the last issues what they missed
    # Measured exceedances do not wait long for a forecast that is slow, or that hangs.
    if (not forecasting or now.minute >= settings.poll_minute + 5) and _undecided(deployment, db, hour, taken):
        yield Due("alerts", "alerts")
    if not forecasting:
        yield from _checks(deployment, db, hour, min(count, LONGEST_SCORING_GAP), taken)
    if not settings.data:  # training waits for the backfill to end, however it ends
        yield Due("backfill", "backfill")
        if taken.get("backfill") not in ("done", "failed"):
            return
    if retraining.cause(db, settings, now) and taken.get("train") != "failed":
        if not models.serving(db).current:  # perhaps this hour's model has been damaged since
            _allow_again(taken, "train")
        if taken.get("train") != "done":
            yield Due("train", "train")
            return
    if settings.web.workbench and workbench.is_due(db, deployment.store.clock()):
        _allow_again(taken, "workbench")
        yield Due("workbench", "workbench")


def _allow_again(taken: dict[str, str], step: str) -> None:
    if taken.get(step) == "done":
        del taken[step]


def _undecided(
    deployment: Deployment, db: Connection, hour: datetime, taken: dict[str, str], only_news: bool = False
) -> bool:
    decided, inputs = state.get(db, "decided") or [], alert_inputs(db, hour)
    if decided == inputs or (only_news and decided[2:] == inputs[2:]):
        return False
    last = runs.last(db, "alerts")
    if decided[:3] == inputs[:3] and last and deployment.store.clock() - last.seen_at < DECIDE_EVERY:
        return False
    _allow_again(taken, "alerts")
    return True


def _checks(deployment: Deployment, db: Connection, hour: datetime, gap: int, taken: dict[str, str]) -> Iterator[Due]:
    """One at a time, in this order: drift is also tested on the errors that scoring finds."""
    at, pruned = drift.status(db).at, runs.last(db, "retention")
    if runs.last(db, "forecast") and hour.hour % gap == 0 and taken.get("score") in (None, "running"):
        yield Due("checks", "score")
    elif (retraining.trained_since(db, at) or hour - (at or hour) >= DAY) and taken.get("drift") in (None, "running"):
        yield Due("checks", "drift")
    elif not pruned or pruned.status != "done" or hour - pruned.hour >= DAY:
        yield Due("checks", "retention")
