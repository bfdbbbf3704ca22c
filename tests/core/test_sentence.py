import numpy as np

from plumecast_core.sentence import summary

USUAL = {"wind_speed": (4, 2), "temperature": (12, 8), "o3": (50, 30)}
INPUTS = {"wind_speed": 1, "wind_direction": 220, "temperature": 30, "hour": 8, "weekday": 2, "o3": 10}


def said(value, *shares, **changed):
    contributions = [{"variable": variable, "period": period, "value": share} for variable, period, share in shares]
    return summary(
        value,
        50,
        contributions,
        {name: np.full(96, float(each)) for name, each in (INPUTS | changed).items()},
        48,
        USUAL,
    )


def test_wind_and_calendar_are_each_told_as_one_cause():
    shares = [
        (name, "forecast", share)
        for name, share in {"wind_speed": 15, "wind_direction": 15, "hour": 12, "weekday": 8, "temperature": 18}.items()
    ]
    assert said(118, *shares) == "Above the usual level: mostly light wind from the south-west and the weekday morning."
    assert said(118, *shares, wind_speed=9, wind_direction=350, weekday=8, hour=19).endswith(
        "strong wind from the north and the holiday evening."
    )


def test_a_low_forecast_names_what_lowers_it():
    assert (
        said(20, ("o3", "past", -35), ("temperature", "forecast", 5))
        == "Below the usual level: mostly low recent ozone here."
    )


def test_causes_that_cancel():
    assert said(51, ("o3", "past", -20), ("temperature", "past", 21)) == (
        "Near the usual level: raised by warm air in the past day, lowered by low recent ozone here."
    )
