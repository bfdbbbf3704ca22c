import ssl
import subprocess
import threading
from datetime import timedelta
from ipaddress import ip_network

import httpx2
import pytest
from starlette.testclient import TestClient

from plumecast_core.alerts.desk import open_desk
from plumecast_core.alerts.settings import Webhook
from plumecast_core.deployment import open_live
from plumecast_core.settings import Settings
from plumecast_core.store import outbox, subscriptions
from plumecast_service.app import create_app
from plumecast_workers.alerts.courier import Courier
from plumecast_workers.alerts.senders import WebhookSender
from tests.support.driving import plumecast
from tests.support.receiver import SECRET
from tests.support.servers import wait_until

MESSAGE = outbox.Message(1, "msg_1", "episode", "test", None, False, "{}")
PUBLIC = "93.184.216.34"  # only ever given to a substituted transport


class Office:
    def __init__(self, deployment, clock):
        self.deployment, self.clock, self.courier = deployment, clock, Courier(deployment)

    def post(self, episode, type, to=("a",), **data):
        with open_desk(self.deployment) as desk:
            outbox.post(
                desk.db,
                episode,
                type,
                {"test": False, **data},
                desk.now,
                [f"settings.{each}" for each in to],
                desk.clock,
            )

    def after(self, seconds):
        self.clock.now += timedelta(seconds=seconds)
        self.courier.dispatch()
        self.courier.join()

    def log(self):
        with self.deployment.store.read() as db:
            return outbox.delivery_log(db, 99)[::-1]


@pytest.fixture
def office(database_url, clock, receiver):
    hooks = {name: {"url": f"{receiver.url}/{name}", "secret": SECRET} for name in "ab"}
    chat = {"chat": {"url": f"json://127.0.0.1:{receiver.server_port}/chat"}}
    settings = Settings(database_url=database_url, alerts=receiver.settings(webhooks=hooks, channels=chat))
    deployment = open_live(settings, clock)
    with open_desk(deployment) as desk:
        subscriptions.follow_settings(desk.db, settings.alerts, False, desk.clock)
    yield Office(deployment, clock)
    deployment.store.engine.dispose()


def test_a_failed_message_is_repeated_with_its_id_and_holds_back_only_its_episode(office, receiver):
    receiver.replies["/a"] = [500, 200, (302, {"Location": f"{receiver.url}/elsewhere"})]
    for episode, type in (("x", "x1"), ("x", "x2"), ("y", "y1")):
        office.post(episode, type)
    for seconds, sent in ((0, 2), (4, 2), (3, 3), (15, 3), (10, 5)):
        office.after(seconds)
        assert len(receiver.received) == sent
    assert [each["type"] for each in receiver.verified(path="/a")] == ["x1", "y1", "x1", "x1", "x2"]
    assert len({each.id for each in receiver.received}) == 3
    assert [each["outcome"] for each in office.log()[0]["attempts"]] == ["HTTP 500", "HTTP 302", "HTTP 200"]


def test_retry_after_pauses_the_whole_subscription(office, receiver):
    receiver.replies["/a"] = [(429, {"Retry-After": "120"})]
    office.post("x", "x1")
    office.post("y", "y1")
    for seconds, sent in ((0, 1), (120, 1), (1, 3)):
        office.after(seconds)
        assert len(receiver.received) == sent


def test_410_ends_the_subscription_until_its_settings_change(office, receiver):
    receiver.replies["/a"] = [410]
    office.post("x", "x1")
    office.post("x", "x2")
    office.after(0)
    office.after(4000)
    assert (len(receiver.received), [each["status"] for each in office.log()]) == (1, ["dropped"] * 2)
    for url, ended in ((f"{receiver.url}/a", True), (f"{receiver.url}/new", False)):
        settings = Settings(alerts={"webhooks": {"a": {"url": url, "secret": SECRET}}}).alerts
        with open_desk(office.deployment) as desk:
            subscriptions.follow_settings(desk.db, settings, False, desk.clock)
            assert bool(subscriptions.require(desk.db, "settings.a", ended=True).ended_at) == ended


def test_a_message_expires_with_its_forecast_and_lets_the_next_one_through(office, receiver):
    receiver.replies["/a"] = [503]
    office.post("x", "x1")
    office.after(0)
    office.clock.now += timedelta(hours=47)
    office.post("x", "x2")
    office.after(3600)
    assert (receiver.types("/a"), [each["status"] for each in office.log()]) == (["x1", "x2"], ["expired", "delivered"])


def test_a_hanging_receiver_delays_no_other_and_is_sent_to_by_one_courier(office, receiver):
    receiver.replies["/a"] = [answer := threading.Event()]
    office.post("x", "x1", "ab")
    office.courier.dispatch()
    wait_until(lambda: receiver.types("/a") and office.log()[0]["status"] == "delivered")
    office.post("y", "y1", "ab")
    wait_until(lambda: Courier(office.deployment).dispatch() or len(receiver.types("/b")) == 2)
    assert receiver.types("/a") == ["x1"]
    answer.set()
    office.courier.join()
    assert receiver.types("/a") == ["x1", "y1"]


def test_an_attempt_that_died_is_made_again_when_its_lease_ends(office, receiver):
    office.post("x", "x1")
    with office.deployment.store.write() as db:
        lost = outbox.claim(db, "settings.a", office.clock(), timedelta(seconds=30))
    for seconds, sent in ((29, []), (1, [lost.message.id])):
        office.after(seconds)
        assert [each.id for each in receiver.received] == sent


def test_a_channel_gets_plain_text(office, receiver):
    office.post("x", "alert.updated", ["chat"], headline="High ozone", description="At <!channel> @everyone [a](b).")
    office.after(0)
    sent = receiver.received[0].json
    assert (sent["title"], office.log()[0]["status"]) == ("Update: High ozone", "delivered")
    assert "everyone" in sent["message"] and not set("<@[") & set(sent["message"])


def sent_to(resolved, allowed=(), url="https://hooks.example.org/x?y=1"):
    """What a substituted transport is asked for, when the name resolves as given."""
    requests, answers = [], iter(resolved)
    transport = httpx2.MockTransport(lambda request: requests.append(request) or httpx2.Response(200))
    sender = WebhookSender([ip_network(each) for each in allowed], lambda *_: next(answers), lambda: transport)
    return sender.send(Webhook(url=url, secret=SECRET), MESSAGE), requests


@pytest.mark.parametrize(
    "address",
    [
        *(
            "127.0.0.1",
            "0.0.0.0",
            "10.1.2.3",
            "172.16.0.1",
            "192.168.0.1",
            "169.254.169.254",
            "100.64.0.1",
            "224.0.0.1",
        ),
        *("::1", "::", "fe80::1", "fd00::1", "fec0::1", "ff02::1"),
        *("::ffff:127.0.0.1", "::127.0.0.1", "64:ff9b::a00:1", "2002:a00:1::"),
    ],
)
def test_the_guard_refuses_an_inner_address(address):
    outcome, requests = sent_to([[address]])
    assert (outcome.delivered, requests, "allow_networks" in outcome.text) == (False, [], True)


def test_the_connection_goes_to_the_address_that_was_checked():
    outcome, [request] = sent_to([["10.0.0.1", PUBLIC], ["127.0.0.1"]])
    assert (outcome.delivered, str(request.url)) == (True, f"https://{PUBLIC}/x?y=1")
    assert request.headers["host"] == request.extensions["sni_hostname"] == "hooks.example.org"


def test_tls_checks_the_name_although_the_connection_goes_to_an_address(receiver):
    names = ["-subj", "/CN=hooks.test", "-addext", "subjectAltName=DNS:hooks.test"]
    subprocess.run(
        ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", "key", "-out", "cert", *names],
        check=True,
        capture_output=True,
    )
    server = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    server.load_cert_chain("cert", "key")
    receiver.get_request = lambda: (server.wrap_socket(receiver.socket.accept()[0], server_side=True), None)
    trusting = ssl.create_default_context(cafile="cert")
    sender = WebhookSender(
        [ip_network("127.0.0.1/32")], lambda *_: ["127.0.0.1"], lambda: httpx2.HTTPTransport(verify=trusting)
    )
    targets = (
        Webhook(url=f"https://{name}:{receiver.server_port}/hook", secret=SECRET)
        for name in ("hooks.test", "other.test")
    )
    assert [sender.send(target, MESSAGE).delivered for target in targets] == [True, False]


def test_an_operator_can_allow_one_network():
    assert [sent_to([[address]], ["10.1.0.0/16"])[0].delivered for address in ("10.1.2.3", "10.2.2.3")] == [True, False]


def test_webhooks_through_the_api_and_the_command_line(receiver, monkeypatch):
    url = f"{receiver.url}/hook?token=hush"
    assert "allow_networks" in plumecast("webhooks", "add", url, ok=False).error
    monkeypatch.setenv("PLUMECAST_ALERTS__ALLOW_NETWORKS", '["127.0.0.0/8"]')
    secret = plumecast("webhooks", "add", url, "--id", "shell", "--pollutant", "o3").out.strip()
    assert "HTTP 200" in plumecast("webhooks", "test", "shell").out
    assert receiver.verified(secret, "/hook?token=hush")[0]["data"]["test"]
    receiver.replies["/hook?token=hush"] = [500]
    assert "HTTP 500" in plumecast("webhooks", "test", "shell", ok=False).error

    deployment = open_live(Settings())
    key = plumecast("keys", "create", "desk", "--scope", "alerts").out.strip()
    api = TestClient(create_app(deployment), headers={"Authorization": f"Bearer {key}"})
    made = api.post("/v1/webhooks", json={"url": f"{receiver.url}/hook", "id": "api"})
    assert (made.status_code, api.post("/v1/webhooks", json={"url": url, "id": "api"}).status_code) == (201, 409)
    assert api.post("/v1/webhooks", json={"url": "http://10.0.0.1/"}).status_code == 422
    message = api.post("/v1/webhooks/api/test").json()["message"]
    Courier(deployment).deliver("api")
    assert receiver.verified(made.json()["secret"])[0]["type"] == "test"
    assert [(each["message"], each["status"]) for each in api.get("/v1/webhooks/api/deliveries").json()] == [
        (message, "delivered")
    ]
    assert [api.delete("/v1/webhooks/api").status_code for _ in range(2)] == [204, 404]
    shown = api.get("/v1/webhooks").text + plumecast("webhooks", "list").out + plumecast("webhooks", "deliveries").out
    assert "shell" in shown and "hush" not in shown and secret not in shown
