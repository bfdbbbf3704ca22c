"""Feeds, the hourly jobs, their queue and the scheduler."""
