"""Measurements beside peers. `make bench` and `make accuracy` run them; docs/benchmarks.md has the results."""
