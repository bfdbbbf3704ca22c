"""The backtest beside LightGBM: `python -m benchmarks.accuracy FOLDER… [--conditions …] [--model …]`."""

import argparse
import json
import time
from pathlib import Path

import numpy as np

from benchmarks.common import MODELS, load_record, trained
from benchmarks.lightgbm_peer import Peer
from plumecast_models import backtest
from plumecast_models.recipes import recipe_named
from plumecast_models.record import Record
from plumecast_models.scores import summary


def peer_mae(name: str, record: Record, conditions: backtest.Conditions) -> dict[str, float]:
    file = MODELS / f"lightgbm-{name}-{record.hours}-{conditions}.json"
    if not file.exists():
        mae = Peer(record, conditions).fit().mae()
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(mae))
    return json.loads(file.read_text())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--conditions", nargs="+", default=["observed", "degraded", "late"])
    parser.add_argument("--model", nargs="*", default=["gru"], help="With none, only the peer.")
    options = parser.parse_args()
    for conditions in options.conditions:
        for folder in options.folders:
            record, began = load_record(folder), time.perf_counter()
            peer = peer_mae(folder.name, record, conditions)
            print(
                f"{folder.name}, {conditions}: LightGBM {_listed(peer, 2)} ({time.perf_counter() - began:.0f} s)",
                flush=True,
            )
            for model in options.model:
                bundle, seconds = trained(record, recipe_named(model), conditions)
                scores = summary(backtest.backtest(record, bundle, conditions))
                rows = {row["pollutant"]: row for row in scores["pollutants"]}
                ratios = {name: row["mae"] / peer[name] for name, row in rows.items()}
                print(f"  {model}, trained in {seconds:.0f} s: {np.mean([*ratios.values()]):.3f} of LightGBM's MAE")
                print(f"    ratio: {_listed(ratios, 2)}")
                for score, digits in (("mae", 2), ("persistence_mae", 2), ("coverage", 3)):
                    print(f"    {score}: {_listed({name: row[score] for name, row in rows.items()}, digits)}")
                first = (row for row in scores["leads"] if row["lead"] == 1)
                print(f"    lead 1 ÷ persistence: {_listed({row['pollutant']: 1 - row['skill'] for row in first}, 2)}")
                for row in scores["interpolation"]:
                    print(f"    left out: {row}")
                for event in scores["episodes"]:
                    print(f"    {event}", flush=True)


def _listed(values: dict[str, float], digits: int) -> str:
    return ", ".join(f"{name} {value:.{digits}f}" for name, value in values.items())


if __name__ == "__main__":
    main()
