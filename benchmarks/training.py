"""Training until LightGBM's validation error is reached, beside LightGBM's training."""

import time

import numpy as np

from benchmarks.common import report
from benchmarks.lightgbm_peer import Peer
from plumecast_models import backtest
from plumecast_models.recipes import RECIPES
from plumecast_models.record import Record
from plumecast_models.scores import scores

STEPS = (100, 200, 400, 800, 1600)
VALIDATION_HOURS = 4380


def run(record: Record) -> None:
    """The half year before the test period is the validation period here; the test period is not touched."""
    record = record.between(0, backtest.first_test_hour(record))
    test_hours, backtest.TEST_HOURS = backtest.TEST_HOURS, VALIDATION_HOURS
    began = time.perf_counter()
    peer = Peer(record).fit()
    theirs, goal = time.perf_counter() - began, peer.mae()
    for steps in STEPS:
        began = time.perf_counter()
        bundle = backtest.train_for(
            record, RECIPES["gru"].sized(steps, members=2), "observed", 0, "cpu", lambda share: None
        )
        took = time.perf_counter() - began
        errors = scores(backtest.backtest(record, bundle).hours).select("pollutant", "mae").iter_rows()
        ratio = np.mean([mae / goal[name] for name, mae in errors])
        if ratio <= 1:
            break
    backtest.TEST_HOURS = test_hours
    report(f"Training to {ratio:.3f} of LightGBM's validation MAE (2 × {steps} steps)", took, "LightGBM", theirs, 2)
