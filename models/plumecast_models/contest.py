"""A challenger against the model that serves."""

import numpy as np

from plumecast_models.bundle import Bundle, Manifest
from plumecast_models.model import Model
from plumecast_models.record import Record
from plumecast_models.threads import torch_threads
from plumecast_models.validation import held_out, scores

FAIR_HOURS = 7 * 24


@torch_threads(1)
def error_ratio(challenger: Manifest, checked: Model, current: Bundle, record: Record) -> float:
    """The challenger's MAE over the current model's, averaged over pollutants, on hours that neither trained on.

    `checked` is the challenger before it saw its validation period. Where the current model has seen nearly
    all of that, their own validation scores are compared instead, each against persistence.
    """
    first = record.hour(max(challenger.validation_start, current.manifest.data_end))
    new, old = challenger.scores, current.manifest.scores
    if record.hour(challenger.data_end) - first >= FAIR_HOURS:
        new, old = (scores(model, held_out(model, record.screened(), first)) for model in (checked, current.load()))
    ratios = [new[name].relative / old[name].relative for name in new if name in old]
    return float(np.mean(ratios)) if ratios else np.inf
