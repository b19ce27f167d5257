"""What a job is: the same question, put to Reducta and to its peers."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass
class Entry:
    """A contestant that is ready to start. Only `work` is timed."""

    work: Callable[[], Any]
    # Turns what the work gave into the figure on which all contestants must agree.
    answer: Callable[[Any], float] = float

    def warmed(self) -> "Entry":
        """For a peer that compiles its kernels in its first run."""
        self.work()
        return self


@dataclass
class Job:
    title: str
    # What the answer is.
    unit: str
    # Each prepares itself for a CSV file. Reducta is first.
    contestants: dict[str, Callable[[Path], Entry]]
