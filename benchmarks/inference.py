"""Forecasts from frames to values, beside neuralforecast's GRU and Chronos-2."""

import logging
import warnings

import numpy as np
import pandas as pd
import polars as pl
from chronos import Chronos2Pipeline
from neuralforecast import NeuralForecast
from neuralforecast.models import GRU

from benchmarks.common import enlarged, report, seconds
from plumecast_core.hours import HORIZON
from plumecast_core.variables import POLLUTANTS, WEATHER
from plumecast_models.bundle import Bundle
from plumecast_models.forecaster import Forecaster
from plumecast_models.record import LOOKBACK, Record

CHRONOS_CONTEXT = 672


def frame_of(record: Record) -> pl.DataFrame:
    values = np.concatenate([record.pollutants, record.weather], -1).reshape(-1, len(POLLUTANTS + WEATHER))
    times = pl.datetime_range(record.start, record.time(record.hours - 1), "1h", eager=True)
    keys = pl.DataFrame({"station": [each.id for each in record.stations]}).join(
        times.to_frame("time"), how="cross", maintain_order="left_right"
    )
    return keys.hstack(pl.DataFrame(values, POLLUTANTS + WEATHER).fill_nan(None))


def ours(forecaster: Forecaster, record: Record) -> float:
    record = record.between(record.hours - LOOKBACK - HORIZON, record.hours)
    frame, rows = frame_of(record), range(len(record.stations))
    return seconds(lambda: forecaster.forecast(Record.from_frame(record.stations, frame), record.time(LOOKBACK), rows))


def series_of(record: Record, past: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The peers forecast one series for each station and pollutant, with no gaps."""
    record = record.between(record.hours - past - HORIZON, record.hours)
    measured = [f"{each.id} {name}" for each in record.stations for name in each.pollutants]
    long = frame_of(record).unpivot(POLLUTANTS, index=["station", "time", *WEATHER], value_name="y")
    long = long.select(
        "y", *WEATHER, unique_id=pl.format("{} {}", "station", "variable"), ds=pl.col("time").dt.replace_time_zone(None)
    )
    long = long.filter(pl.col("unique_id").is_in(measured)).fill_null(0).sort("unique_id", "ds")
    before = pl.col("ds") < record.time(past).replace(tzinfo=None)
    return long.filter(before).to_pandas(), long.filter(~before).drop("y").to_pandas()


def neuralforecast(record: Record, units: int, head: int) -> tuple[float, int]:
    """Its time, and its number of weights. One step of training is enough to time it."""
    network = GRU(
        HORIZON,
        24,
        encoder_n_layers=1,
        encoder_hidden_size=units,
        decoder_hidden_size=head,
        futr_exog_list=list(WEATHER),
        max_steps=1,
        valid_batch_size=256,
        enable_progress_bar=False,
        enable_model_summary=False,
        logger=False,
        accelerator="cpu",
    )
    peer = NeuralForecast([network], "h")
    peer.fit(series_of(enlarged(record, 1), LOOKBACK)[0])
    past, future = series_of(record, 24)
    return seconds(lambda: peer.predict(past, futr_df=future)), sum(weight.numel() for weight in network.parameters())


def run(record: Record, bundle: Bundle) -> None:
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)
    record = record.between(record.hours - CHRONOS_CONTEXT - HORIZON, record.hours)
    forecaster, shape = Forecaster(bundle), bundle.manifest.recipe.shape
    weights = sum(weight.numel() for weight in forecaster.model.network.parameters())
    # One peer has as many weights as the ensemble. For scale, another has only the units of one member.
    wide = round((weights / 3.3) ** 0.5)
    for stations in (1, 24, 1000):
        network = enlarged(record, stations, seed=stations)
        took = ours(forecaster, network)
        for units, target in ((wide, 2), (shape.units, None)):
            theirs, size = neuralforecast(network, units, shape.head[0])
            report(
                f"{stations} stations, {weights:,} weights", took, f"neuralforecast, {size:,} weights", theirs, target
            )

    network = enlarged(record, 24)
    chronos, (past, future) = Chronos2Pipeline.from_pretrained("amazon/chronos-2"), series_of(network, CHRONOS_CONTEXT)
    columns = {"id_column": "unique_id", "timestamp_column": "ds", "target": "y"}
    theirs = seconds(lambda: chronos.predict_df(past, future, prediction_length=HORIZON, **columns))
    report("24 stations", ours(forecaster, network), "Chronos-2", theirs, 200)
    on_torch = ours(Forecaster(bundle, "torch-cpu"), network)
    report(f"24 stations on {forecaster.backend.name}", ours(forecaster, network), "torch-cpu", on_torch)
