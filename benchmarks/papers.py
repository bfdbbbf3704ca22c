"""The papers' claims on real records: `python -m benchmarks.papers FOLDER…`. Finished runs are kept, so it resumes."""

import argparse
import hashlib
import json
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from benchmarks.common import MODELS, load_record
from plumecast_models import backtest
from plumecast_models.attention_maps import selection
from plumecast_models.recipes import recipe_named
from plumecast_models.record import Record
from plumecast_models.relevance import relevance_study
from plumecast_models.trials import trial

SEEDS = (0, 1, 2)
STEPS = 600
FAR = "+horizon=64"
# `gru` and `gru-decoder`, cut down to the size and budget of the others.
GRU, DECODER = (f"{name}+members=1+units=32+batch=64" for name in ("gru", "gru-decoder"))
PLAIN_GRU = "lstm+cell=gru+history=12"
CAUSES = ("temperature", "humidity", "wind_speed", "radiation", "hour")

Run = dict[str, Any]


class Claim(NamedTuple):
    """Each is tested on its paper's own pollutant, error and leads."""

    model: str
    against: str
    pollutant: str | None  # None for the mean over all
    error: str
    leads: tuple[int, int]


CLAIMS = [
    Claim("stagru", "seq2seq", "o3", "rmse", (1, 24)),
    Claim("stagru", "seq2seq-attention", "o3", "rmse", (1, 24)),
    Claim("tff", "ff", "o3", "rmse", (1, 24)),
    Claim("tlstm", "lstm", "o3", "rmse", (1, 24)),
    *(
        Claim(f"{name}+wrapped{FAR}", f"bilstm{FAR}", "pm25", "rmse", leads)
        for name in ("flc", "blc")
        for leads in ((1, 24), (32, 64))
    ),
    Claim("convlstm", PLAIN_GRU, "pm25", "mae", (1, 1)),
    Claim("convlstm", PLAIN_GRU, "pm25", "mae", (1, 48)),
    Claim(DECODER, GRU, None, "mae", (1, 48)),
]
ALSO = ["stagru-decoder", f"flc{FAR}", f"blc{FAR}", f"cnn{FAR}", f"attention-lstm{FAR}", "lasso", "tree"]
NAMES = list(dict.fromkeys([*(name for claim in CLAIMS for name in claim[:2]), *ALSO]))


def run(record: Record, name: str, seed: int) -> Run:
    recipe = recipe_named(name)
    recipe = recipe if recipe.is_baseline else recipe.sized(STEPS)
    key = hashlib.sha256(f"{recipe!r} {seed} {record.start} {record.pollutants.shape}".encode()).hexdigest()
    file = MODELS / f"paper-{key[:16]}.json"
    if not file.exists():
        model, errors, seconds, _ = trial(record, recipe, seed)
        chosen = selection(model)
        by_lead = {"mae": errors.abs().nanmean(1).T, "mse": errors.square().nanmean(1).T}
        result = {
            **{kind: dict(zip(model.scaling.pollutants, each.tolist(), strict=True)) for kind, each in by_lead.items()},
            "seconds": seconds,
            "weights": sum(weight.numel() for weight in model.network.parameters()),
            "selected": chosen and chosen.share,
            "study": relevance_study(model, record, backtest.first_test_hour(record)) if name == GRU else None,
        }
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(result))
    return json.loads(file.read_text())


def errors(runs: list[Run], pollutant: str | None, error: str, leads: tuple[int, int]) -> np.ndarray:
    """[seed, pollutant]"""
    tables = [each["mse" if error == "rmse" else "mae"] for each in runs]
    values = np.array([[table[name] for name in table if pollutant in (name, None)] for table in tables])
    return values[..., leads[0] - 1 : leads[1]].mean(-1) ** (0.5 if error == "rmse" else 1)


def print_claims(runs: dict[str, list[Run]]) -> None:
    for claim in CLAIMS:
        ours, theirs = (errors(runs[name], *claim[2:]) for name in claim[:2])
        gains = 100 * (1 - ours / theirs).mean(1)
        print(
            f"  {claim.model} against {claim.against}, {claim.pollutant or 'all'} {claim.error}, leads {claim.leads}: "
            f"{gains.mean():+.1f} % ({gains.min():+.1f} to {gains.max():+.1f})"
        )


def print_models(runs: dict[str, list[Run]]) -> None:
    for name, own in runs.items():
        ratios = (errors(own, None, "mae", (1, 48)) / errors(runs[GRU], None, "mae", (1, 48)).mean(0)).mean(1)
        selected = f", selects {np.mean([each['selected'] for each in own]):.0%}" if own[0]["selected"] else ""
        print(
            f"  {name}: {ratios.mean():.3f} ± {ratios.std(ddof=1):.3f} of gru's MAE, {own[0]['weights']} weights, "
            f"trained in {min(each['seconds'] for each in own):.0f} s{selected}"
        )


def print_causes(runs: list[Run]) -> None:
    for pollutant in ("o3", "no"):
        for found in (each for run in runs for each in run["study"]["pollutants"] if each["pollutant"] == pollutant):
            causes = (
                f"{rank}. {row['variable']} ({row['period']}) {row['relevance']:.1f}"
                + (f" at {row['typical']:g} against {row['overall_mean']:g}" if row["typical"] is not None else "")
                for rank, row in enumerate(found["inputs"], 1)
                if rank <= 3 or (row["period"] == "forecast" and row["variable"] in CAUSES)
            )
            morning = sum(found["calendar"]["hour"]["cases"][5:11])
            print(f"  High {pollutant}, {morning:.0%} from 5 to 11 h: {'; '.join(causes)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    for folder in parser.parse_args().folders:
        record = load_record(folder)
        runs = {name: [run(record, name, seed) for seed in SEEDS] for name in NAMES}
        print(f"{folder.name}: how much lower the error is, as the mean and range over seeds")
        print_claims(runs)
        print_models(runs)
        print_causes(runs[GRU])


if __name__ == "__main__":
    main()
