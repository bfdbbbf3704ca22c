"""What the workbench is asked to run, and the shapes of what it finds."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, field_validator

from plumecast_core.interpolation import Method
from plumecast_core.replies import ModelId, Reply, Stamp
from plumecast_core.variables import VARIABLES

Status = Literal["queued", "running", "done", "failed", "cancelled"]
Cluster = Literal["none", "high-high", "low-high", "low-low", "high-low"]  # after none, in PySAL's order


class Plan(BaseModel, frozen=True, extra="forbid"):
    model: str = Field(max_length=40, pattern=r"^[a-z0-9-]+$", examples=["gru"])
    inputs: list[str] = Field(min_length=1, max_length=len(VARIABLES), examples=[["pm25", "temperature"]])
    history: int = Field(24, ge=2, le=168, description="Past hours that the model reads one by one.")
    interpolation: Method = "idw"
    steps: int | None = Field(None, ge=1, le=20_000, description="By default, as for any training.")

    @field_validator("inputs")
    @classmethod
    def _known_and_in_order(cls, inputs: list[str]) -> list[str]:
        if not set(inputs) <= VARIABLES.keys():
            raise ValueError(f"must be among {', '.join(VARIABLES)}")
        return [name for name in VARIABLES if name in inputs]


class Spatial(Reply):
    moran: float
    """Moran's I, with each station's four nearest as its neighbours."""
    p_value: float
    clusters: list[Cluster | None]
    """LISA, for each station. Null where it has no value."""


class Explored(Reply):
    variable: str
    unit: str
    edges: list[float]
    shares: list[float]
    """Of the hours in each bin. The outer bins also hold what lies beyond them."""
    correlations: list[float | None]
    """Pearson's r with each of the variables."""
    sample: list[float | None]
    """At the same random stations and hours for every variable."""
    autocorrelation: list[float | None]
    """From lag 0, in hours."""
    means: list[float | None]
    """Each station's, over the record's last year."""
    spatial: Spatial | None
    """Of those means. Null with too few stations, or if they are all the same."""


class Offered(Reply):
    name: str
    about: str
    servable: bool


class Exploration(Reply):
    start: Stamp
    end: Stamp
    stations: list[str]
    variables: list[Explored]
    """All but the wind's direction, which is an angle."""
    spatial_problem: str | None
    inputs: list[str]
    """Those that a run can read."""
    models: list[Offered]


class RunScore(Reply):
    mae: float
    rmse: float
    bias: float
    mape: float | None
    coverage: float
    persistence_mae: float | None


class RunSummary(Reply):
    name: Annotated[str, Field(examples=["gru+inputs=pm25,temperature+history=24"])]
    """What `--model` takes to train the same again."""
    model: ModelId
    servable: bool
    test_start: Stamp
    test_end: Stamp
    seconds: float
    scores: dict[str, RunScore]


class Box(Reply):
    at: int
    measured: list[float]
    """The 5th, 25th, 50th, 75th and 95th percentiles."""
    forecast: list[float]


class MappedForecast(Reply):
    time: list[Stamp]
    episode: bool
    """It was chosen for its high measurements. The others are spread over the test period."""
    measured: list[float | None]
    """The network's mean in each hour."""
    ranges: dict[str, float]
    """Where a colour scale ends: the largest `forecast`, `error` and `spread`."""


class RunReport(Reply):
    pollutant: str
    mae_by_lead: list[float | None]
    persistence_by_lead: list[float | None]
    error_map: list[dict[str, float]]
    """`month`, `hour` and `mae`, in local time."""
    boxes: dict[str, list[Box]]
    """By `month` and by `hour`."""
    interpolation: dict[str, float]
    """Each method's MAE at a station that is left out."""
    forecasts: list[MappedForecast]
    attention: dict[str, Any] | None
    selection: dict[str, Any] | None
    relevance: dict[str, Any] | None


class Frames(Reply):
    """Behind the maps of one forecast. Values are [lead][station]."""

    stations: list[str]
    places: list[tuple[float, float]]
    time: list[Stamp]
    forecast: list[list[float | None]]
    measured: list[list[float | None]]
    residuals: list[Spatial | None]
