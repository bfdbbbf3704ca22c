"""The options that follow a model's name, as in `stagru+cell=lstm+history=48+wrapped`."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from plumecast_core.errors import PlumecastError
from plumecast_core.hours import HORIZON, LONGEST_HORIZON
from plumecast_core.sentence import measured_as
from plumecast_core.variables import POLLUTANTS, WEATHER
from plumecast_models.neighbours import NEIGHBOURS
from plumecast_models.network import Shape
from plumecast_models.record import EXTRAS, LOOKBACK

SELECTION = 0.0002  # the penalty; chosen on validation data, where the paper's 0.002 to 0.01 drop too much
NAME_LENGTH = 400

_ELSEWHERE = tuple(name + place for place in ("_nearby", "_earlier") for name in POLLUTANTS)
MEASURED = POLLUTANTS + EXTRAS + WEATHER
DROPPABLE = (*POLLUTANTS, *_ELSEWHERE, *WEATHER, "hour", "weekday", "season", "year", "station")

_RECURRENT = ("seq2seq", "attention", "stagru", "stagru-decoder", "recurrent", "bidirectional", "pooled", "blc")
_STACKED = (*_RECURRENT, "feed-forward", "cnn", "flc")
_NETWORKS = (*_STACKED, "convlstm")


class Number(NamedTuple):
    field: str  # of a recipe or its shape
    lowest: float  # an int if the option takes only those
    highest: float


NUMBERS = {
    "history": Number("history", 2, LOOKBACK),
    "horizon": Number("horizon", HORIZON, LONGEST_HORIZON),
    "units": Number("units", 2, 1024),
    "layers": Number("layers", 1, 3),
    "members": Number("members", 1, 16),
    "dropout": Number("dropout", 0.0, 0.5),
    "rate": Number("learning_rate", 1e-5, 0.1),
    "batch": Number("batch", 8, 512),
    "selection": Number("selection", 0.0, 1),
    "teaching": Number("teaching", 0.0, 1),
    "neighbours": Number("neighbours", 1, NEIGHBOURS),
    "years": Number("years", 1, 7),
    "alpha": Number("weight_decay", 1e-4, 1),
    "depth": Number("layers", 2, 12),
}
SWITCHES: dict[str, dict[str, Any]] = {
    "selection": {"selection": SELECTION},
    "wrapped": {"wrapped": True},
    "impute": {"impute": True},
}
# The architectures that take an option, where not all do.
_ONLY = {
    **dict.fromkeys(["units", "members", "dropout", "rate", "batch", "selection", "wrapped"], _NETWORKS),
    "layers": _STACKED,
    "cell": _RECURRENT,
    "neighbours": ("stagru", "stagru-decoder", "convlstm"),
    "years": ("flc", "blc"),
    "alpha": ("lasso",),
    "depth": ("tree",),
}


def options_of(shape: Shape) -> list[str]:
    every = dict.fromkeys(["cell", *SWITCHES, *EXTRAS, "inputs", "drop", *NUMBERS])
    taken = (option for option in every if option not in _ONLY or shape.architecture in _ONLY[option])
    return [option for option in taken if option != "teaching" or shape.feedback]


def with_options(name: str, options: Mapping[str, object]) -> str:
    """The name that has these options too. A list is joined, True is a switch, and None or False is left out."""
    parts = [name]
    for option, value in options.items():
        if isinstance(value, list | tuple):
            value = ",".join(value) or None
        if value is not None and value is not False:
            parts.append(
                option
                if value is True
                else f"{option}={value:.3g}"
                if isinstance(value, float)
                else f"{option}={value}"
            )
    return "+".join(parts)


def option_changes(family: str, shape: Shape, options: Sequence[str]) -> dict[str, Any]:
    """The fields of a recipe and its shape that the options set. Of two for the same field, the later holds."""
    if len("+".join(options)) > NAME_LENGTH:
        raise PlumecastError(f"A model's options have at most {NAME_LENGTH} characters.")
    changes: dict[str, Any] = {}
    extras: set[str] = set()
    dropped: set[str] = set()
    for option, equals, text in (each.partition("=") for each in options):
        if option not in (known := options_of(shape)):
            raise PlumecastError(f"{family} has no option {option[:40]!r}. It takes {', '.join(known)}.")
        if option in SWITCHES and not equals:
            changes |= SWITCHES[option]
        elif option in EXTRAS and not equals:
            extras.add(option)
        elif option in NUMBERS:
            changes[NUMBERS[option].field] = _number(option, text)
        elif option == "cell":
            changes["cell"] = _choice(option, text, ("gru", "lstm"))
        elif option == "drop":
            dropped |= {_choice(option, name, DROPPABLE) for name in text.split(",")}
        elif option == "inputs":
            chosen = {_choice(option, name, MEASURED) for name in text.split(",")}
            extras |= chosen.intersection(EXTRAS)
            dropped |= {name for name in POLLUTANTS + WEATHER if name not in chosen}
            dropped |= {name for name in _ELSEWHERE if measured_as(name) not in chosen}
        else:
            raise PlumecastError(f"The option {option} takes no value.")
    return changes | {name: tuple(sorted(each)) for name, each in (("extras", extras), ("dropped", dropped)) if each}


def _number(option: str, text: str) -> float:
    _, lowest, highest = NUMBERS[option]
    try:
        if lowest <= (value := type(lowest)(text)) <= highest:
            return value
    except ValueError:
        pass
    kind = "a whole number" if isinstance(lowest, int) else "a number"
    raise PlumecastError(f"The option {option} takes {kind} from {lowest:g} to {highest:g}, not {text[:40]!r}.")


def _choice(option: str, text: str, choices: Sequence[str]) -> str:
    if text not in choices:
        raise PlumecastError(f"The option {option} takes {', '.join(choices)}, not {text[:40]!r}.")
    return text
