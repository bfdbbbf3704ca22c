"""Units as sources spell them, and their conversion to ours."""

import re
import unicodedata
from typing import NamedTuple

import polars as pl

from plumecast_core.variables import CONCENTRATION, VARIABLES

# µg/m³ in one ppb at 20 °C and 1013.25 hPa, the EU's reference. Used both ways, so that nothing shifts.
PER_PPB = {"no": 1.2474, "no2": 1.9125, "o3": 1.9953, "so2": 2.6632, "co": 1.1644}
SENTINELS = (-9999.0, -999.0, -999.9, -99.0, 9999.0)  # codes for "no value", in any unit


class Conversion(NamedTuple):
    factor: float
    offset: float = 0.0

    def __call__(self, values: pl.Expr) -> pl.Expr:
        values = pl.when(values.is_finite() & ~values.is_in(SENTINELS)).then(values)
        return values if self == SAME else (values * self.factor + self.offset).round(6)


SAME = Conversion(1)
_MASS = {"ugm3": SAME, "microgramspercubicmeter": SAME, "microgramspercubicmetre": SAME, "mgm3": Conversion(1000)}
_BY_UNIT = {
    "°C": dict.fromkeys(["°c", "c", "degc", "cel", "celsius"], SAME)
    | dict.fromkeys(["°f", "f", "degf", "fahrenheit"], Conversion(5 / 9, -160 / 9))
    | dict.fromkeys(["k", "kelvin"], Conversion(1, -273.15)),
    "%": dict.fromkeys(["%", "%rh", "pct", "percent"], SAME),
    "m/s": dict.fromkeys(["ms", "ms1", "mps"], SAME)
    | dict.fromkeys(["kmh", "kmh1", "kph"], Conversion(1 / 3.6))
    | dict.fromkeys(["mph"], Conversion(0.44704))
    | dict.fromkeys(["kn", "kt", "knots"], Conversion(1852 / 3600)),
    "°": dict.fromkeys(["°", "deg", "degree", "degrees", "grad"], SAME),
    "mm": {"mm": SAME, "mmh": SAME, "lm2": SAME, "inch": Conversion(25.4), "in": Conversion(25.4)},
    "W/m²": {"wm2": SAME},
    "hPa": {"hpa": SAME, "mb": SAME, "mbar": SAME, "kpa": Conversion(10), "pa": Conversion(0.01)},
}


def conversion(variable: str, unit: str) -> Conversion | None:
    """None where `unit` is not a known unit of that variable."""
    ours = VARIABLES[variable].unit
    known = _MASS if ours == CONCENTRATION else _BY_UNIT[ours]
    if per_ppb := PER_PPB.get(variable):
        known = known | {"ppb": Conversion(per_ppb), "ppbv": Conversion(per_ppb), "ppm": Conversion(1000 * per_ppb)}
    return known.get(_spelling(unit))


def is_unit(text: str) -> bool:
    return any(conversion(variable, text) for variable in VARIABLES)


def _spelling(unit: str) -> str:
    """µg/m³, μg/m3, ug.m-3 and ugm-3 are all ugm3."""
    plain = unicodedata.normalize("NFKC", unit.replace("º", "°")).casefold().replace("μ", "u")
    return re.sub(r"[^a-z0-9°%]", "", plain)
