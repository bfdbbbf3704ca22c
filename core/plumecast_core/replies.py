"""The shapes of what the API sends. Within /v1 they only ever gain fields."""

from typing import Annotated, NotRequired

from pydantic import ConfigDict, Field, with_config
from typing_extensions import TypedDict

from plumecast_core.results import Period, StaleReason

Stamp = Annotated[str, Field(examples=["2005-03-25T13:00:00Z"], json_schema_extra={"format": "date-time"})]
StationId = Annotated[str, Field(examples=["MY1"])]
ModelId = Annotated[str, Field(examples=["gru-3f9c1a07be"])]
PollutantName = Annotated[str, Field(examples=["no2"])]
Concentration = Annotated[float, Field(ge=0, examples=[87.4])]
Unit = Annotated[str, Field(examples=["µg/m³"])]


@with_config(ConfigDict(use_attribute_docstrings=True))
class Reply(TypedDict):
    pass


class CreditReply(Reply):
    text: Annotated[str, Field(examples=["Weather data by Open-Meteo.com"])]
    url: str | None
    licence: Annotated[str | None, Field(examples=["CC BY 4.0"])]


class StationReply(Reply):
    id: StationId
    name: Annotated[str, Field(examples=["London Marylebone Road"])]
    latitude: Annotated[float, Field(examples=[51.52253])]
    longitude: Annotated[float, Field(examples=[-0.154611])]
    timezone: Annotated[str, Field(examples=["Europe/London"])]
    country: Annotated[str, Field(examples=["GB"])]
    pollutants: list[PollutantName]
    """Those that it measures. No others are forecast there."""
    retired: bool
    credits: list[CreditReply]
    distance_km: NotRequired[float]
    """From the point asked for."""


class PollutantForecast(Reply):
    value: list[Concentration]
    """The median."""
    lower: list[Concentration]
    """The 10th percentile."""
    upper: list[Concentration]
    """The 90th percentile."""
    input_age_hours: int | None
    """From the end of the last measured hour to the issue. Null past a week."""
    stale: bool
    """This analyser has been silent for more than 6 hours."""
    training_hours: int
    """How many measurements from this site the model learnt from."""


class IndexSeries(Reply):
    edition: Annotated[str, Field(examples=["EEA 2024"])]
    averaging_hours: Annotated[dict[str, list[int]], Field(examples=[{"pm10": [1], "no2": [1]}])]
    """The pollutants that take part at this station, and the means that each is judged on."""
    value: list[Annotated[int, Field(examples=[4])] | None]
    category: list[Annotated[str, Field(examples=["Poor"])] | None]
    dominant: list[PollutantName | None]


class Indices(Reply):
    european: IndexSeries
    us: IndexSeries


class IndexValue(Reply):
    value: Annotated[int, Field(examples=[4])]
    category: Annotated[str, Field(examples=["Poor"])]
    dominant: PollutantName


class PollutantDay(Reply):
    mean: Concentration | None
    """Null with fewer than 18 hours."""
    max: Concentration
    max_8h: NotRequired[Concentration | None]
    """For ozone: the highest 8 h mean that ends on this day."""


class Day(Reply):
    date: Annotated[str, Field(examples=["2005-03-25"])]
    """In the station's time zone."""
    hours: int
    """How many of its hours are covered. The last day is usually partial."""
    pollutants: dict[str, PollutantDay]
    european: IndexValue | None
    us: IndexValue | None


class ForecastReply(Reply):
    station: StationId
    issued_at: Stamp
    """The start of the first forecast hour."""
    model: ModelId
    stale: bool
    stale_reasons: list[StaleReason]
    replay: bool
    """True where a past record is being replayed: this is not today's air."""
    units: Unit
    timezone: Annotated[str, Field(examples=["Europe/London"])]
    time: list[Stamp]
    """The start of each of the 48 hours."""
    pollutants: dict[str, PollutantForecast]
    indices: Indices
    daily: list[Day]
    weather: Annotated[dict[str, list[float | None]], Field(examples=[{"wind_speed": [2.1]}])]
    """The weather that the forecast rests on."""
    weather_issued_at: Stamp | None
    notes: list[Annotated[str, Field(examples=["The weather forecast is 5 hours old."])]]
    """In plain words, whatever makes this forecast weaker than usual."""
    credits: list[CreditReply]
    """Show these beside the data."""


class Contribution(Reply):
    variable: Annotated[str, Field(examples=["wind_speed"])]
    period: Period
    value: Annotated[float, Field(examples=[12.3])]
    """In µg/m³."""
    input: Annotated[float | None, Field(examples=[1.4])]
    """The input itself: its latest value for `past`, and its value in the hour explained for `forecast`."""
    unit: Annotated[str | None, Field(examples=["m/s"])]


class HourlyVariable(Reply):
    variable: Annotated[str, Field(examples=["wind_speed"])]
    unit: Annotated[str | None, Field(examples=["m/s"])]
    earlier: float
    """The contribution of all hours before the first in `time`."""
    value: list[float]
    input: list[float | None]


class Hourly(Reply):
    time: list[Stamp]
    variables: list[HourlyVariable]


class ExplanationReply(Reply):
    station: StationId
    issued_at: Stamp
    model: ModelId
    replay: bool
    pollutant: PollutantName
    lead: Annotated[int, Field(examples=[20])]
    time: Stamp
    units: Unit
    value: Concentration
    """The forecast: baseline + contributions + remainder."""
    baseline: Concentration
    """The station's usual level in the model's training data."""
    remainder: float
    """What biases absorbed, and rounding."""
    method: Annotated[str, Field(examples=["lrp"])]
    summary: Annotated[
        str,
        Field(examples=["Above the usual level: mostly light wind from the south-west and the weekday morning."]),
    ]
    contributions: list[Contribution]
    """Largest first."""
    hourly: Hourly | None
    """Hour by hour, where this is the pollutant's peak."""


class ScoreReply(Reply):
    mae: Annotated[float, Field(examples=[17.9])]
    persistence_mae: Annotated[float, Field(examples=[41.2])]


class ModelReply(Reply):
    id: ModelId
    name: Annotated[str, Field(examples=["gru"])]
    current: bool
    pinned: bool
    """An operator chose it, so training does not replace it."""
    created_at: Stamp
    data_start: Stamp
    validation_start: Stamp
    data_end: Stamp
    members: int
    steps: int
    parameters: int
    onnx: bool
    scores: dict[str, ScoreReply]
    """In µg/m³, on the validation period."""
