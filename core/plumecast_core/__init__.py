"""Stations, variables, hours and indices; settings, the database and the cache."""
