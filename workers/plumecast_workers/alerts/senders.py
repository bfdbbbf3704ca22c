"""One attempt to hand a message to a subscriber. No outcome holds a URL or a secret."""

import logging
import socket
import ssl
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from typing import TYPE_CHECKING, NamedTuple

import httpx2
import orjson
from standardwebhooks.webhooks import Webhook as Signer

from plumecast_core.alerts.addresses import Forbidden, Networks, is_allowed
from plumecast_core.alerts.settings import Channel, Webhook
from plumecast_core.errors import PlumecastError
from plumecast_core.store.outbox import Message
from plumecast_workers.feeds.http import seconds_to_wait

if TYPE_CHECKING:
    from apprise import Apprise

TIMEOUT = httpx2.Timeout(15, connect=4)
ADDRESSES_TRIED = 3
# Chat services read these as mentions, links and markup, even in plain text.
_INERT = str.maketrans("<>@[]*`&", "‹›＠［］＊｀＆")  # noqa: RUF001


class Outcome(NamedTuple):
    text: str
    delivered: bool = False
    gone: bool = False  # the receiver wants no more
    pause: float | None = None  # seconds for which it wants nothing; 0 leaves that to us


def system_resolver(host: str, port: int) -> list[str]:
    return list(dict.fromkeys(str(each[4][0]) for each in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)))


@cache
def _tls() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


@dataclass(frozen=True)
class WebhookSender:
    allowed: Networks
    resolve: Callable[[str, int], Sequence[str]] = system_resolver
    transport: Callable[[], httpx2.BaseTransport] = lambda: httpx2.HTTPTransport(verify=_tls())

    def send(self, target: Webhook, message: Message) -> Outcome:
        """The name is resolved once, and the connection goes to the very address that was checked."""
        try:
            url = httpx2.URL(target.url.get_secret_value())
            found = self.resolve(url.raw_host.decode(), url.port or (443 if url.scheme == "https" else 80))
        except (OSError, UnicodeError, httpx2.InvalidURL):
            return Outcome("Its name could not be resolved.")
        outcome = Outcome(str(Forbidden()))
        for address in [each for each in found if is_allowed(each, self.allowed)][:ADDRESSES_TRIED]:
            try:
                return self._post(url, address, target, message)
            except (httpx2.ConnectError, httpx2.ConnectTimeout) as error:
                outcome = Outcome(f"No connection: {type(error).__name__}.")
            except httpx2.HTTPError as error:
                return Outcome(f"No answer: {type(error).__name__}.")
        return outcome

    def _post(self, url: httpx2.URL, address: str, target: Webhook, message: Message) -> Outcome:
        now = datetime.now(UTC)
        headers = {
            "Host": url.netloc.decode(),
            "Content-Type": "application/json",
            "User-Agent": f"plumecast/{version('plumecast')}",
            "webhook-id": message.id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": Signer(target.secret.get_secret_value()).sign(message.id, now, message.body),
        }
        named = {"sni_hostname": url.raw_host.decode()}  # the certificate must still be the name's
        with (
            # No proxy from the environment, which would resolve the name itself. The reply's body is never read.
            httpx2.Client(transport=self.transport(), timeout=TIMEOUT, trust_env=False) as client,
            client.stream(
                "POST", url.copy_with(host=address), content=message.body, headers=headers, extensions=named
            ) as reply,
        ):
            status, wait = reply.status_code, seconds_to_wait(reply.headers.get("retry-after"))
        slow_down = 0.0 if status in (429, 502, 504) else None
        return Outcome(f"HTTP {status}", reply.is_success, status == 410, wait or slow_down)


def open_channel(name: str, channel: Channel) -> "Apprise":
    if not find_spec("apprise"):
        raise PlumecastError(f'The channel {name} needs Apprise: pip install ".[notify]".')
    import apprise

    logging.getLogger("apprise").disabled = True  # its messages quote URLs
    opened = apprise.Apprise()
    if not opened.add(channel.url.get_secret_value()):
        raise PlumecastError(f"Setting alerts.channels.{name}.url: Apprise does not understand it.")
    return opened


def send_to_channel(name: str, channel: Channel, message: Message) -> Outcome:
    data = orjson.loads(message.body)["data"]
    prefix = "TEST: " * data["test"] + "Update: " * (message.type == "alert.updated")
    title, body = (text.translate(_INERT) for text in (prefix + data["headline"], data["description"]))
    sent = bool(open_channel(name, channel).notify(body, title, body_format="text"))
    return Outcome("Sent." if sent else "The channel did not take it.", sent)
