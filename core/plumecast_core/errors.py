"""The error that users are meant to read."""

from collections.abc import Mapping, Sequence
from typing import Any


class PlumecastError(Exception):
    """A problem that the operator can fix. Its message is one line and holds no secret."""


class NotFound(PlumecastError):
    pass


class Conflict(PlumecastError):
    """What was asked for does not fit what is stored."""


class Interrupted(Exception):
    """The process is stopping. What was begun is left for the next one."""


def first_problem(errors: Sequence[Mapping[str, Any]]) -> str:
    """Of pydantic's errors. Never the input, which may be a secret."""
    where = ".".join(str(part)[:60] for part in errors[0]["loc"])
    return f"{where}{': ' * bool(where)}{errors[0]['msg'].removeprefix('Value error, ')}."
