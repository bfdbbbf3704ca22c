"""The `[web]` table of the settings."""

from plumecast_core.feed_settings import Section


class Web(Section, frozen=True):
    pass
