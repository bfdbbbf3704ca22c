"""Where an attentive model looks, and which inputs a selecting one keeps, as plain data."""

from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from plumecast_core import compass
from plumecast_core.explanation_reply import selection_reply
from plumecast_core.forecast_reply import rounded
from plumecast_core.hours import HORIZON
from plumecast_models.features import column
from plumecast_models.model import Model
from plumecast_models.networks.attention import Attentive
from plumecast_models.record import Record
from plumecast_models.threads import torch_threads
from plumecast_models.windows import Windows

ISSUES = 64  # that a station's maps are averaged over, at most


class Attention(NamedTuple):
    """At each lead the weights add up to 1, or to 0 if every neighbour is silent."""

    hours: Tensor  # [lead, window, past hour], oldest first
    neighbours: Tensor | None = None  # [lead, window, neighbour]


@torch.no_grad()
def attention(model: Model, windows: Windows) -> Attention | None:
    """The mean over the model's members."""
    members = [member for member in model.network.members if isinstance(member, Attentive)]
    if not members:
        return None
    history, future, station = (each.to(members[0].embedding.weight.device) for each in model.inputs(windows))
    each = [member.attention(history, future, member.embedding(station)) for member in members]
    return Attention(*(torch.stack(kind).mean(0)[:HORIZON].cpu() for kind in zip(*each, strict=True)))


@torch_threads(1)
def attention_maps(model: Model, record: Record, issues: range) -> dict[str, Any] | None:
    """Mean weights over some issues: `hours` is [lead, past hour], and each station has its neighbours' by lead."""
    if not isinstance(model.network.members[0], Attentive):
        return None
    cutter, hours, stations = model.cutter(record.screened()), [], []
    chosen = torch.tensor(issues[:: -(-len(issues) // ISSUES)])
    for row, station in enumerate(record.stations):
        windows = cutter.cut(torch.full_like(chosen, row), chosen)
        weights = attention(model, windows)
        assert weights
        hours.append(weights.hours.mean(1))
        if windows.nearby and weights.neighbours is not None:
            places = windows.nearby.ids[0], windows.nearby.offsets[0].numpy(), weights.neighbours.mean(1).T.numpy()
            stations.append(
                {
                    "station": station.id,
                    "neighbours": [compass.neighbour(*each) for each in zip(*places, strict=True) if each[0]],
                    "wind_rose": compass.wind_rose(column(windows.weather, "wind_direction").numpy()),
                }
            )
    mean = torch.stack(hours).mean(0).numpy()
    return {"past_hours": list(range(-mean.shape[1], 0)), "hours": rounded(mean, 4).tolist(), "stations": stations}


class Selection(NamedTuple):
    share: float  # of all inputs
    variables: list[str]
    mask: np.ndarray  # [hour, variable], up to the last served lead: the share selected; NaN where it is no input


@torch.no_grad()
def selection(model: Model) -> Selection | None:
    """A variable may have several features, and a model several members: the mask is their mean."""
    chosen = [own for member in model.network.members if (own := member.selected_inputs())]
    if not chosen:
        return None
    masks, features = [torch.stack(each).mean(0).cpu() for each in zip(*chosen, strict=True)], model.variables()
    variables = list(dict.fromkeys(features[0] + features[1]))
    by_variable = [
        torch.stack([mask[:, [name == variable for name in names]].mean(1) for variable in variables], 1)
        for mask, names in zip(masks, features, strict=True)
    ]
    share = float(torch.cat([mask.flatten() for mask in masks]).mean())
    return Selection(share, variables, torch.cat([by_variable[0], by_variable[1][:HORIZON]]).numpy())


def selection_mask(model: Model) -> dict[str, Any] | None:
    chosen = selection(model)
    return {"share": round(chosen.share, 4), **selection_reply(chosen.variables, chosen.mask)} if chosen else None
