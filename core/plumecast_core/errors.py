"""The error that users are meant to read."""


class PlumecastError(Exception):
    """A problem that the operator can fix. Its message is one line and holds no secret."""
