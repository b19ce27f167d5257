"""Like columns of a wide data frame, added together. A call for each would take longer than most jobs do."""

import contextlib
import itertools
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from ._cells import Array
from ._columns import Builder, plain
from .errors import DataError

#: Fewer columns than this are not worth adding together.
MANY_COLUMNS = 100
#: What is added together may be a copy, so it has at most this many cells.
_MOST_CELLS = 1 << 22

#: Adds some neighbouring columns in one call, or adds none and returns False.
Way = Callable[[slice], bool]


def is_wide(data: Any) -> bool:
    rows, columns = data.shape
    return bool(columns >= MANY_COLUMNS and 0 < rows * MANY_COLUMNS <= _MOST_CELLS)


def add_wide(ways: Iterable[Way | None], rows: int, add_rest: Callable[[slice], None]) -> None:
    """Adds each long run of columns that have the same way. Those that it refuses go to `add_rest` with all the others,
    which can then say where a fault is."""
    start, done, step = 0, 0, _MOST_CELLS // rows
    for way, run in itertools.groupby(ways):
        end = start + len(list(run))
        if way and end - start >= MANY_COLUMNS:
            for first in range(start, end, step):
                if done < first:
                    add_rest(slice(done, first))
                done, part = first, slice(first, min(first + step, end))
                with contextlib.suppress(DataError):
                    done = part.stop if way(part) else first
        start = end
    if done < start:
        add_rest(slice(done, start))


def add_numbers(builder: Builder, names: list[str], types: list[Any], matrix: Array) -> bool:
    """Adds a matrix if it has the very cells of its columns, of these `types`, although NumPy gave them one type."""
    if matrix.dtype.kind == "f" and int in types:
        limit = 2 ** (np.finfo(matrix.dtype).nmant + 1)
        if float(np.fmax.reduce(matrix, None)) >= limit or float(np.fmin.reduce(matrix, None)) <= -limit:
            return False
    cells = plain(matrix)
    if cells is not None:
        builder.add_plain(names, types, cells)
    return cells is not None
