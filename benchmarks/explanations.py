"""Explanations: LRP's speed beside autograd, and whether what each method ranks highest really matters."""

import numpy as np
import torch

from benchmarks.common import enlarged, report, seconds
from plumecast_core.hours import HORIZON
from plumecast_models import backtest, validation
from plumecast_models.attribution import attribution_by
from plumecast_models.bundle import Bundle
from plumecast_models.explain import explain
from plumecast_models.forecaster import Forecaster
from plumecast_models.recipes import RECIPES
from plumecast_models.record import Record
from plumecast_models.training import train

METHODS = ("lrp", "gradient-x-input", "integrated-gradients", "saliency")
WINDOWS = 120
REMOVED = (0.01, 0.05, 0.2)  # shares of a window's inputs


def speed(record: Record, bundle: Bundle) -> None:
    windows, validation.MAX_WINDOWS = validation.MAX_WINDOWS, 8  # only its speed matters here
    paper = RECIPES["gru-paper"].sized(steps=1).model_copy(update={"batch": 2})
    untrained = train(record.between(record.hours - 400, record.hours), paper).bundle
    validation.MAX_WINDOWS = windows
    for stations, each in ((24, bundle), (1, untrained)):
        _beside_autograd(Forecaster(each, "torch-cpu"), enlarged(record, stations))


def _beside_autograd(forecaster: Forecaster, record: Record) -> None:
    model = forecaster.model
    forecasts, windows = forecaster.forecast(record, record.time(record.hours - HORIZON), range(len(record.stations)))
    model.network.requires_grad_(False)

    def backward_passes() -> None:
        history, future, station = model.inputs(windows)
        inputs = history.requires_grad_(), future.requires_grad_()
        for output in model.network(*inputs, station)[..., : len(model.scaling.pollutants)].sum(1).flatten():
            torch.autograd.grad(output, inputs, retain_graph=True)

    work = f"LRP of all outputs, {model.recipe.name}, {len(forecasts)} stations"
    report(work, seconds(lambda: explain(forecaster, windows, forecasts)), "autograd", seconds(backward_passes), 20)


def faithfulness(record: Record, bundle: Bundle) -> None:
    """Sets the inputs that a method ranks highest to their usual level, and measures how far the forecast moves.

    An input is one channel in one hour. Random ones are drawn from those that are not at that level already.
    """
    forecaster, random = Forecaster(bundle, "torch-cpu"), torch.Generator().manual_seed(0)
    model, pollutants = forecaster.model, len(bundle.manifest.scaling.pollutants)
    stations = torch.randint(len(record.stations), (WINDOWS,), generator=random)
    issues = torch.randint(backtest.first_test_hour(record), record.hours - HORIZON, (WINDOWS,), generator=random)
    windows = model.cutter(record).cut(stations, issues)
    leads = torch.randint(HORIZON, (WINDOWS, pollutants), generator=random)
    measures = torch.tensor(
        [[name in record.stations[row].pollutants for name in model.scaling.pollutants] for row in stations]
    )
    blocks = model.features.channels(windows, model.scaling)

    def flat(parts: list[torch.Tensor]) -> torch.Tensor:  # [hour, p, window, channel] by block to [p, window, input]
        return torch.cat([part.permute(1, 2, 0, 3).flatten(2) for part in parts], -1)

    values = flat([block.values[:, None].expand(-1, pollutants, -1, -1) for block in blocks.values()])

    def forecast(inputs: torch.Tensor) -> torch.Tensor:
        parts = inputs.flatten(0, 1).split([block.values[:, 0].numel() for block in blocks.values()], -1)
        channels = {
            name: part.unflatten(1, (len(blocks[name].values), -1)).transpose(0, 1)
            for name, part in zip(blocks, parts, strict=True)
        }
        output = model.run(*model.features.expand(channels, windows), windows.station.repeat(pollutants))
        own = torch.arange(pollutants)
        median = output.unflatten(1, (pollutants, WINDOWS))[leads, own, torch.arange(WINDOWS)[:, None], own]
        return model.scaling.concentration(median, windows.station)[measures]

    def moved(scores: torch.Tensor) -> list[float]:
        ranks = scores.masked_fill(values == 0, -1).argsort(-1, descending=True).argsort(-1)
        removed = (ranks < share * (values != 0).sum(-1, keepdim=True) for share in REMOVED)
        return [float((forecast(values.masked_fill(each, 0)) - forecast(values)).abs().mean()) for each in removed]

    chance = moved(torch.rand(values.shape, generator=random))
    print(f"Removing {REMOVED} of the inputs at random moves a forecast by {np.round(chance, 2)} µg/m³.")
    for method in METHODS:
        relevance, _ = attribution_by(method, model.network, model.features, blocks, windows).by_channel(leads)
        ratios = np.divide(moved(flat(list(relevance.values())).abs()), chance)
        forecasts, some = forecaster.forecast(
            record, record.time(issues[0]), range(min(len(record.stations), 3 if method != "lrp" else 99))
        )
        left = [
            np.abs(each.value - each.baseline - each.contributions.sum(-1)).ravel()
            for each in explain(forecaster, some, forecasts, method)
        ]
        print(
            f"  {method}: {np.round(ratios, 1)} times as far; remainder {np.median(np.hstack(left)):.2g} µg/m³",
            flush=True,
        )
