"""The results of the drift tests. A small p-value is evidence of drift."""

from typing import Annotated, Literal

from pydantic import Field

from plumecast_core.replies import Reply, StationId
from plumecast_core.variables import POLLUTANTS

TestName = Literal["jensen_shannon", "mmd", "pearson", "neighbours", "weather", "stuck"]
DistributionTest = Literal["jensen_shannon", "mmd", "pearson"]
Kind = Literal["measurement", "weather", "error"]
Scope = Literal["station", "network", "unclear"]
ERROR = "_error"  # after a pollutant's name


class DriftTest(Reply):
    station: StationId
    variable: Annotated[str, Field(examples=["no2", "wind_speed", "no2_error"])]
    kind: Kind
    test: TestName
    state: Literal["tested", "not_enough_data"]
    statistic: float | None
    """The size: bits, squared MMD, Pearson's r, measured ÷ expected for `neighbours` and `weather`, or hours stuck."""
    p_value: Annotated[float | None, Field(examples=[0.31])]
    """Above 0. Null with too little data."""
    drifted: bool
    """After control of false discoveries across the network."""
    scope: Scope | None
    """Where it has drifted: `station` needs a technician, and `network` a new model."""


class Distributions(Reply):
    edges: list[float]
    """Of the bins, in the variable's unit. The outer bins also hold what lies beyond them."""
    recent: list[float]
    """The share of hours in each bin."""
    reference: list[float]
    recent_hours: int
    reference_hours: int


class YearPair(Reply):
    years: tuple[int, int]
    statistic: float
    p_value: float


Annual = dict[DistributionTest, list[YearPair]]


def kind_of(variable: str) -> Kind:
    return "error" if variable.endswith(ERROR) else "measurement" if variable in POLLUTANTS else "weather"


def annual_size(pairs: list[YearPair], test: DistributionTest) -> float:
    """What stations are ranked by."""
    mean = sum(pair["statistic"] for pair in pairs) / len(pairs)
    return round(1 - mean if test == "pearson" else mean, 5)
