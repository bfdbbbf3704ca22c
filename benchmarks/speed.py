"""Each speed figure as a ratio in one run: `python -m benchmarks.speed FOLDER [--only PART…]`."""

import argparse
from pathlib import Path

from benchmarks import explanations, inference, training
from benchmarks.common import load_record, trained
from plumecast_models.recipes import RECIPES

PARTS = {
    "inference": inference.run,
    "lrp": explanations.speed,
    "faithfulness": explanations.faithfulness,
    "training": lambda record, bundle: training.run(record),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    options = parser.parse_args()
    record = load_record(options.folder)
    bundle, _ = trained(record, RECIPES["gru"])
    for part in options.only:
        PARTS[part](record, bundle)


if __name__ == "__main__":
    main()
