"""A subscriber's endpoint on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from standardwebhooks.webhooks import Webhook

SECRET = "whsec_" + "cGx1bWVjYXN0" * 4


class Received(NamedTuple):
    path: str
    headers: dict
    body: bytes

    @property
    def id(self):
        return self.headers["webhook-id"]

    @property
    def json(self):
        return json.loads(self.body)


class Receiver(ThreadingHTTPServer):
    """`replies` has, by path, what to answer before 200: a status, a status with headers, or an event to wait for."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.received, self.replies = f"http://127.0.0.1:{self.server_port}", [], {}
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def settings(self, **more):
        """For `alerts`, to subscribe this receiver in a replay."""
        hook = {"url": f"{self.url}/hook", "secret": SECRET}
        return {"webhooks": {"city": hook}, "allow_networks": ["127.0.0.0/8"], "notify_in_replay": True} | more

    def verified(self, secret=SECRET, path="/hook"):
        """Each body, as the official library reads it."""
        return [Webhook(secret).verify(each.body, each.headers) for each in self.received if each.path == path]

    def types(self, path="/hook"):
        return [each.json["type"] for each in self.received if each.path == path]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["content-length"]))
        self.server.received.append(
            Received(self.path, {name.lower(): text for name, text in self.headers.items()}, body)
        )
        planned = self.server.replies.get(self.path)
        reply = planned.pop(0) if planned else 200
        if isinstance(reply, threading.Event):
            reply = reply.wait(60) and 200
        status, headers = reply if isinstance(reply, tuple) else (reply, {})
        self.send_response(status)
        for name, text in {"Content-Length": "0", **headers}.items():
            self.send_header(name, text)
        self.end_headers()

    def log_message(self, *_):
        pass
