"""Settings, from `plumecast.toml` and `PLUMECAST_*` variables."""

import os
import tomllib
from collections.abc import Sequence
from datetime import UTC, datetime
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal

import platformdirs
from pydantic import AfterValidator, Field, PositiveInt, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict, SettingsError, TomlConfigSettingsSource

from plumecast_core.alerts.rules import RuleBook
from plumecast_core.alerts.settings import Alerts
from plumecast_core.errors import PlumecastError, first_problem
from plumecast_core.feed_settings import Csv, Eea, OpenAq, OpenMeteo, Place, SensorThings, Source, Uba
from plumecast_core.stations import Station
from plumecast_core.web_settings import Web

FILE_NAME = "plumecast.toml"
PREFIX = "PLUMECAST_"

UserPath = Annotated[Path, AfterValidator(Path.expanduser)]
Time = Annotated[
    datetime, AfterValidator(lambda time: time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC))
]


def _default_home() -> Path:
    return platformdirs.user_data_path("plumecast")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_nested_delimiter="__", env_ignore_empty=True, extra="forbid", frozen=True
    )

    home: UserPath = Field(default_factory=_default_home)
    database_url: SecretStr | None = None
    redis_url: SecretStr | None = None
    secrets_dir: UserPath | None = None
    heartbeat_file: UserPath | None = None
    host: str = "127.0.0.1"
    port: int = Field(8000, ge=1, le=65535)
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    log_format: Literal["text", "json"] = "text"

    data: UserPath | None = None
    start: Time | None = None
    replay_seconds: float = Field(3, ge=0.1)

    place: Place | None = None
    sources: list[Source] = []
    backfill_years: float = Field(3, ge=0, le=8)
    poll_minute: int = Field(15, ge=0, le=50)
    uba: Uba = Uba()
    eea: Eea = Eea()
    openaq: OpenAq = OpenAq()
    sensorthings: SensorThings = SensorThings()
    csv: Csv = Csv()
    open_meteo: OpenMeteo = OpenMeteo()

    alerts: Alerts = Alerts()
    web: Web = Web()

    model: str = "gru"
    steps: PositiveInt | None = None
    units: PositiveInt | None = None
    members: PositiveInt | None = None
    seed: int = Field(0, ge=0, lt=2**32)
    device: Literal["auto", "cpu", "cuda"] = "auto"
    backend: Literal["auto", "torch-cpu", "torch-cuda", "onnx-cpu", "onnx-cuda"] = "auto"
    explanation: Literal["lrp", "integrated-gradients", "gradient-x-input", "saliency"] = "lrp"
    retrain_days: int = Field(30, ge=0)  # 0 is never
    retrain_on_drift: bool = True
    promotion: Literal["auto", "manual"] = "auto"

    explanations_kept: PositiveInt = 12
    forecast_days_kept: int = Field(400, ge=7)
    alert_years_kept: PositiveInt = 5

    def rule_book(self, network: Sequence[Station]) -> RuleBook:
        return self.alerts.rule_book(network, self.place.name if self.place else None)

    @field_validator("database_url", "redis_url")
    @classmethod
    def _known_scheme(cls, url: SecretStr | None, info: Any) -> SecretStr | None:
        schemes = {
            "database_url": ("postgresql://", "postgres://", "postgresql+psycopg://", "sqlite:///"),
            "redis_url": ("redis://", "rediss://", "unix://"),
        }[info.field_name]
        if url and not url.get_secret_value().startswith(schemes):
            raise ValueError(f"must begin with one of {', '.join(schemes)}")
        return url


def load_settings(**options: Any) -> Settings:
    """Options win over variables, those over `./plumecast.toml`, and that over the file in the home folder."""
    for variable in os.environ:
        name = variable.upper().removeprefix(PREFIX).lower().partition("__")[0]
        if variable.upper().startswith(PREFIX) and name not in Settings.model_fields:
            raise PlumecastError(f"{variable} is not a setting.{_suggestion(name)}")
    given = {name: value for name, value in options.items() if value is not None}
    local = Path(FILE_NAME)
    files = [_read([local], given).home / FILE_NAME, local]
    settings = _read(files, given)
    return _read(files, given | _secrets(settings)) if settings.secrets_dir else settings


def _secrets(settings: Settings) -> dict[str, str]:
    """A container gets its passwords as files, which no process listing shows."""
    names = (name for name in ("database_url", "redis_url") if not getattr(settings, name))
    return {name: (settings.secrets_dir / name).read_text().strip() for name in names if settings.secrets_dir}


def _read(files: list[Path], given: dict[str, Any]) -> Settings:
    class FromFiles(Settings):
        @classmethod
        def settings_customise_sources(
            cls, settings_cls: Any, init_settings: Any, env_settings: Any, *_: Any, **__: Any
        ) -> Any:
            return init_settings, env_settings, *(_source(file) for file in reversed(files))

    try:
        return Settings.model_construct(**dict(FromFiles(**given)))
    except SettingsError as error:
        raise PlumecastError(f"A {PREFIX} variable that holds a list or a table must be JSON: {error}") from None
    except ValidationError as error:
        problem = error.errors()[0]  # never its input, which may be a secret
        name = ".".join(map(str, problem["loc"]))
        if problem["type"] == "extra_forbidden":
            raise PlumecastError(f"{name} is not a setting.{_suggestion(name)}") from None
        raise PlumecastError(f"Setting {first_problem([problem])}") from None


def _source(file: Path) -> TomlConfigSettingsSource:
    try:
        return TomlConfigSettingsSource(Settings, file)
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise PlumecastError(f"{file}: {error}") from None


def _suggestion(name: str) -> str:
    close = get_close_matches(name, Settings.model_fields, 1)
    return f" Did you mean {close[0]}?" if close else ""
