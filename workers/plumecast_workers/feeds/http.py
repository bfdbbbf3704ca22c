"""Calls to outside services: timeouts, retries, quotas, and errors that never show a key."""

import threading
import time
from collections import deque
from collections.abc import Callable, Mapping
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from typing import Any, NamedTuple, TypeVar

import httpx2
import orjson
import tenacity
from pydantic import SecretStr

from plumecast_core.errors import Interrupted, PlumecastError

ATTEMPTS = 4
BACK_OFF_SECONDS = 0.5  # doubles with each attempt
TIMEOUT_SECONDS = 30.0
LONGEST_WAIT = 65.0  # seconds; a longer one pauses the feed instead
MAX_BYTES = 512 * 2**20

Parsed = TypeVar("Parsed")


class FeedError(PlumecastError):
    pass


class Passing(FeedError):
    """Worth another try, after `wait` seconds if the server said so."""

    def __init__(self, message: str, wait: float | None = None) -> None:
        super().__init__(message)
        self.wait = wait


class Unreachable(Passing):
    pass


class Throttled(Passing):
    """429. If it lasts through all attempts, the feed rests: asking on can get a key banned."""


class Refused(FeedError):
    """The key is missing, wrong or blocked, so no other call will do better."""


class QuotaSpent(FeedError):
    def __init__(self, message: str, wait: float) -> None:
        super().__init__(message)
        self.wait = timedelta(seconds=min(wait, 86400))


class Reply(NamedTuple):
    url: str  # with any secret hidden
    status: int
    headers: Mapping[str, str]
    content: bytes


def stated_wait(reply: Reply) -> float | None:
    return seconds_to_wait(reply.headers.get("retry-after") or reply.headers.get("x-ratelimit-reset"))


def seconds_to_wait(text: str | None) -> float | None:
    """From a header that gives a number of seconds or a date."""
    try:
        if text and not text.replace(".", "", 1).isdigit():
            return max((parsedate_to_datetime(text) - datetime.now(UTC)).total_seconds(), 0)
        return float(text) if text else None
    except (TypeError, ValueError):
        return None


class Http:
    """One service's client. It makes one call at a time, as these services ask."""

    def __init__(
        self,
        stopping: threading.Event,
        headers: Mapping[str, str] | None = None,
        secret: SecretStr | None = None,
        per_minute: int | None = None,
        wait_of: Callable[[Reply], float | None] = stated_wait,
    ) -> None:
        self.heard: Callable[[Reply], None] = lambda reply: None
        self._stopping, self._wait_of = stopping, wait_of
        self._secret = secret.get_secret_value() if secret else None
        self._client = httpx2.Client(
            headers={"User-Agent": f"plumecast/{version('plumecast')}", **(headers or {})},
            follow_redirects=not headers,  # a key in a header would go along
        )
        self._turn = threading.Lock()
        self._calls: deque[float] = deque(maxlen=per_minute or 0)
        self._quiet_until = 0.0

    def json(self, url: str, params: Mapping[str, Any] | None = None, **options: Any) -> Any:
        return self.call(url, lambda reply: orjson.loads(reply.content), params=params, **options)

    def call(self, url: str, parse: Callable[[Reply], Parsed], method: str = "GET", **options: Any) -> Parsed:
        """A reply that `parse` rejects with a ValueError was cut short, and is asked for again."""

        def wait(attempt: tenacity.RetryCallState) -> float:
            error = attempt.outcome.exception() if attempt.outcome else None
            stated = error.wait if isinstance(error, Passing) else None
            return stated if stated is not None else BACK_OFF_SECONDS * 2.0 ** (attempt.attempt_number - 1)

        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(Passing),
            stop=tenacity.stop_after_attempt(ATTEMPTS),
            wait=wait,
            sleep=self._sleep,
            reraise=True,
        )
        with self._turn:
            parsed: Parsed = retrying(self._attempt, method, url, parse, options)
        return parsed

    def _attempt(self, method: str, url: str, parse: Callable[[Reply], Parsed], options: dict[str, Any]) -> Parsed:
        host = httpx2.URL(url).host
        self._pace(host)
        try:
            reply = self._exchange(method, url, {"timeout": TIMEOUT_SECONDS} | options)
        except httpx2.HTTPError as error:
            raise Unreachable(f"{host} did not answer ({type(error).__name__}).") from None
        self.heard(reply._replace(content=self._hidden(reply.content[:2000].decode(errors="replace")).encode()))
        if reply.headers.get("x-ratelimit-remaining") == "0":
            self._quiet_until = time.monotonic() + (stated_wait(reply) or 0)
        if reply.status < 300 or reply.status == 304:
            try:
                return parse(reply)
            except ValueError:
                raise Passing(f"{host} sent a broken reply.") from None
        excerpt = " ".join(self._hidden(reply.content[:2000].decode(errors="replace")).split())[:150]
        message = f"{host} answered {reply.status}: {excerpt}"
        wait = self._wait_of(reply) if reply.status in (429, 503) else None
        if wait and wait > LONGEST_WAIT:
            raise QuotaSpent(message, wait)
        if reply.status in (408, 429) or reply.status >= 500:
            raise Passing(message, wait) if reply.status != 429 else Throttled(message, wait)
        raise Refused(message) if reply.status in (401, 403) else FeedError(message)

    def _exchange(self, method: str, url: str, options: dict[str, Any]) -> Reply:
        deadline = time.monotonic() + 10 * options["timeout"]  # a reply may drip for ever
        with self._client.stream(method, url, **options) as response:
            content = bytearray()
            for piece in response.iter_bytes():
                content += piece
                if len(content) > MAX_BYTES or time.monotonic() > deadline:
                    raise FeedError(f"{response.url.host} sent over {MAX_BYTES >> 20} MB, or took too long over it.")
        shown = self._hidden(str(response.url.copy_with(username=None, password=None)))
        return Reply(shown, response.status_code, response.headers, bytes(content))

    def _hidden(self, text: str) -> str:
        return text.replace(self._secret, "***") if self._secret else text

    def _pace(self, host: str) -> None:
        full = self._calls and len(self._calls) == self._calls.maxlen
        wait = max(self._quiet_until, self._calls[0] + 60 if full else 0) - time.monotonic()
        if wait > LONGEST_WAIT:
            raise QuotaSpent(f"The quota of {host} is spent.", wait)
        self._sleep(max(wait, 0))
        self._calls.append(time.monotonic())

    def _sleep(self, seconds: float) -> None:
        if self._stopping.wait(seconds):
            raise Interrupted
