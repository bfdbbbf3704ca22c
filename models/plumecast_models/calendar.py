"""Local time, work-free days and the sun's position."""

from collections.abc import Sequence
from datetime import date, datetime
from functools import lru_cache

import holidays
import numpy as np
import polars as pl
import torch
from torch import Tensor

from plumecast_core.hours import HOUR
from plumecast_core.stations import Station

# The columns of a calendar, all in local time but the last.
HOUR_OF_DAY, WEEKDAY, WORK_FREE, MONTH, DAY_OF_YEAR, YEAR, UTC_HOUR = range(7)


def calendars(stations: Sequence[Station], start: datetime, hours: int) -> tuple[Tensor, Tensor]:
    """One calendar for each distinct place, [place, hour, column], and each station's place."""
    places = [(station.timezone, station.country, station.subdivision) for station in stations]
    numbers = {place: number for number, place in enumerate(dict.fromkeys(places))}
    tables = np.stack([_calendar(*place, start, hours) for place in numbers])
    return torch.from_numpy(tables), torch.tensor([numbers[place] for place in places])


def _calendar(timezone: str, country: str, subdivision: str | None, start: datetime, hours: int) -> np.ndarray:
    utc = pl.datetime_range(start, start + (hours - 1) * HOUR, "1h", eager=True)
    local = utc.dt.convert_time_zone(timezone).dt.replace_time_zone(None).to_numpy()
    day, month, year = (local.astype(f"datetime64[{unit}]") for unit in "DMY")
    years = year.astype(int) + 1970
    free = [each for number in range(years[0], years[-1] + 1) for each in _free_days(country, subdivision, number)]
    columns = [
        (local - day) // np.timedelta64(1, "h"),
        (day.astype(int) + 3) % 7,  # Monday is 0
        np.isin(day, np.array(free, "datetime64[D]")),
        month.astype(int) % 12,
        (day - year).astype(int),
        years,
        (start.hour + np.arange(hours)) % 24,
    ]
    return np.stack(columns, axis=-1, dtype=np.float32)


@lru_cache(maxsize=1024)
def _free_days(country: str, subdivision: str | None, year: int) -> list[date]:
    """Weekends and public holidays. A country with no known holidays rests on Saturday and Sunday."""
    known = country in holidays.list_supported_countries()
    rules = holidays.country_holidays(country, subdivision, years=year) if known else holidays.HolidayBase()
    days = pl.date_range(date(year, 1, 1), date(year, 12, 31), eager=True)
    return [day for day in days if not rules.is_working_day(day)]


def sun_height(calendar: Tensor, position: Tensor) -> Tensor:
    """Sine of the sun's elevation at mid-hour, to about 4°. `position` is [window, (latitude, longitude)]."""
    latitude, longitude = position.deg2rad().unbind(-1)
    declination = -0.409 * torch.cos(2 * torch.pi * (calendar[..., DAY_OF_YEAR] + 11) / 365.25)
    hour_angle = torch.pi * (calendar[..., UTC_HOUR] - 11.5) / 12 + longitude
    return latitude.sin() * declination.sin() + latitude.cos() * declination.cos() * hour_angle.cos()
