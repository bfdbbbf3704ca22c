"""A challenger against the model that serves."""

from typing import NamedTuple

import numpy as np
import torch

from plumecast_core.hours import HORIZON
from plumecast_models.bundle import Manifest
from plumecast_models.model import Model
from plumecast_models.record import Record
from plumecast_models.threads import torch_threads
from plumecast_models.validation import held_out, measurements, scores

FAIR_HOURS = 7 * 24
EPISODE_QUANTILE = 0.98  # of a station's hours
EPISODE_WINDOWS = 256  # for each pollutant
EPISODE_NOISE = 1.02  # a ratio up to this is a tie


class Contender(NamedTuple):
    manifest: Manifest
    model: Model


@torch_threads(1)
def error_ratio(challenger: Contender, current: Contender, record: Record) -> float:
    """The challenger's MAE over the current model's, averaged over pollutants, on hours that neither trained on.

    Give the challenger as it was before it saw its validation period. Where the current model has seen nearly
    all of that, their own validation scores are compared instead, each against persistence.
    """
    first = record.hour(max(challenger.manifest.validation_start, current.manifest.data_end))
    new, old = challenger.manifest.scores, current.manifest.scores
    if record.hour(challenger.manifest.data_end) - first >= FAIR_HOURS:
        new, old = (
            scores(each.model, held_out(each.model, record.screened(), first)) for each in (challenger, current)
        )
    ratios = [new[name].relative / old[name].relative for name in new if name in old]
    return float(np.mean(ratios)) if ratios else np.inf


@torch_threads(1)
def episode_ratio(challenger: Contender, current: Contender, record: Record) -> float:
    """The same on each station's highest hours, in the time that both have trained on. 1 if there is none."""
    first = max(record.hour(each.manifest.data_start) for each in (challenger, current))
    end = min(record.hour(each.manifest.data_end) for each in (challenger, current))
    if min(end, record.hours) - (first := max(first, 0)) < FAIR_HOURS:
        return 1.0
    record, random, ratios = record.between(first, end).screened(), torch.Generator().manual_seed(0), []
    models = challenger.model, current.model
    cutters = [model.cutter(record) for model in models]
    for name, column in zip(models[0].scaling.pollutants, models[0].scaling.columns, strict=True):
        values = torch.from_numpy(record.pollutants[..., column])
        levels = torch.stack([each.nanquantile(EPISODE_QUANTILE) for each in values])
        high = (values > levels[:, None]).nonzero()
        if name in models[1].scaling.pollutants and len(high):
            stations, hours = high[torch.randperm(len(high), generator=random)[:EPISODE_WINDOWS]].T
            issues = (hours - torch.randint(HORIZON, hours.shape, generator=random)).clamp(min=0)
            errors = []
            for model, cutter in zip(models, cutters, strict=True):
                windows, own = cutter.cut(stations, issues), model.scaling.pollutants.index(name)
                forecast = model.scaling.concentration(model.anomalies(windows)[1], windows.station)[:HORIZON, :, own]
                measured = measurements(model, record, stations, issues)[..., own]
                errors.append(float((forecast - measured).abs()[measured > levels[stations]].mean()))
            ratios.append(errors[0] / errors[1])
    return float(np.mean(ratios)) if ratios else 1.0
