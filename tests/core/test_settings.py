import pytest

from plumecast_core.errors import PlumecastError
from plumecast_core.settings import load_settings


def test_it_listens_on_loopback_by_default():
    assert load_settings().host == "127.0.0.1"


def test_options_beat_variables_which_beat_the_local_file_which_beats_the_home_file(tmp_path, monkeypatch):
    (tmp_path / "home").mkdir()
    (tmp_path / "home/plumecast.toml").write_text(
        "port = 1\nseed = 1\nsteps = 1\nunits = 1\n[openaq]\nmonitors_only = false"
    )
    (tmp_path / "plumecast.toml").write_text("seed = 2\nsteps = 2\nunits = 2")
    for name in ("STEPS", "UNITS", "OPENAQ__KEY"):
        monkeypatch.setenv(f"PLUMECAST_{name}", "3")
    settings = load_settings(units=4, port=None)
    assert (settings.port, settings.seed, settings.steps, settings.units) == (1, 2, 3, 4)
    assert (settings.openaq.monitors_only, settings.openaq.key.get_secret_value()) == (False, "3")


@pytest.mark.parametrize(
    ("variable", "value", "message"),
    [
        ("REDDIS_URL", "x", "PLUMECAST_REDDIS_URL is not a setting. Did you mean redis_url?"),
        ("OPENAQ__KYE", "hunter2", "openaq.kye is not a setting."),
        ("PORT", "http", "Setting port: Input should be a valid integer"),
        ("DATABASE_URL", "mysql://me:hunter2@db", "Setting database_url: must begin with one of postgresql://"),
    ],
)
def test_a_wrong_variable_is_named_and_its_value_is_not(monkeypatch, variable, value, message):
    monkeypatch.setenv(f"PLUMECAST_{variable}", value)
    with pytest.raises(PlumecastError) as error:
        load_settings()
    assert message in str(error.value)
    assert "hunter2" not in str(error.value)


@pytest.mark.parametrize(
    ("text", "message"), [("prot = 1", "Did you mean port"), ("port = ", "plumecast.toml: Invalid value")]
)
def test_a_wrong_file(tmp_path, text, message):
    (tmp_path / "plumecast.toml").write_text(text)
    with pytest.raises(PlumecastError, match=message):
        load_settings()
