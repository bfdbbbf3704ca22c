from dataclasses import replace

import pytest

from plumecast_core.alerts.rules import Rule, shipped_sets
from plumecast_core.alerts.settings import Alerts, Interest
from plumecast_core.errors import PlumecastError
from plumecast_core.indices import US_SCALES, us_aqi
from plumecast_core.settings import load_settings
from tests.support.synthetic import STATIONS


def book(tmp_path, toml="", network=STATIONS):
    (tmp_path / "plumecast.toml").write_text(toml)
    return load_settings().rule_book(network)


@pytest.mark.parametrize(
    ("country", "prefix", "count"), [("DE", "eu2024-", 6), ("GB", "eu2008-", 3), ("US", "us-", 15), ("CN", "o3-", 2)]
)
def test_the_countrys_rules_are_on_with_ozone_and_no(tmp_path, country, prefix, count):
    rules = book(tmp_path, network=[replace(each, country=country) for each in STATIONS]).rules
    no = rules.pop("no-unusual")
    assert (no.public, no.percentile, "no legal level" in no.basis) == (False, 99.5, True)
    assert [name.startswith(prefix) and rule.public for name, rule in rules.items()] == [True] * count
    assert "o3" in {rule.pollutant for rule in rules.values()}


def test_each_us_level_lies_just_under_its_category():
    for rule in (Rule(**each) for each in shipped_sets()["us-aqi"].values()):
        [scale] = [each for each in US_SCALES if (each.pollutant, each.hours) == (rule.pollutant, rule.hours)]
        start = int(rule.basis.split()[2].rstrip(","))
        assert us_aqi(scale, rule.level + 0.11) == start
        assert not us_aqi(scale, rule.level) >= start


def test_rules_are_edited_switched_off_and_added(tmp_path):
    edited = book(
        tmp_path,
        """
        [alerts]
        sets = ["eu-2008", "who"]
        zones = { centre = ["001", "002"] }
        rules.eu2008-o3-information.level = 160
        rules.who-no2.enabled = false
        rules.school = { pollutant = "no2", level = 90, running = 2, leads = [1, 12], probability = 0.6, zone = "centre" }
        """,
    )
    assert (edited.rules["eu2008-o3-information"].level, edited.rules["eu2008-o3-information"].probability) == (
        160,
        0.4,
    )
    assert "who-no2" not in edited.rules
    assert edited.zones == {"centre": ["001", "002"], "other stations": ["park"]}
    assert ["school" in rules for rules in edited.by_station().values()] == [True, True, False]


def test_a_countrys_regions_are_zones_but_a_city_is_one(tmp_path):
    network = [replace(each, subdivision=code) for each, code in zip(STATIONS, ("BW", "BW", "BY"), strict=True)]
    assert book(tmp_path, network=network).zones == {"the network": ["001", "002", "park"]}
    network[2] = replace(network[2], longitude=11.6)
    assert book(tmp_path, network=network).zones == {"DE-BW": ["001", "002"], "DE-BY": ["park"]}


def test_a_misspelt_station_or_zone_silences_nobody():
    with pytest.raises(PlumecastError, match="no station 'prak'"):
        Alerts(zones={"green": ["prak"]}).require_known_stations(["park"])
    wishes = ([], ["north"], ["south"], ["gone"])
    assert [Interest(zones=each).covers("o3", "north", "minor", ["north", "south"]) for each in wishes] == [
        True,
        True,
        False,
        True,
    ]


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ("rules.eu2024-o3-informaton.level = 160", "eu2024-o3-informaton.pollutant: Field required"),
        ('rules.a = { pollutant = "o3", level = 1, zone = "x" }', "names the zone 'x'"),
        ('rules.a = { pollutant = "o3", level = 1, leads = [9, 3] }', "leads must be"),
        ("rules.a = 3", "alerts.rules.a"),
        ('webhooks.a = { url = "https://example.org/hush", secret = "hush" }', "must be whsec_"),
        ('webhooks.a = { url = "ftp://hush", secret = "hush" }', "http or https"),
        ('webhooks.a = { url = "http://example.org:hush", secret = "hush" }', "http or https"),
    ],
)
def test_a_wrong_setting_is_named_without_its_secret(tmp_path, toml, message):
    with pytest.raises(PlumecastError, match=message) as refused:
        book(tmp_path, f"[alerts]\n{toml}")
    assert "hush" not in str(refused.value)
