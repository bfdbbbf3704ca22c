"""Alerts in the Common Alerting Protocol 1.2, and the Atom feed that lists them."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from xml.etree.ElementTree import Element, SubElement, tostring

import orjson

from plumecast_core.alerts.replies import AlertReply
from plumecast_core.hours import stamp
from plumecast_core.store.outbox import LIFETIME, Message
from plumecast_core.variables import VARIABLES

CAP = "urn:oasis:names:tc:emergency:cap:1.2"
ATOM = "http://www.w3.org/2005/Atom"
CAP_TYPE = "application/cap+xml"
RADIUS_KM = 2  # around each station; it says nothing of how far the air is alike
_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def cap_message(history: Sequence[Message], sender: str) -> bytes:
    """The last of an episode's messages. The schema fixes the order of elements."""
    *earlier, message = history
    alert: AlertReply = orjson.loads(message.body)["data"]
    active, cleared = alert["status"] == "active", alert["status"] == "cleared"
    onset = datetime.fromisoformat(alert["onset"])
    root = Element("alert", xmlns=CAP)
    _add(
        root,
        identifier=message.id,
        sender=sender,
        sent=_time(message.at),
        status="Test" if alert["test"] else "Actual",
        msgType="Cancel" if alert["status"] == "cancelled" else "Update" if earlier else "Alert",
        scope="Public",
        references=" ".join(f"{sender},{each.id},{_time(each.at)}" for each in earlier),
        incidents=alert["id"],
    )
    info = SubElement(root, "info")
    urgency = (
        "Immediate" if onset <= message.at else "Expected" if (onset - message.at).total_seconds() <= 3600 else "Future"
    )
    certainty = "Observed" if alert["observed"] else "Likely" if alert["probability"] > 0.5 else "Possible"
    _add(
        info,
        language="en",
        category="Env",
        event=f"High {VARIABLES[alert['pollutant']].label}",
        responseType="AllClear" if cleared else "Monitor",
        urgency=urgency if active else "Past" if cleared else "Unknown",
        severity=alert["severity"].title(),
        certainty=certainty if active else "Observed" if cleared else "Unknown",
        effective=_time(message.at),
        onset=_time(onset) if active else "",
        expires=_time(message.at + LIFETIME),
        headline=alert["headline"],
        description=alert["description"],
    )
    for name in ("pollutant", "level", "units", "hours", "peak", "probability"):
        _add(SubElement(info, "parameter"), valueName=name, value=str(alert.get(name)))
    area = SubElement(info, "area")
    _add(area, areaDesc=alert["zone"])
    for station in alert["stations"]:
        _add(area, circle=f"{station['latitude']:.5f},{station['longitude']:.5f} {RADIUS_KM}")
    return _document(root)


def atom_feed(messages: Sequence[Message], sender: str, url: str, now: datetime) -> bytes:
    """Each episode's latest message, newest first."""
    root = Element("feed", xmlns=ATOM)
    updated = max((each.at for each in messages), default=now)
    _add(root, id=url, title="Air-quality alerts", updated=stamp(updated))
    _add(SubElement(root, "author"), name=sender)
    SubElement(root, "link", rel="self", href=url)
    for message in sorted({each.episode: each for each in messages}.values(), reverse=True):
        alert: AlertReply = orjson.loads(message.body)["data"]
        entry, title = SubElement(root, "entry"), "TEST: " * alert["test"] + alert["headline"]
        _add(
            entry,
            id=f"urn:plumecast:{message.id}",
            title=title,
            updated=stamp(message.at),
            summary=alert["description"],
        )
        SubElement(entry, "link", rel="alternate", type=CAP_TYPE, href=f"cap/{message.id}")
    return _document(root)


def _add(parent: Element, **texts: str) -> None:
    for tag, text in texts.items():
        if text:
            SubElement(parent, tag).text = _NOT_XML.sub("", text)


def _time(time: datetime) -> str:
    """CAP has no Z, and writes UTC with a minus."""
    return f"{time.astimezone(UTC):%Y-%m-%dT%H:%M:%S}-00:00"


def _document(root: Element) -> bytes:
    return bytes(tostring(root, "utf-8", xml_declaration=True))
