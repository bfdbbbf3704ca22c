"""The `[alerts]` table of the settings."""

import base64
from collections.abc import Collection, Sequence
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    Field,
    IPvAnyNetwork,
    SecretStr,
    StringConstraints,
    field_validator,
    model_validator,
)

from plumecast_core.alerts.addresses import checked_url
from plumecast_core.alerts.rules import SEVERITIES, Rule, RuleBook, SetName, Severity, default_rules, shipped_rule
from plumecast_core.errors import PlumecastError
from plumecast_core.feed_settings import Section
from plumecast_core.stations import Station, distance_km
from plumecast_core.variables import Pollutant

CITY_KM = 100

Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]{0,59}$")]
ZoneName = Annotated[str, StringConstraints(pattern=r"^[^\x00-\x1f]{1,100}$")]


def _signing_secret(secret: SecretStr) -> SecretStr:
    prefix, _, key = secret.get_secret_value().partition("_")
    if prefix != "whsec" or not 24 <= len(base64.b64decode(key + "==")) <= 64:
        raise ValueError("must be whsec_ and the base64 of 24 to 64 random bytes")
    return secret


def _webhook_url(url: SecretStr) -> SecretStr:
    checked_url(url.get_secret_value())
    return url


class Interest(Section, frozen=True):
    """What a subscriber wants to hear of. An empty list stands for all."""

    pollutants: list[Pollutant] = Field([], max_length=5)
    zones: list[ZoneName] = Field([], max_length=100)
    severity: Severity = "minor"  # and above
    service: bool = True  # that the service is degraded, and that it has recovered

    def covers(self, pollutant: str, zone: str, severity: Severity, zones: Collection[str]) -> bool:
        """One whose zones no longer exist hears of all, which is better than of none."""
        return (
            (not self.pollutants or pollutant in self.pollutants)
            and (zone in self.zones or not any(each in zones for each in self.zones))
            and SEVERITIES.index(severity) >= SEVERITIES.index(self.severity)
        )


class Webhook(Interest, frozen=True):
    url: Annotated[SecretStr, AfterValidator(_webhook_url)]
    secret: Annotated[SecretStr, AfterValidator(_signing_secret)]


class NewWebhook(Interest, frozen=True):
    url: Annotated[SecretStr, AfterValidator(_webhook_url), Field(examples=["https://example.org/plumecast"])]
    id: Name | None = None


class Channel(Interest, frozen=True):
    url: SecretStr  # Apprise's, such as mailtos://… or slack://…


class Alerts(Section, frozen=True):
    sets: list[SetName] | None = None  # by default, that of the network's country
    zones: dict[ZoneName, list[str]] = {}
    rules: dict[Name, Rule] = {}
    webhooks: dict[Name, Webhook] = {}
    channels: dict[Name, Channel] = {}
    allow_networks: list[IPvAnyNetwork] = []
    notify_in_replay: bool = False
    sender: Annotated[str, StringConstraints(pattern=r"^[^\s,<&]{1,200}$")] | None = None

    @field_validator("rules", mode="before")
    @classmethod
    def _over_shipped(cls, rules: Any) -> Any:
        """A shipped rule's name takes only the fields to change."""
        if not isinstance(rules, dict):
            return rules
        return {name: shipped_rule(name) | rule if isinstance(rule, dict) else rule for name, rule in rules.items()}

    @model_validator(mode="after")
    def _names_agree(self) -> Self:
        for name, rule in self.rules.items():
            if rule.zone is not None and rule.zone not in self.zones:
                raise ValueError(f"rule {name} names the zone {rule.zone!r}, which is not in [alerts.zones]")
        if both := self.webhooks.keys() & self.channels.keys():
            raise ValueError(f"{min(both)} names both a webhook and a channel")
        return self

    def require_known_stations(self, known: Collection[str]) -> None:
        """A misspelt one would leave its zone's rules watching nothing."""
        for zone, members in self.zones.items():
            if known and (unknown := sorted(set(members) - set(known))):
                raise PlumecastError(f"Setting alerts.zones.{zone}: there is no station {unknown[0]!r}.")

    def rule_book(self, network: Sequence[Station], place: str | None) -> RuleBook:
        """Stations in no named zone form one for each region, so that none goes unwatched."""
        active = {station.id: station for station in network if not station.retired_at}
        zones = {name: [each for each in members if each in active] for name, members in self.zones.items()}
        named = {station for members in zones.values() for station in members}
        regions = {
            station.id: "-".join(filter(None, (station.country, station.subdivision)))
            for station in active.values()
            if station.id not in named
        }
        whole = "other stations" if named else place or "the network"
        one_region = len(set(regions.values())) == 1 or _is_one_city([active[each] for each in regions])
        for station, region in regions.items():
            zones.setdefault(whole if one_region else region, []).append(station)
        rules = default_rules(self.sets, list(active.values())) | self.rules
        return RuleBook(rules={name: rule for name, rule in rules.items() if rule.enabled}, zones=zones)


def _is_one_city(stations: Sequence[Station]) -> bool:
    places = [each.latitude for each in stations], [each.longitude for each in stations]
    return all((distance_km(first.latitude, first.longitude, *places) <= CITY_KM).all() for first in stations[:1])
