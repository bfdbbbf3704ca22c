"""A trained model as immutable files: a JSON manifest, safetensors weights, and perhaps an ONNX graph."""

import hashlib
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Literal, Self

import numpy as np
import safetensors.torch
import torch
from pydantic import BaseModel, ValidationError

from plumecast_core.errors import PlumecastError
from plumecast_core.hours import HORIZON
from plumecast_core.stations import Station
from plumecast_core.uncertainty import ERRORS, read_trajectories
from plumecast_models.model import Model, Run
from plumecast_models.recipes import Recipe
from plumecast_models.record import LOOKBACK, Record
from plumecast_models.scaling import Scaling
from plumecast_models.threads import torch_threads

SAMPLE_STATIONS = 3
IMPUTER = "imputer/"


class Score(BaseModel, frozen=True):
    """Mean absolute errors in µg/m³ on the validation period."""

    mae: float
    persistence_mae: float

    @property
    def relative(self) -> float:
        return (self.mae + 1e-3) / (self.persistence_mae + 1e-3)


class Sample(BaseModel, frozen=True):
    """Raw inputs and the forecast that they gave, so that features and network are both under check."""

    stations: list[Station]
    start: datetime
    pollutants: list[list[list[float | None]]]
    weather: list[list[list[float | None]]]
    extras: list[list[list[float | None]]] | None = None
    forecast: list[list[float]] = []  # the first station's median, [lead, pollutant]

    @classmethod
    def take(cls, model: Model, record: Record) -> Self:
        record = record.between(record.hours - LOOKBACK - HORIZON, record.hours)
        fullest = np.argsort(np.isnan(record.pollutants).sum((1, 2)), kind="stable")[:SAMPLE_STATIONS]

        def listed(values: np.ndarray) -> list[list[list[float | None]]]:
            return np.where(np.isnan(values), None, values.astype(float).round(2)).tolist()  # type: ignore[no-any-return,call-overload]

        sample = cls(
            # With no country, a new edition of the holiday tables cannot change the result.
            stations=[replace(record.stations[index], country="", subdivision=None) for index in fullest],
            start=record.start,
            pollutants=listed(record.pollutants[fullest]),
            weather=listed(record.weather[fullest]),
            extras=listed(record.extras[fullest]) if model.scaling.extras and record.extras is not None else None,
        )
        return sample.model_copy(update={"forecast": sample.run(model).double().round(decimals=4).tolist()})

    def run(self, model: Model, run: Run | None = None) -> torch.Tensor:
        arrays = np.array(self.pollutants, np.float32), np.array(self.weather, np.float32)
        extras = None if self.extras is None else np.array(self.extras, np.float32)
        cutter = model.cutter(Record(self.stations, self.start, *arrays, extras=extras))
        return model.predict(cutter.cut(torch.tensor([0]), torch.tensor([LOOKBACK])), run)[1, :, 0]

    def holds(self, model: Model, run: Run | None = None) -> bool:
        return torch.allclose(self.run(model, run), torch.tensor(self.forecast), rtol=2e-3, atol=0.02)


class Manifest(BaseModel, frozen=True):
    format: Literal[1] = 1
    recipe: Recipe
    scaling: Scaling
    seed: int
    data_start: datetime
    validation_start: datetime
    data_end: datetime  # the end of the last hour
    steps_taken: list[int]  # by each member
    scores: dict[str, Score]
    weights_sha256: str
    sample: Sample


@dataclass(frozen=True)
class Bundle:
    manifest: Manifest
    weights: bytes
    onnx: bytes | None = None

    @classmethod
    def from_files(cls, manifest: str, weights: bytes, onnx: bytes | None) -> Self:
        try:
            return cls(Manifest.model_validate_json(manifest), weights, onnx)
        except ValidationError as error:
            raise PlumecastError("The model's manifest is damaged, or from a newer Plumecast.") from error

    @property
    def id(self) -> str:
        return f"{self.manifest.recipe.family}-{self.manifest.weights_sha256[:10]}"

    @torch_threads(1)
    def load(self) -> Model:
        manifest = self.manifest
        if hashlib.sha256(self.weights).hexdigest() != manifest.weights_sha256:
            raise PlumecastError(f"The weights of model {self.id} are damaged.")
        model = Model(manifest.recipe, manifest.scaling)
        tensors = safetensors.torch.load(self.weights)
        model.widths = tensors.pop("widths")
        if model.years:
            model.years = replace(model.years, end=manifest.data_end, anomalies=tensors.pop("years"))
        if model.imputer:
            model.imputer.load_state_dict({name: tensors.pop(IMPUTER + name) for name in model.imputer.state_dict()})
        model.network.load_state_dict({name: each for name, each in tensors.items() if not name.startswith(ERRORS)})
        if not manifest.sample.holds(model):
            raise PlumecastError(f"Model {self.id} no longer gives the forecast that it gave when it was trained.")
        return model

    def trajectories(self) -> dict[str, np.ndarray]:
        return read_trajectories(self.weights)

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "manifest.json").write_text(self.manifest.model_dump_json(), encoding="utf-8")
        (folder / "weights.safetensors").write_bytes(self.weights)
        if self.onnx:
            (folder / "model.onnx").write_bytes(self.onnx)


def packed_weights(model: Model, errors: torch.Tensor) -> bytes:
    tensors = {**model.network.state_dict(), "widths": model.widths}
    if model.years:
        tensors["years"] = model.years.needed_later()
    if model.imputer:
        tensors |= model.imputer.state_dict(prefix=IMPUTER)
    tensors |= {ERRORS + name: each.half() for name, each in zip(model.scaling.pollutants, errors, strict=True)}
    return safetensors.torch.save({name: tensor.cpu().clone().contiguous() for name, tensor in tensors.items()})
