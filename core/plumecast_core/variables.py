"""What is measured, and in which unit."""

from typing import Literal, NamedTuple, get_args

Pollutant = Literal["pm10", "pm25", "no", "no2", "o3"]
CONCENTRATION = "µg/m³"


class Variable(NamedTuple):
    label: str
    unit: str
    # No working instrument reads outside this range. Analysers do read a little below zero.
    lowest: float
    highest: float

    @property
    def possible(self) -> tuple[float, float]:
        return self.lowest, self.highest


VARIABLES = {
    "pm10": Variable("PM10", CONCENTRATION, -20, 9000),
    "pm25": Variable("PM2.5", CONCENTRATION, -20, 3000),
    "no": Variable("NO", CONCENTRATION, -20, 4000),
    "no2": Variable("NO2", CONCENTRATION, -20, 2000),
    "o3": Variable("ozone", CONCENTRATION, -20, 900),
    "so2": Variable("SO2", CONCENTRATION, -20, 9000),
    "co": Variable("CO", CONCENTRATION, -500, 90000),
    "temperature": Variable("temperature", "°C", -90, 60),
    "humidity": Variable("humidity", "%", 0, 105),
    "wind_speed": Variable("wind speed", "m/s", 0, 90),
    "wind_direction": Variable("wind direction", "°", 0, 360),
    "precipitation": Variable("rain", "mm", 0, 400),
    "radiation": Variable("sunshine", "W/m²", -20, 1600),
    "pressure": Variable("pressure", "hPa", 500, 1100),
}
POLLUTANTS: tuple[str, ...] = get_args(Pollutant)  # the ones that are forecast
WEATHER = (
    "temperature",
    "humidity",
    "wind_speed",
    "wind_direction",
    "precipitation",
    "radiation",
    "pressure",
)
