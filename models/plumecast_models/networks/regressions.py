"""The Lasso and decision-tree baselines. scikit-learn fits one for each pollutant, on all hours of all inputs."""

import warnings
from abc import abstractmethod

import torch
from torch import Tensor, nn

from plumecast_core.extras import studies_package
from plumecast_models.network import Network, Shape, Sizes
from plumecast_models.trees import Trees

MEASURED_SHARE = 0.8  # of its leads, for a window to be learnt from


class Regression(Network):
    def __init__(self, shape: Shape, sizes: Sizes) -> None:
        super().__init__(shape, sizes)
        self.widths = [sizes.past_hours * sizes.history, sizes.horizon * sizes.future]
        self.pollutants = nn.ModuleList(self.new_regression(sum(self.widths)) for _ in range(sizes.outputs))

    @abstractmethod
    def new_regression(self, inputs: int) -> nn.Module:
        """From [window, input] to [window, lead]."""

    @abstractmethod
    def fit_one(self, regression: nn.Module, rows: Tensor, outcomes: Tensor, penalty: float) -> None: ...

    @abstractmethod
    def used(self, regression: nn.Module) -> Tensor:
        """The numbers of the inputs that it reads."""

    def predict(self, history: Tensor, future: Tensor, static: Tensor, hints: Tensor | None) -> Tensor:
        rows = _rows(history, future)
        return torch.stack([regression(rows).T for regression in self.pollutants], -1)

    @torch.no_grad()
    def fit(self, history: Tensor, future: Tensor, outcomes: Tensor, penalty: float) -> None:
        rows = _rows(history, future)
        for regression, leads in zip(self.pollutants, outcomes.permute(2, 1, 0), strict=True):
            full = leads.isfinite().float().mean(1) >= MEASURED_SHARE
            if full.sum() > 1:
                filled = leads.where(leads.isfinite(), leads.nanmean(1, keepdim=True))
                self.fit_one(regression, rows[full], filled[full], penalty)

    def selected_inputs(self) -> tuple[Tensor, Tensor]:
        """For each input, the share of the pollutants whose regression reads it."""
        used = torch.cat([self.used(regression).cpu() for regression in self.pollutants])
        history, future = (used.bincount(minlength=sum(self.widths)) / self.outputs).split(self.widths)
        return history.view(self.sizes.past_hours, -1), future.view(self.sizes.horizon, -1)


class Lasso(Regression):
    def new_regression(self, inputs: int) -> nn.Module:
        linear = nn.Linear(inputs, self.sizes.horizon)
        linear.load_state_dict({name: 0 * each for name, each in linear.state_dict().items()})
        return linear

    def fit_one(self, regression: nn.Module, rows: Tensor, outcomes: Tensor, penalty: float) -> None:
        lasso = studies_package("sklearn.linear_model").Lasso(penalty, precompute=True, max_iter=200, tol=1e-2)
        with warnings.catch_warnings(action="ignore"):  # neighbouring hours are so alike that it converges slowly
            lasso.fit(rows.double().numpy(), outcomes.double().numpy())
        regression.load_state_dict({"weight": torch.tensor(lasso.coef_), "bias": torch.tensor(lasso.intercept_)})

    def used(self, regression: nn.Module) -> Tensor:
        return regression.get_parameter("weight").any(0).nonzero()[:, 0]


class Tree(Regression):
    """The shape's layers are its depth."""

    def new_regression(self, inputs: int) -> nn.Module:
        return Trees(1, self.shape.layers, self.sizes.horizon)

    def fit_one(self, regression: nn.Module, rows: Tensor, outcomes: Tensor, penalty: float) -> None:
        assert isinstance(regression, Trees)
        tree = studies_package("sklearn.tree").DecisionTreeRegressor(
            max_depth=self.shape.layers, min_samples_leaf=10, random_state=0
        )
        regression.adopt([tree.fit(rows.numpy(), outcomes.numpy())])

    def used(self, regression: nn.Module) -> Tensor:
        features = regression.get_buffer("feature")
        return features[features >= 0].bincount().nonzero()[:, 0]


def _rows(history: Tensor, future: Tensor) -> Tensor:
    return torch.cat([each.transpose(0, 1).flatten(1) for each in (history, future)], 1)
