"""The numbers of a wide data frame as matrices. A call for each of its columns would take longer than most jobs do."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from ._cells import Array

#: Fewer columns than this are not worth a matrix.
MANY_COLUMNS = 100
#: A matrix may be a copy, so it has at most this many cells.
_MOST_CELLS = 1 << 22
#: Columns can share a matrix if their types give the same here.
_SHARED: dict[type | None, type] = {int: float, float: float, bool: bool}


def is_wide(data: Any) -> bool:
    rows, columns = data.shape
    return bool(columns >= MANY_COLUMNS and 0 < rows * MANY_COLUMNS <= _MOST_CELLS)


def _is_exact(matrix: Array, types: Sequence[type | None]) -> bool:
    """Whether a matrix has the very cells of its columns, although NumPy gave them one type."""
    if matrix.dtype.kind == "f" and int in types:
        limit = 2 ** (np.finfo(matrix.dtype).nmant + 1)
        return not (float(np.fmax.reduce(matrix, None)) >= limit or float(np.fmin.reduce(matrix, None)) <= -limit)
    return matrix.dtype.kind in "biuf"


def pieces(
    types: Sequence[type | None], rows: int, matrix_of: Callable[[slice], Array]
) -> Iterator[tuple[slice, Array | None]]:
    """Cuts the columns into stretches, each with its matrix if it has one. `types` says which columns hold plain `int`,
    `float` or `bool`."""
    start, done, step = 0, 0, _MOST_CELLS // rows
    for kind, run in itertools.groupby(map(_SHARED.get, types)):
        end = start + len(list(run))
        for first in range(start, end, step) if kind and end - start >= MANY_COLUMNS else ():
            part = slice(first, min(first + step, end))
            if _is_exact(matrix := matrix_of(part), types[part]):
                if done < first:
                    yield slice(done, first), None
                yield part, matrix
                done = part.stop
        start = end
    if done < start:
        yield slice(done, start), None
