"""Tests of whether measurements, weather inputs and forecast errors have drifted. They need no model."""
