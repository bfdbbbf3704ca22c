"""`plumecast up --city`: finds the place and its stations, and writes down what was chosen."""

import threading
from typing import Any

import tomlkit

from plumecast_cli.terminal import log, notices, print_table
from plumecast_core.deployment import Deployment, open_live
from plumecast_core.errors import PlumecastError
from plumecast_core.feed_settings import Place
from plumecast_core.settings import FILE_NAME, Settings
from plumecast_core.stations import distance_km, parse_point
from plumecast_core.store import channels, stations
from plumecast_workers.feeds.channel_feed import MISSHAPEN, described
from plumecast_workers.feeds.open_meteo import OpenMeteo
from plumecast_workers.feeds.places import default_sources, place_at, place_named
from plumecast_workers.ingest import Ingest


def set_up_city(
    settings: Settings, city: str | None, near: str | None, radius: float | None, country: str | None
) -> Deployment:
    if settings.data or (city and near):
        raise PlumecastError("Pass only one of --city, --near and --data.")
    known = settings.place
    if known and city and known.name.casefold().startswith(city.casefold().partition(",")[0] + ",") and "," not in city:
        place = known.model_copy(update={"radius_km": radius or known.radius_km})  # a restart, with any edits kept
    else:
        place = _look_up(settings, city, near, radius, country)
    deployment = _open_for(settings, place)
    store = deployment.store

    log.info("Looking for stations within %g km of %s.", place.radius_km, place.name)
    ingest, failures = Ingest(deployment, threading.Event()), []
    feeds = [feed for feed in ingest.feeds if feed.measures]
    for feed in feeds:
        try:
            with notices.status(f"Asking {feed.name}"):
                ingest.discover(feed, store.clock())
        except (PlumecastError, *MISSHAPEN) as error:
            failures.append(f"Feed {feed.name}: {described(error)}")
    with store.read() as db:
        network = stations.load(db)
        served = {(each.channel.station, feed.name) for feed in feeds for each in channels.load(db, feed.name)}
    if not network:
        raise PlumecastError(
            failures[0]
            if failures
            else f"No station was found within {place.radius_km:g} km of {place.name}. Try a larger --radius."
        )
    for failure in failures:
        log.warning("%s It will be asked again each hour.", failure)
    print_table(
        ["Station", "Name", "km", "Feeds"],
        (
            (
                each.id,
                each.name,
                float(distance_km(place.latitude, place.longitude, each.latitude, each.longitude)),
                ", ".join(feed.name for feed in feeds if (each.id, feed.name) in served),
            )
            for each in network
        ),
    )
    _write(deployment.settings, place)
    return deployment


def _look_up(
    settings: Settings, city: str | None, near: str | None, radius: float | None, country: str | None
) -> Place:
    client = OpenMeteo(settings.open_meteo, threading.Event())
    try:
        return (
            place_named(client, city, radius) if city else place_at(client, *parse_point(near or ""), radius, country)
        )
    except MISSHAPEN as error:
        raise PlumecastError(f"The place could not be looked up: unexpected reply ({type(error).__name__}).") from None


def _open_for(settings: Settings, place: Place) -> Deployment:
    """One home holds one network: a second city would be mixed into the first one's record."""
    deployment = open_live(
        settings.model_copy(update={"place": place, "sources": settings.sources or default_sources(place.country)})
    )
    with deployment.store.read() as db:
        network = stations.load(db)
    distances = [distance_km(place.latitude, place.longitude, each.latitude, each.longitude) for each in network]
    if network and min(distances) > place.radius_km:
        other = settings.place.name if settings.place else "another network"
        raise PlumecastError(
            f"{settings.home} already holds {other}. Set PLUMECAST_HOME to a new folder for {place.name}."
        )
    return deployment


def _write(settings: Settings, place: Place) -> None:
    """Keeps whatever else the file holds, comments too."""
    file = settings.home / FILE_NAME
    text = (
        file.read_text(encoding="utf-8") if file.exists() else "# Written by `plumecast up`. Edit it, then restart.\n"
    )
    document = tomlkit.parse(text)
    chosen: dict[str, Any] = {"sources": settings.sources, "backfill_years": settings.backfill_years}
    for name, value in chosen.items():
        document.setdefault(name, value)
    if document.get("place") != (table := place.model_dump(exclude_none=True)):
        document["place"] = table
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    file.touch(0o600)  # keys may be added to it
    file.write_text(tomlkit.dumps(document), encoding="utf-8")
    log.info("The settings are in %s. From now on, `plumecast up` is enough.", file)
