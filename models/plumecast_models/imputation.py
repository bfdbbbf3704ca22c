"""MissForest (Stekhoven and Bühlmann 2012): random forests estimate each missing value from the rest of its hour."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

from plumecast_core.extras import studies_package
from plumecast_models.trees import Trees

ROUNDS = 5
TREES = 8
DEPTH = 8
ROWS = 8000  # that it learns from


class Imputer(nn.Module):
    """A row begins with the pollutants' anomalies, which may be missing. What follows them is never missing."""

    def __init__(self, pollutants: int) -> None:
        super().__init__()
        self.pollutants = pollutants
        self.forests = nn.ModuleList(Trees(TREES, DEPTH, 1) for _ in range(ROUNDS * pollutants))

    def fit(self, rows: Tensor, seed: int) -> None:
        forest = studies_package("sklearn.ensemble").RandomForestRegressor(
            TREES, max_depth=DEPTH, max_features=1 / 3, min_samples_leaf=5, random_state=seed
        )
        rows = rows[rows[:, : self.pollutants].isfinite().any(1)]
        rows = rows[torch.randperm(len(rows), generator=torch.Generator().manual_seed(seed))[:ROWS]]

        def learn(trees: Trees, others: Tensor, values: Tensor) -> None:
            if (known := values.isfinite()).any():
                trees.adopt(forest.fit(others[known].numpy(), values[known].numpy()).estimators_)

        self._rounds(rows, learn)

    def forward(self, rows: Tensor) -> Tensor:
        """The pollutants, with none missing."""
        return self._rounds(rows, lambda *_: None)

    def _rounds(self, rows: Tensor, before_each: Callable[[Trees, Tensor, Tensor], None]) -> Tensor:
        filled = rows.nan_to_num()
        for turn, trees in enumerate(self.forests):
            assert isinstance(trees, Trees)
            column = turn % self.pollutants
            others, missing = filled.index_fill(1, torch.tensor(column), 0), rows[:, column].isnan()
            before_each(trees, others, rows[:, column])
            filled[missing, column] = trees(others[missing])[:, 0]
        return filled[:, : self.pollutants]
