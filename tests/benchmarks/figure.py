"""One row of the benchmark table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    measure: str
    result: str  # With its unit.
    baseline: str  # Measured in the same run.
    target: str
    met: bool
