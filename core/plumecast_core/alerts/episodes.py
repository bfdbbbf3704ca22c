"""An alert, which is one episode of one pollutant in one zone, and the risks that it rests on."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from plumecast_core.alerts.rules import SEVERITIES, Rule
from plumecast_core.replies import Contribution
from plumecast_core.results import Issued

# Cleared: it is over. Expired: there are no data to say so. Cancelled: an operator has withdrawn it.
Status = Literal["active", "cleared", "expired", "cancelled"]


class Risk(BaseModel, frozen=True):
    """One forecast under one rule."""

    level: float
    probability: float
    peak: float  # the forecast's highest mean over the rule's hours
    peak_at: datetime
    onset: datetime | None = None  # None where the probability is 0
    until: datetime | None = None
    stale: bool
    input_age: int | None


class Risks(Issued, frozen=True):
    model: str
    book: int  # the number of the rules as they stood
    rules: dict[str, Risk]


class Exceedance(BaseModel, frozen=True):
    """Measured hours in which a rule's condition held."""

    onset: datetime
    until: datetime
    peak: float
    peak_at: datetime


class Entry(BaseModel, frozen=True):
    """One station under one rule, in an alert."""

    station: str
    name: str
    latitude: float
    longitude: float
    timezone: str
    rule: str
    level: float
    risk: Risk | None  # the last that was not calm
    issued_at: datetime | None  # of that risk
    model: str | None
    measured: Exceedance | None
    active_at: datetime  # the last hour that was not known to be calm
    heard_at: datetime  # the last hour with data that could have cleared it

    @property
    def spans(self) -> list[Risk | Exceedance]:
        return [each for each in (self.measured, self.risk) if each]

    @property
    def onset(self) -> datetime:
        return min(each.onset or each.peak_at for each in self.spans)

    @property
    def until(self) -> datetime:
        return max(each.until or each.peak_at for each in self.spans)

    @property
    def highest(self) -> Risk | Exceedance:
        return max(self.spans, key=lambda each: each.peak)

    @property
    def probability(self) -> float:
        return 1.0 if self.measured or not self.risk else self.risk.probability


class Drivers(BaseModel, frozen=True):
    station: str
    issued_at: datetime
    lead: int
    summary: str
    contributions: list[Contribution]


class Told(BaseModel, frozen=True):
    """What subscribers know, to measure a change against."""

    rank: tuple[int, float]
    observed: list[str]  # the rules whose level has been measured
    stations: list[str]  # all that were ever named
    onset: datetime
    until: datetime
    peak: float


class Alert(BaseModel, frozen=True):
    id: str
    zone: str
    pollutant: str
    public: bool
    status: Status = "active"
    raised_at: datetime
    updated_at: datetime  # when subscribers last heard of it
    ended_at: datetime | None = None
    acknowledged_at: datetime | None = None
    rules: dict[str, Rule]  # as they stood
    entries: list[Entry]  # never empty: an alert that has ended keeps its last
    drivers: Drivers | None = None
    told: Told | None = None

    def rank(self, entry: Entry) -> tuple[int, float]:
        rule = self.rules[entry.rule]
        return SEVERITIES.index(rule.severity), rule.level

    def worst_first(self) -> list[Entry]:
        """Each station once, under its highest rule."""
        ranked = sorted(self.entries, key=lambda each: (self.rank(each), each.highest.peak / each.level), reverse=True)
        worst: dict[str, Entry] = {}
        for entry in ranked:
            worst.setdefault(entry.station, entry)
        return list(worst.values())

    def summary(self) -> Told:
        return Told(
            rank=max(map(self.rank, self.entries)),
            observed=sorted({each.rule for each in self.entries if each.measured}),
            stations=sorted({each.station for each in self.entries}),
            onset=min(each.onset for each in self.entries),
            until=max(each.until for each in self.entries),
            peak=max(each.highest.peak for each in self.entries),
        )
