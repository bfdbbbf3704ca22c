"""The models that can be trained, by name."""

from collections.abc import Callable
from typing import Literal

from pydantic import BaseModel

from plumecast_core.errors import PlumecastError
from plumecast_models.features import DefaultFeatures, Features
from plumecast_models.network import Shape
from plumecast_models.paper_features import PaperFeatures

# A stored bundle names its features, so a set that has been released never changes.
FEATURES: dict[str, Callable[[], Features]] = {"default": DefaultFeatures, "paper": PaperFeatures}


class Recipe(BaseModel, frozen=True):
    name: str
    features: str
    shape: Shape
    members: int = 1
    power: Literal[1, 2]  # 2: the network learns square roots
    station_levels: bool  # scale by each station's own level, not the network's
    loss: Literal["absolute", "squared"]
    optimisers: tuple[Literal["adamw", "muon"], ...] = ("adamw",)  # members take turns, and so err differently
    steps: int  # for each member, at most
    batch: int
    learning_rate: float
    weight_decay: float
    weather_noise: float = 0.0  # in training, as a share of the assumed forecast error

    def sized(self, steps: int | None = None, units: int | None = None, members: int | None = None) -> "Recipe":
        shape = self.shape
        if units:
            head = tuple(max(1, size * units // shape.units) for size in shape.head)
            shape = shape.model_copy(update={"units": units, "head": head})
        return self.model_copy(
            update={"shape": shape, "steps": steps or self.steps, "members": members or self.members}
        )

    def first(self) -> "Recipe":
        """A budget of seconds, for a network that has no model yet."""
        return self.sized(steps=min(self.steps, 500 if self.shape.units <= 128 else 100), members=min(self.members, 2))


_GRU = Recipe(
    name="gru",
    features="default",
    shape=Shape(units=64, head=(256,), shortcuts=True, embedding=8, signal_biases=False, bounds=True),
    members=6,
    power=2,
    station_levels=True,
    loss="absolute",
    optimisers=("adamw", "muon"),
    steps=1000,
    batch=96,
    learning_rate=4e-3,
    weight_decay=0.4,
    weather_noise=0.15,
)
_DECODER = _GRU.model_copy(
    update={"name": "gru-decoder", "shape": _GRU.shape.model_copy(update={"encoder": False}), "members": 2}
)
_PAPER = Recipe(
    name="gru-paper",
    features="paper",
    shape=Shape(units=1024, layers=2, head=(1024,), feedback=True, dropout=0.3),
    power=1,
    station_levels=False,
    loss="squared",
    steps=10_000,
    batch=128,
    learning_rate=5e-4,
    weight_decay=0.01,
)
RECIPES = {recipe.name: recipe for recipe in (_GRU, _DECODER, _PAPER)}


def recipe_named(name: str) -> Recipe:
    if name not in RECIPES:
        raise PlumecastError(f"There is no model called {name!r}. Choose from {', '.join(RECIPES)}.")
    return RECIPES[name]
