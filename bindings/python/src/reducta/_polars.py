"""A Polars data frame as the columns of a table. A stream serves, but Polars would code each Categorical anew for it,
which takes as long as a search."""

import functools
import itertools
from typing import Any

from ._cells import Array
from ._columns import Builder, arrow_type
from ._wide import Way, add_numbers, add_wide, is_wide

#: Shorter columns of categories cost least in a stream.
_MANY_ROWS = 4096
#: The types that NumPy has too.
_NUMBERS = ("Int8", "Int16", "Int32", "Int64", "UInt8", "UInt16", "UInt32", "Float32", "Float64")


def _labels(categories: Any, cells: int) -> list[str | None] | None:
    """The labels of a Categorical, unless the columns that share them have made them too many for so few cells."""
    known = categories.to_series() if hasattr(categories, "to_series") else None
    return known.to_list() if known is not None and 100 * len(known) <= cells else None


class Polars:
    """A frame, with a `Way` for each kind of column."""

    def __init__(self, builder: Builder, data: Any, polars: Any) -> None:
        self._builder, self._data, self._polars = builder, data, polars
        self._names: list[str] = data.columns
        # The hash of one of Polars' classes runs Python code, and that of its name does not.
        self._classes: list[str] = [type(dtype).__name__ for dtype in data.dtypes]

    def add(self) -> None:
        if not is_wide(self._data):
            return self._rest(slice(0, len(self._names)))
        ways: dict[str, Way] = dict.fromkeys(_NUMBERS, self._numbers)
        ways.update(Boolean=self._flags, Categorical=self._categories, Enum=self._ranks)
        add_wide(map(ways.get, self._classes), len(self._data), self._rest)

    def _frame(self, part: slice) -> Any:
        return self._data if part.stop - part.start == len(self._names) else self._data[self._names[part]]

    def _types(self, part: slice) -> list[type]:
        return list(map(arrow_type, self._classes[part]))

    def _codes(self, column: Any) -> Array:
        cells = column.to_physical()
        codes: Array = (cells.cast(self._polars.Int32).fill_null(-1) if cells.has_nulls() else cells).to_numpy()
        return codes

    def _numbers(self, part: slice) -> bool:
        return add_numbers(self._builder, self._names[part], self._types(part), self._frame(part).to_numpy())

    def _flags(self, part: slice) -> bool:
        """A way of its own, since truth values share no matrix with numbers."""
        return self._numbers(part)

    def _ranks(self, part: slice) -> bool:
        return self._categories(part, ordered=True)

    def _categories(self, part: slice, ordered: bool = False) -> bool:
        polars, names = self._polars, self._names[part]
        try:
            cells = polars.concat(self._frame(part).get_columns(), rechunk=True)
        except polars.exceptions.PolarsError:
            # Their categories differ.
            return False
        categories: Any = getattr(cells.dtype, "categories", None)
        labels = categories.to_list() if ordered else _labels(categories, len(cells))
        if labels is not None:
            self._builder.add_code_matrix(names, [str] * len(names), self._codes(cells), labels, ordered)
        return labels is not None

    def _rest(self, part: slice) -> None:
        polars, data = self._polars, self._frame(part)
        if "Null" in self._classes[part]:
            # Polars gives a column of nulls a buffer, which Arrow forbids.
            data = data.cast({polars.Null: polars.String})
        if len(data) < _MANY_ROWS:
            return self._builder.add_stream(data, self._names[part], self._types(part))
        labels = functools.cache(lambda categories: _labels(categories, len(data)))

        def labels_of(column: Any) -> Any:
            return labels(getattr(column.dtype, "categories", None)) if column.dtype == polars.Categorical else None

        for known, run in itertools.groupby(data.get_columns(), labels_of):
            if known is None:
                frame = polars.DataFrame({column.name: column for column in run})
                self._builder.add_stream(frame, frame.columns, [arrow_type(str(dtype)) for dtype in frame.dtypes])
                continue
            for column in run:
                self._builder.add_codes(column.name, self._codes(column), known)
