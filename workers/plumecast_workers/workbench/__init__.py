"""The workbench's heavy work: exploring the record, and training and testing an analyst's runs."""

from plumecast_workers.workbench.job import is_due, run_next

__all__ = ["is_due", "run_next"]
