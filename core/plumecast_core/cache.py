"""Redis, where one is configured. It only ever holds copies, so a failure here is a miss and nothing more."""

import logging
import time
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Literal

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from plumecast_core.errors import PlumecastError
from plumecast_core.settings import Settings

log = logging.getLogger(__name__)

TIMEOUT = 1.0  # seconds
PAUSE = 5.0  # seconds without trying, after a failure
LIFETIME = 2 * 3600  # seconds
REPLAY_HOURS_KEPT = 20  # a replay writes a thousand times faster

Kind = Literal["forecast", "explanation"]


def connect(settings: Settings) -> redis.Redis | None:
    if not settings.redis_url:
        return None
    try:
        return redis.Redis.from_url(
            settings.redis_url.get_secret_value(),
            socket_timeout=TIMEOUT,
            socket_connect_timeout=TIMEOUT,
            retry=Retry(NoBackoff(), 1),  # once, for a connection that a restart closed
        )
    except ValueError:
        raise PlumecastError("Setting redis_url is not a URL.") from None


class Cache:
    """Keys name a station and an issue. Those never change, so nothing needs invalidating."""

    def __init__(self, settings: Settings, identity: str) -> None:
        self.client = connect(settings)
        self.prefix = f"plumecast:{identity}"
        self._lifetime = max(1, round(REPLAY_HOURS_KEPT * settings.replay_seconds)) if settings.data else LIFETIME
        self._paused_until = 0.0

    def get(self, kind: Kind, issues: Sequence[tuple[str, datetime]]) -> list[bytes | None]:
        if issues and (client := self._usable()):
            try:
                return client.mget([self._key(kind, *issue) for issue in issues])  # type: ignore[return-value]
            except redis.RedisError as error:
                self._failed(error)
        return [None] * len(issues)

    def put(self, kind: Kind, values: Mapping[tuple[str, datetime], bytes]) -> None:
        if values and (client := self._usable()):
            pipeline = client.pipeline(transaction=False)
            for issue, value in values.items():
                pipeline.set(self._key(kind, *issue), value, ex=self._lifetime)
            try:
                pipeline.execute()
            except redis.RedisError as error:
                self._failed(error)

    def status(self) -> Literal["up", "down", "off"]:
        try:
            return "up" if self.client and self.client.ping() else "off"
        except redis.RedisError:
            return "down"

    def _key(self, kind: Kind, station: str, issued_at: datetime) -> str:
        return f"{self.prefix}:{kind}:{int(issued_at.timestamp())}:{station}"

    def _usable(self) -> redis.Redis | None:
        return self.client if time.monotonic() >= self._paused_until else None

    def _failed(self, error: redis.RedisError) -> None:
        self._paused_until = time.monotonic() + PAUSE
        log.warning("Redis is not answering (%s); using the database.", type(error).__name__)
