"""The error that users are meant to read."""


class PlumecastError(Exception):
    """A problem that the operator can fix. Its message is one line and holds no secret."""


class NotFound(PlumecastError):
    pass


class Conflict(PlumecastError):
    """What was asked for does not fit what is stored."""


class Interrupted(Exception):
    """The process is stopping. What was begun is left for the next one."""
