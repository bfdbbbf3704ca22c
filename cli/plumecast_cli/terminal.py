"""Logs and progress bars go to standard error, and results to standard output."""

import logging
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

import orjson
from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Column, Table

from plumecast_core.hours import stamp

if TYPE_CHECKING:
    from plumecast_core.store.outbox import Delivery

# Names and ids come from users, so nothing printed is read as markup.
notices = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
log = logging.getLogger("plumecast")


class _AboveBars(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):  # a full disk must not stop the work that is being logged
            notices.print(self.format(record), style="yellow" if record.levelno >= logging.WARNING else None)


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
            "thread": record.threadName,
            "message": record.getMessage(),
        }
        trace = {"exception": self.formatException(record.exc_info)} if record.exc_info else {}
        return orjson.dumps(line | trace, option=orjson.OPT_UTC_Z).decode()


def start_logging(level: str, format: str = "text") -> None:
    handler = logging.StreamHandler() if format == "json" else _AboveBars()
    handler.setFormatter(_JsonLines() if format == "json" else logging.Formatter("%(asctime)s %(message)s", "%H:%M:%S"))
    logging.basicConfig(handlers=[handler])
    logging.captureWarnings(True)
    for name in ("plumecast", "plumecast_core", "plumecast_models", "plumecast_service", "plumecast_workers"):
        logging.getLogger(name).setLevel(level.upper())
    # A skipped tick is normal, and the scheduler reports an outage of Redis itself.
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    logging.getLogger("dramatiq.worker.ConsumerThread").disabled = True


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float], None]]:
    """In a log file, a line for each quarter takes the bar's place."""
    if notices.is_terminal:
        with Progress(console=notices, redirect_stdout=False) as bar:
            task = bar.add_task(title, total=1)
            yield lambda share: bar.update(task, completed=share)
        return
    reported = -1

    def report(share: float) -> None:
        nonlocal reported
        if int(4 * share) > reported:
            reported = int(4 * share)
            log.info("%s: %d%%", title, 25 * reported)

    yield report


def print_json(content: Any) -> None:
    sys.stdout.buffer.write(
        orjson.dumps(content, default=dict, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE | orjson.OPT_UTC_Z)
    )


def _cell(value: object) -> str:
    if isinstance(value, datetime):
        return stamp(value)
    return "" if value is None else f"{value:.2f}" if isinstance(value, float) else str(value)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    columns = (Column(heading, overflow="fold") for heading in headings)
    table = Table(*columns, box=box.SIMPLE_HEAD, padding=(0, 0 if len(headings) > 6 else 1))  # to fit 80 columns
    for row in rows:
        table.add_row(*map(_cell, row))
    Console(markup=False, highlight=False, emoji=False, width=None if sys.stdout.isatty() else 200).print(table)


def print_deliveries(log: Sequence["Delivery"]) -> None:
    rows = (
        (
            each["created_at"],
            each["subscription"],
            each["type"],
            each["message"],
            each["status"],
            len(each["attempts"]),
            each["attempts"][-1]["outcome"] if each["attempts"] else "",
        )
        for each in log
    )
    print_table(["Made", "To", "Type", "Message", "Status", "Tries", "Last"], rows)
