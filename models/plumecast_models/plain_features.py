"""Inputs with no summaries, for networks that are to find their own: a station's hours, and frames beside them."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor

from plumecast_models import calendar as cal
from plumecast_models.features import Block, block, waves, weather_channel, weather_gaps
from plumecast_models.recipes import Recipe
from plumecast_models.scaling import Scaling
from plumecast_models.windows import Windows

GRID_SIDE = 5  # cells
DISTANCE_KM = 10  # the unit in which a network is told where a neighbour lies


class PlainFeatures:
    def __init__(self, recipe: Recipe) -> None:
        self.past_hours, self.frames = recipe.history or 24, 1

    def frame(self, pollutants: int) -> int:
        return 2 * pollutants

    def channels(self, windows: Windows, scaling: Scaling) -> dict[str, Block]:
        first, calendar = -self.past_hours, windows.calendar
        known = [
            *((name, weather_channel(windows.weather, scaling, name)) for name in scaling.weather),
            ("gaps", weather_gaps(windows, scaling)),
            ("hour", waves(calendar[..., cal.HOUR_OF_DAY] / 24, 2)),
            ("weekday", calendar[..., cal.WORK_FREE]),
            ("season", 0.5 * waves(calendar[..., cal.DAY_OF_YEAR] / 365.25, 1)),
        ]
        return {"measured": self.measured(windows, scaling.pollutants), "known": block(first, known)}

    def expand(self, channels: Mapping[str, Tensor], windows: Windows) -> tuple[Tensor, Tensor]:
        past, ahead = channels["known"].split([self.past_hours, windows.horizon])
        return torch.cat([channels["measured"], past], -1), ahead

    def measured(self, windows: Windows, pollutants: Sequence[str]) -> Block:
        return self.framed(self.with_others(windows), pollutants, "")

    def with_others(self, windows: Windows, *others: Tensor) -> Tensor:
        """[hour, window, frame, (value, gap) × pollutant], the station's own first."""
        values = torch.cat([windows.own[-self.past_hours :, :, None], *others], 2)
        return torch.cat([values.nan_to_num(), values.isnan()], -1)

    def framed(self, frames: Tensor, pollutants: Sequence[str], suffix: str, last: Sequence[str] = ()) -> Block:
        own, other = (
            [*(name + end for name in pollutants), *["gaps"] * len(pollutants), *last] for end in ("", suffix)
        )
        return Block(frames.flatten(2), -self.past_hours, own + other * (self.frames - 1))


class NeighbourFeatures(PlainFeatures):
    """A frame for each neighbour, which ends with where it lies. A silent neighbour's is all zeros."""

    def __init__(self, recipe: Recipe) -> None:
        super().__init__(recipe)
        self.frames += recipe.neighbours

    def frame(self, pollutants: int) -> int:
        return 2 * pollutants + 2

    def measured(self, windows: Windows, pollutants: Sequence[str]) -> Block:
        assert windows.nearby
        values, offsets, _ = windows.nearby
        places = torch.nn.functional.pad(offsets / DISTANCE_KM, (0, 0, 1, 0)).asinh()
        frames = torch.cat([self.with_others(windows, values), places.expand(len(values), -1, -1, -1)], -1)
        frames[:, :, 1:] *= values.isfinite().any(3).any(0)[..., None]
        return self.framed(frames, pollutants, "_nearby", ["layout"] * 2)


class YearFeatures(PlainFeatures):
    """A frame for the same hours of each earlier year."""

    def __init__(self, recipe: Recipe) -> None:
        super().__init__(recipe)
        self.frames += recipe.years

    def measured(self, windows: Windows, pollutants: Sequence[str]) -> Block:
        assert windows.earlier is not None
        return self.framed(self.with_others(windows, windows.earlier), pollutants, "_earlier")


class GridFeatures(PlainFeatures):
    """A frame for each cell of a square grid, row by row from the centre on, which is the station's own.

    The other cells weigh the neighbours by inverse squared distance. The grid reaches their mean distance.
    """

    def __init__(self, recipe: Recipe) -> None:
        super().__init__(recipe)
        self.frames = GRID_SIDE**2
        steps = torch.linspace(-1, 1, GRID_SIDE)
        self._cells = torch.cartesian_prod(steps, steps).roll(-(self.frames // 2), 0)[1:]

    def measured(self, windows: Windows, pollutants: Sequence[str]) -> Block:
        assert windows.nearby
        values, offsets, ids = windows.nearby
        reach = offsets.norm(dim=-1).sum(1) / torch.from_numpy(ids != "").sum(1).clamp(min=1) + 0.1
        squares = (self._cells[:, None] - (offsets / reach[:, None, None])[:, None]).square().sum(-1)
        both = torch.cat([values.nan_to_num(), values.isfinite()], -1)
        total, weight = torch.einsum("wcn,hwnp->hwcp", 1 / (squares + 0.01), both).chunk(2, -1)
        return self.framed(self.with_others(windows, total / weight), pollutants, "_nearby")
