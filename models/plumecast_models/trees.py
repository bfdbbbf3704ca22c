"""Regression trees as plain tensors: scikit-learn fits them, and a bundle keeps them without a pickle."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn


class Trees(nn.Module):
    """The mean of some trees."""

    feature: Tensor  # [tree, node]; -1 at a leaf
    threshold: Tensor
    branches: Tensor  # [tree, node, (left, right)]; a leaf leads to itself
    value: Tensor  # [tree, node, output]

    def __init__(self, count: int, depth: int, outputs: int) -> None:
        super().__init__()
        self.depth, nodes = depth, 2 ** (depth + 1)
        self.register_buffer("feature", torch.full((count, nodes), -1, dtype=torch.int32))
        self.register_buffer("threshold", torch.zeros(count, nodes, dtype=torch.float64))
        self.register_buffer("branches", torch.zeros(count, nodes, 2, dtype=torch.int32))
        self.register_buffer("value", torch.zeros(count, nodes, outputs))

    def adopt(self, fitted: Sequence[Any]) -> None:
        for index, tree in enumerate(each.tree_ for each in fitted):
            leaf, nodes = tree.children_left < 0, np.arange(tree.node_count)
            branches = np.where(leaf, nodes, [tree.children_left, tree.children_right]).T
            parts = np.where(leaf, -1, tree.feature), tree.threshold, branches, tree.value[..., 0]
            for kept, part in zip((self.feature, self.threshold, self.branches, self.value), parts, strict=True):
                kept[index, : len(nodes)] = torch.tensor(part)

    def forward(self, rows: Tensor) -> Tensor:
        """[row, output] from [row, feature]."""
        trees = torch.arange(len(self.feature), device=rows.device)
        node = torch.zeros(len(rows), len(trees), dtype=torch.long, device=rows.device)
        for _ in range(self.depth):
            right = rows.gather(1, self.feature[trees, node].clamp(min=0).long()) > self.threshold[trees, node]
            node = self.branches[trees, node, right.long()].long()
        return self.value[trees, node].mean(1)
