"""The inputs of Mirzavand Borujeni et al. 2023 (Sci Rep 13, 9940): standardised numbers and one-hot classes."""

from collections.abc import Mapping

import torch
from torch import Tensor

from plumecast_models import calendar as cal
from plumecast_models.features import Block, block, column, one_hot, standardised
from plumecast_models.recipes import Recipe
from plumecast_models.record import LOOKBACK
from plumecast_models.scaling import Scaling
from plumecast_models.windows import Windows

WIND_SECTORS = 16


class PaperFeatures:
    frames = 1

    def __init__(self, recipe: Recipe) -> None:
        self.past_hours = recipe.history or LOOKBACK

    def frame(self, pollutants: int) -> int:
        return pollutants

    def channels(self, windows: Windows, scaling: Scaling) -> dict[str, Block]:
        calendar = windows.calendar
        sector = (column(windows.weather, "wind_direction") * WIND_SECTORS / 360).round() % WIND_SECTORS
        weather = [
            (
                name,
                one_hot(sector, WIND_SECTORS)
                if name == "wind_direction"
                else standardised(windows.weather, scaling, name),
            )
            for name in scaling.weather
            if name != "pressure"  # the paper has none
        ]
        dates = [
            ("year", (calendar[..., cal.YEAR] - scaling.year_mean) / scaling.year_sd),
            ("season", one_hot(calendar[..., cal.MONTH], 12)),
            ("weekday", one_hot(calendar[..., cal.WEEKDAY], 7)),
            ("hour", one_hot(calendar[..., cal.HOUR_OF_DAY], 24)),
            ("weekday", one_hot(calendar[..., cal.WORK_FREE], 2)),
        ]
        return {
            "measured": Block(windows.own[-self.past_hours :].nan_to_num(), -self.past_hours, scaling.pollutants),
            "known": block(-self.past_hours, weather + dates),
        }

    def expand(self, channels: Mapping[str, Tensor], windows: Windows) -> tuple[Tensor, Tensor]:
        known = channels["known"]
        return torch.cat([channels["measured"], known[: self.past_hours]], -1), known[self.past_hours :]
