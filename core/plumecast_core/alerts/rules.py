"""What to warn of, and where."""

import tomllib
from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any, Literal, Self, get_args

from pydantic import BaseModel, Field, model_validator

from plumecast_core.feed_settings import Section
from plumecast_core.hours import HORIZON
from plumecast_core.stations import Station
from plumecast_core.uncertainty import WARNING_PROBABILITY, Event
from plumecast_core.variables import CONCENTRATION, Pollutant

Severity = Literal["minor", "moderate", "severe", "extreme"]  # as in CAP
SEVERITIES: tuple[Severity, ...] = get_args(Severity)
SetName = Literal["eu-2024", "eu-2008", "who", "us-aqi"]

_EU = "AT BE BG CY CZ DE DK EE ES FI FR GR HR HU IE IT LT LU LV MT NL PL PT RO SE SI SK"
# The UK and the other members of the EEA keep the thresholds of 2008.
COUNTRY_SETS = dict.fromkeys(_EU.split(), "eu-2024") | dict.fromkeys(("GB", "IS", "LI", "NO"), "eu-2008")
COUNTRY_SETS["US"] = "us-aqi"


class Rule(Section, frozen=True):
    """Warns when the mean over `hours` is, or with `probability` will be, above `level` for `running` hours."""

    pollutant: Pollutant
    level: float = Field(gt=0, le=100_000)  # µg/m³; with a percentile, the lowest that the level may be
    percentile: float | None = Field(None, ge=50, lt=100)  # of the station's own last year
    hours: int = Field(1, ge=1, le=24)
    running: int = Field(1, ge=1, le=8)
    leads: tuple[int, int] = (1, HORIZON)
    probability: float = Field(gt=0, le=1)
    zone: str | None = None  # by default, every zone
    severity: Severity = "moderate"
    basis: str = Field("a level that the operator has set", max_length=200)
    public: bool = True  # in the CAP feed
    enabled: bool = True

    @model_validator(mode="before")
    @classmethod
    def _defaults(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        own = {"public": False} if given.get("pollutant") == "no" or given.get("percentile") else {}
        return {"probability": WARNING_PROBABILITY.get(str(given.get("pollutant")), 0.5)} | own | given

    @model_validator(mode="after")
    def _leads_in_order(self) -> Self:
        if not 1 <= self.leads[0] <= self.leads[1] <= HORIZON:
            raise ValueError(f"leads must be a first and a last hour from 1 to {HORIZON}")
        return self

    def event(self, level: float) -> Event:
        return Event(self.pollutant, level, self.hours, self.running)

    def condition(self, level: float | None) -> str:
        """As in "above 120 µg/m³ as an 8 h mean". None stands for each station's own level."""
        words = f"above {level:g} {CONCENTRATION}" if level else f"above the station's {self.percentile:g}th percentile"
        words += f" as a mean over {self.hours} h" * (self.hours > 1)
        return words + f" for {self.running} h running" * (self.running > 1)


class RuleBook(BaseModel, frozen=True):
    """The rules in force, and the stations of each zone. It is stored whenever it changes."""

    rules: dict[str, Rule] = {}
    zones: dict[str, list[str]] = {}

    def by_station(self) -> dict[str, dict[str, Rule]]:
        rules: dict[str, dict[str, Rule]] = {}
        for zone, members in self.zones.items():
            applying = self.in_zone(zone)
            for station in members:
                rules[station] = rules.get(station, {}) | applying
        return rules

    def in_zone(self, zone: str) -> dict[str, Rule]:
        return {name: rule for name, rule in self.rules.items() if rule.zone in (None, zone)}


@cache
def shipped_sets() -> dict[str, dict[str, dict[str, Any]]]:
    return tomllib.loads(files(__package__).joinpath("sets.toml").read_text("utf-8"))


def shipped_rule(name: str) -> dict[str, Any]:
    return next((rules[name] for rules in shipped_sets().values() if name in rules), {})


def default_rules(sets: Sequence[str] | None, network: Sequence[Station]) -> dict[str, Rule]:
    """Those of `sets`, or else of the network's country. Ozone and NO are always among them."""
    if sets is None:
        countries = Counter(station.country for station in network).most_common(1)
        sets = [COUNTRY_SETS[country] for country, _ in countries if country in COUNTRY_SETS]
    names = [*(sets or ["ozone"]), "no"]  # every set has its own ozone
    return {name: Rule(**rule) for each in names for name, rule in shipped_sets()[each].items()}
