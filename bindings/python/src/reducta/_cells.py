"""The columns of a result, and their form in NumPy, pandas, Polars and Arrow. Each different text or list is made once,
and the rows are then picked from those by the library that gets them."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Protocol

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._ffi import Pointer, ffi

Array = NDArray[Any]
#: The whole number that stands for a missing one.
NO_INTEGER = np.iinfo(np.int64).min


def view(pointer: Pointer, count: int, dtype: DTypeLike, owner: Pointer) -> Array:
    """A C array that cannot be changed, and that keeps the handle alive which owns it."""
    if count == 0:
        return np.empty(0, dtype)
    held = ffi.gc(ffi.cast("char *", pointer), lambda _, owner=owner: None)
    return np.frombuffer(memoryview(ffi.buffer(held, count * np.dtype(dtype).itemsize)).toreadonly(), dtype)


def objects(cells: Sequence[Any]) -> Array:
    return np.fromiter(cells, object, len(cells))


class Cells(Protocol):
    """A column. Whatever it gives is the caller's own to change."""

    def numpy(self) -> Array: ...
    def pandas(self, pandas: Any) -> Any: ...
    def polars(self, polars: Any) -> Any: ...
    def arrow(self, pyarrow: Any) -> Any: ...


@dataclass(frozen=True, eq=False)
class Numbers:
    """Truth values, or numbers among which NaN or `NO_INTEGER` is missing."""

    cells: Array

    def _gaps(self) -> Array | None:
        """Where whole numbers are missing, if any are."""
        return (
            self.cells == NO_INTEGER
            if self.cells.dtype.kind == "i" and self.cells.min(initial=0) == NO_INTEGER
            else None
        )

    def numpy(self) -> Array:
        gaps = self._gaps()
        return self.cells.copy() if gaps is None else np.ma.masked_array(self.cells.copy(), gaps)

    def pandas(self, pandas: Any) -> Any:
        gaps = self._gaps()
        return self.cells.copy() if gaps is None else pandas.arrays.IntegerArray(self.cells.copy(), gaps)

    def polars(self, polars: Any) -> Any:
        column, gaps = polars.Series(self.cells, nan_to_null=bool(np.isnan(self.cells.min(initial=0)))), self._gaps()
        return column if gaps is None else column.set(polars.Series(gaps), None)

    def arrow(self, pyarrow: Any) -> Any:
        return pyarrow.array(self.cells, mask=self._gaps(), from_pandas=True)


@dataclass(frozen=True, eq=False)
class Labels:
    """Text, as indices into the different texts. A missing cell is -1."""

    labels: Sequence[str]
    codes: Array

    def numpy(self) -> Array:
        return objects([*self.labels, None]).take(self.codes)

    def pandas(self, pandas: Any) -> Any:
        texts = pandas.Series(objects([*self.labels, None]))
        return self.numpy() if texts.dtype == object else texts.array.take(self.codes)

    def polars(self, polars: Any) -> Any:
        return polars.Series([*self.labels, None], dtype=polars.String).gather(self.codes)

    def arrow(self, pyarrow: Any) -> Any:
        return pyarrow.array(self.labels, pyarrow.large_string()).take(pyarrow.array(self.codes, mask=self.codes < 0))


@dataclass(frozen=True, eq=False)
class Lists:
    """A list of texts in each row."""

    labels: Sequence[str]
    #: Matrices of indices into `labels`, with a list in each row.
    blocks: Sequence[Array]
    #: For each row of the column, its list among the rows of all blocks. `None` takes them as they come.
    picks: Array | None = None

    @classmethod
    def of(cls, labels: Sequence[str], codes: Array, ends: Array, repeats: Array) -> "Lists":
        """The lists of a `reducta_column`."""
        own = np.flatnonzero(repeats == np.arange(len(repeats)))
        starts = np.where(own > 0, ends[own - 1], 0)
        lengths = ends[own] - starts
        order = np.argsort(lengths, kind="stable")
        places = np.empty(len(repeats), np.intp)
        places[own[order]] = np.arange(len(own))
        alike = np.split(order, np.flatnonzero(np.diff(lengths[order])) + 1) if len(own) else []
        return cls(labels, [codes[starts[rows, None] + np.arange(lengths[rows[0]])] for rows in alike], places[repeats])

    def numpy(self) -> Array:
        names = objects(self.labels)

        def tuples(block: Array) -> Array:
            rows, length = block.shape
            if 0 < length < rows:
                return np.fromiter(zip(*(names.take(place).tolist() for place in block.T), strict=True), object, rows)
            return np.fromiter(map(tuple, names.take(block).tolist()), object, rows)

        lists = np.concatenate([objects(()), *map(tuples, self.blocks)])
        return lists if self.picks is None else lists.take(self.picks)

    def pandas(self, pandas: Any) -> Any:
        return pandas.Series(self.numpy(), dtype=object, copy=False)

    def polars(self, polars: Any) -> Any:
        names, kind = polars.Series(self.labels, dtype=polars.String), polars.List(polars.String)

        def lists(block: Array) -> Any:
            if block.size == 0:
                return polars.Series([[]], dtype=kind).new_from_index(0, len(block))
            return names.gather(block.ravel()).reshape(block.shape).arr.to_list()

        column = polars.concat([polars.Series(dtype=kind), *map(lists, self.blocks)], rechunk=self.picks is not None)
        return column if self.picks is None else column.gather(self.picks)

    def arrow(self, pyarrow: Any) -> Any:
        lengths = np.repeat([0, *(block.shape[1] for block in self.blocks)], [1, *map(len, self.blocks)])
        codes = np.concatenate([np.empty(0, np.uint32), *(block.ravel() for block in self.blocks)])
        names = pyarrow.array(self.labels, pyarrow.large_string())
        lists = pyarrow.LargeListArray.from_arrays(np.cumsum(lengths), names.take(codes))
        return lists if self.picks is None else lists.take(self.picks)


@dataclass(frozen=True, eq=False)
class Objects:
    """Frames, or counts past 64 bits. For Polars and Arrow these become lists of rows, and text."""

    cells: Sequence[Any]

    def _portable(self) -> list[Any]:
        return [f"{Decimal(cell):f}" if isinstance(cell, int) else list(cell) for cell in self.cells]

    def numpy(self) -> Array:
        return objects(self.cells)

    def pandas(self, pandas: Any) -> Any:
        return self.numpy()

    def polars(self, polars: Any) -> Any:
        return polars.Series(self._portable())

    def arrow(self, pyarrow: Any) -> Any:
        return pyarrow.array(self._portable())
