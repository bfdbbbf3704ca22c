"""The REST API and its metrics."""
