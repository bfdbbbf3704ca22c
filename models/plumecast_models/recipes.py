"""The models that can be trained, by name."""

from typing import Any, Literal

from pydantic import BaseModel

from plumecast_core.errors import PlumecastError
from plumecast_core.hours import HORIZON
from plumecast_models.network import Shape
from plumecast_models.options import SELECTION, option_changes, options_of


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
    weight_decay: float  # for Lasso, its penalty
    weather_noise: float = 0.0  # in training, as a share of the assumed forecast error
    early_weight: float = 0.0  # how much more the first lead counts in the loss; it fades within hours
    teaching: float = 0.0  # scheduled sampling: how often the decoder is fed the outcome at first
    history: int | None = None  # hours that are read one by one; None leaves that to the features
    horizon: int = HORIZON
    neighbours: int = 0  # that are read one by one
    years: int = 0  # earlier ones
    extras: tuple[str, ...] = ()  # gases that are read besides the pollutants
    dropped: tuple[str, ...] = ()  # variables that are not read
    impute: bool = False

    @property
    def family(self) -> str:
        """The name without its options."""
        return self.name.partition("+")[0]

    @property
    def is_baseline(self) -> bool:
        return self.shape.architecture in ("lasso", "tree")

    def require_servable(self) -> None:
        if self.is_baseline:
            raise PlumecastError(f"{self.family} is a baseline for `plumecast backtest`, and cannot be served.")

    def changed(self, **changes: Any) -> "Recipe":
        """Each change is to a field of the recipe or of its shape."""
        shape = {name: changes.pop(name) for name in Shape.model_fields if name in changes}
        return self.model_copy(update={"shape": self.shape.model_copy(update=shape), **changes})

    def sized(self, steps: int | None = None, units: int | None = None, members: int | None = None) -> "Recipe":
        units = units or self.shape.units
        head = tuple(max(1, size * units // self.shape.units) for size in self.shape.head)
        return self.changed(units=units, head=head, steps=steps or self.steps, members=members or self.members)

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
    early_weight=16,
)
_DECODER = _GRU.changed(name="gru-decoder", encoder=False, members=2)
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
# The other papers' networks: one each, of the same width and on the same budget, so that they can be compared.
_STUDY = _GRU.sized(units=32).changed(
    features="plain",
    members=1,
    optimisers=("adamw",),
    steps=600,
    batch=64,
    learning_rate=8e-3,
    weight_decay=0.1,
    early_weight=0.0,
)
_SEQ2SEQ = _STUDY.changed(name="seq2seq", feedback=True, teaching=0.5)
_STAGRU = _SEQ2SEQ.changed(name="stagru", architecture="stagru", features="neighbours", neighbours=4)
_FF = _STUDY.changed(name="ff", architecture="feed-forward", history=48)
_LSTM = _FF.changed(name="lstm", architecture="recurrent", cell="lstm")
_FLC = _LSTM.changed(name="flc", architecture="flc", features="years", years=2)
_CONVLSTM = _STUDY.changed(name="convlstm", architecture="convlstm", features="grid", neighbours=16, history=12)
_LASSO = _STUDY.changed(name="lasso", architecture="lasso", embedding=0, bounds=False, steps=100, weight_decay=0.01)
_ABOUT = {
    _GRU: "The default: six GRU encoder-decoders, averaged",
    _DECODER: "Two GRU decoders, with the past only as summaries",
    _PAPER: "The full-size GRU of the LRP paper",
    _SEQ2SEQ: "An encoder-decoder that is fed its own forecasts",
    _SEQ2SEQ.changed(name="seq2seq-attention", architecture="attention"): "With attention over past hours",
    _STAGRU: "With attention over past hours and the neighbours' pasts",
    _STAGRU.changed(name="stagru-decoder", architecture="stagru-decoder"): "The same, over the neighbours' forecasts",
    _FF: "A feed-forward network",
    _FF.changed(name="tff", selection=SELECTION): "Feed-forward, with the Time Selection Layer",
    _LSTM: "An LSTM that forecasts all leads at once",
    _LSTM.changed(name="tlstm", selection=SELECTION): "LSTM, with the Time Selection Layer",
    _LSTM.changed(name="bilstm", architecture="bidirectional"): "A bidirectional LSTM",
    _LSTM.changed(name="attention-lstm", architecture="pooled"): "An LSTM that attends to its own states",
    _FF.changed(name="cnn", architecture="cnn"): "Convolutions over the hours",
    _FLC: "Front-loaded: a network for each year, then joined",
    _FLC.changed(name="blc", architecture="blc"): "Back-loaded: the years joined, then one network",
    _CONVLSTM: "A convolutional LSTM on a grid around the station",
    _LASSO: "Lasso regression, for backtests only",
    _LASSO.changed(name="tree", architecture="tree", layers=6): "A decision tree, for backtests only",
}
RECIPES = {recipe.name: recipe for recipe in _ABOUT}


def catalogue() -> list[dict[str, Any]]:
    return [
        {
            "name": each.name,
            "about": about,
            "servable": not each.is_baseline,
            "options": options_of(each.shape),
        }
        for each, about in _ABOUT.items()
    ]


def recipe_named(name: str) -> Recipe:
    """A model's name, then any options: `stagru+cell=lstm+history=48+wrapped`."""
    family, *options = name.split("+")
    if family not in RECIPES:
        raise PlumecastError(f"There is no model called {family[:40]!r}. Choose from {', '.join(RECIPES)}.")
    recipe = RECIPES[family].changed(name=name)
    changes = option_changes(family, recipe.shape, options)
    return recipe.sized(units=changes.pop("units", None)).changed(**changes)
