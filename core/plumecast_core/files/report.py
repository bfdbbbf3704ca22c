"""What was read from a file, converted and skipped."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime


@dataclass
class Report:
    file: str
    rows: int = 0
    stations: list[str] = field(default_factory=list)
    start: datetime | None = None
    end: datetime | None = None  # the last hour
    clock: str = ""  # how the stamps were read
    values: Counter[str] = field(default_factory=Counter)  # hourly values, by variable
    units: dict[str, str] = field(default_factory=dict)  # how each variable's unit was taken
    skipped_columns: dict[str, str] = field(default_factory=dict)
    skipped: Counter[str] = field(default_factory=Counter)  # by cause
    impossible: int = 0  # stored, but flagged and kept from the model
    stored: int | None = None  # values that were new

    def skip(self, cause: str, count: int) -> None:
        if count:
            self.skipped[cause] += count
