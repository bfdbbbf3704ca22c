"""What the record looks like: distributions, and correlation between variables, in time and in space."""

from collections.abc import Callable
from datetime import datetime
from itertools import chain

import numpy as np
from scipy import signal
from sqlalchemy import Connection

from plumecast_core.errors import PlumecastError
from plumecast_core.forecast_reply import listed, rounded
from plumecast_core.hours import HOUR, stamp
from plumecast_core.interpolation import Floats
from plumecast_core.store import observations, stations
from plumecast_core.variables import POLLUTANTS, VARIABLES, WEATHER
from plumecast_core.workbench import Exploration, Explored
from plumecast_models.recipes import catalogue
from plumecast_models.record import EXTRAS, Record
from plumecast_workers.records import TRAINING_SPAN, watched_record
from plumecast_workers.workbench import spatial

LAGS = 168
BINS = 24
DRAWN, SAMPLED = 400, 200_000  # station-hours in a scatter plot, and behind a correlation or a histogram
YEAR = 8760
MOST_STATIONS, MOST_CELLS = 100, 1_000_000  # stations and station-hours that are read
FEWEST_PAIRS = 30


def sampled_record(db: Connection, as_of: datetime) -> Record:
    """Nobody has asked for an exploration, so its cost must not grow with the network or the record."""
    network, span = stations.active(db), observations.span(db)
    if not (network and span):
        raise PlumecastError("There are no observations to explore yet.")
    if len(network) > MOST_STATIONS:
        network = [network[row] for row in sorted(np.random.default_rng(0).permutation(len(network))[:MOST_STATIONS])]
    end = min(as_of, span[1])
    return watched_record(db, network, end - min(MOST_CELLS // len(network) * HOUR, TRAINING_SPAN), end)


def explore(record: Record, progress: Callable[[float], None]) -> Exploration:
    record = record.screened()
    groups = [(POLLUTANTS, record.pollutants), (EXTRAS, record.extras), (WEATHER, record.weather)]
    columns = (zip(names, np.moveaxis(values, -1, 0), strict=True) for names, values in groups if values is not None)
    inputs = {name: values for name, values in chain(*columns) if np.isfinite(values).sum() >= FEWEST_PAIRS}
    series = {name: values for name, values in inputs.items() if name != "wind_direction"}
    measured = np.flatnonzero(np.isfinite(record.pollutants).any(-1))
    cells = np.random.default_rng(0).choice(measured, min(SAMPLED, len(measured)), replace=False)
    samples = {name: values[np.divmod(cells, record.hours)].astype(float) for name, values in series.items()}
    samples = {name: sample for name, sample in samples.items() if np.isfinite(sample).any()}
    around = spatial.Neighbourhood(np.array([(each.latitude, each.longitude) for each in record.stations]))
    variables: list[Explored] = []
    for name, sample in samples.items():
        known = sample[np.isfinite(sample)]
        low, high = np.quantile(known, [0.002, 0.995])
        counts, edges = np.histogram(known.clip(low, high), BINS)
        means = np.ma.masked_invalid(series[name][:, -YEAR:]).mean(1, float).filled(np.nan)
        variables.append(
            {
                "variable": name,
                "unit": VARIABLES[name].unit,
                "edges": rounded(edges, 2).tolist(),
                "shares": rounded(counts / len(known), 4).tolist(),
                "correlations": [correlation(sample, other) for other in samples.values()],
                "sample": listed(rounded(sample[:DRAWN])),
                "autocorrelation": listed(rounded(autocorrelation(series[name]), 3)),
                "means": listed(rounded(means)),
                "spatial": around.autocorrelation(rounded(means, 3)),
            }
        )
        progress(len(variables) / len(samples))
    return {
        "start": stamp(record.start),
        "end": stamp(record.time(record.hours)),
        "stations": [each.id for each in record.stations],
        "variables": variables,
        "spatial_problem": spatial.problem(len(record.stations)),
        "inputs": list(inputs),
        "models": [
            {"name": each["name"], "about": each["about"], "servable": each["servable"]} for each in catalogue()
        ],
    }


def correlation(first: Floats, second: Floats) -> float | None:
    both = np.isfinite(first + second)
    if both.sum() < FEWEST_PAIRS or not (np.ptp(first[both]) and np.ptp(second[both])):
        return None
    return round(float(np.corrcoef(first[both], second[both])[0, 1]), 3)


def autocorrelation(values: Floats) -> Floats:
    """Of [station, hour], about each station's own mean, and over the pairs of hours that both have a value."""
    having = np.flatnonzero(np.isfinite(values).any(1))
    series = np.ma.masked_invalid(values[having].astype(float))
    products, pairs = (
        signal.fftconvolve(each, each[:, ::-1], axes=1)[:, values.shape[1] - 1 :][:, : LAGS + 1].sum(0)
        for each in (series.anom(1).filled(0), 1.0 - np.ma.getmaskarray(series))
    )
    covariance = np.where(pairs >= FEWEST_PAIRS, products / np.maximum(pairs, 1), np.nan)
    return np.clip(covariance / (covariance[0] if covariance[0] > 1e-9 else np.nan), -1, 1)
