"""What `doctest.testmod` returns."""

from __future__ import annotations

from collections import namedtuple
from typing import Any

__all__ = ["TestResults"]


class TestResults(namedtuple("TestResults", "failed attempted")):
    def __new__(cls, failed: int, attempted: int, *, skipped: int = 0) -> Any:
        results: Any = tuple.__new__(cls, (failed, attempted))
        results.skipped = skipped
        return results

    def __repr__(self: Any) -> str:
        skipped = f", skipped={self.skipped}" if self.skipped else ""
        return f"TestResults(failed={self.failed}, attempted={self.attempted}{skipped})"
