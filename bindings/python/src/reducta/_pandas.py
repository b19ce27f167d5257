"""A pandas data frame as the columns of a table. A stream of it would need pyarrow, and would hold its index too."""

import functools
import itertools
from typing import Any

import numpy as np

from ._columns import MATRIX_KINDS, NUMPY_TYPES, Builder, spell_labels
from ._options import spell
from ._wide import Way, add_numbers, add_wide, is_wide

#: The Python type of the cells of a column that fits a matrix, by the class of its type.
_PLAIN = {type(dtype): NUMPY_TYPES[dtype.kind] for dtype in MATRIX_KINDS}


def names_of(data: Any) -> list[str]:
    labels: list[Any] = data.columns.tolist()
    kinds = set(map(type, labels))
    return labels if kinds == {str} else list(map(str if kinds == {int} else spell, labels))


def add_pandas(builder: Builder, data: Any, pandas: Any) -> None:
    if is_wide(data):
        _Wide(builder, data, pandas).add()
    else:
        builder.add_each(data.items())


class _Wide:
    """A wide frame, with a `Way` for each kind of column."""

    def __init__(self, builder: Builder, data: Any, pandas: Any) -> None:
        self._builder, self._data, self._pandas = builder, data, pandas
        self._names, self._dtypes = names_of(data), data.dtypes.tolist()
        self._classes = list(map(type, self._dtypes))

    def add(self) -> None:
        ways: dict[type, Way] = dict.fromkeys(_PLAIN, self._numbers)
        ways[type(np.dtype(bool))] = self._flags
        ways[type(np.dtype(object))] = self._objects
        ways[self._pandas.StringDtype] = self._strings
        ways[self._pandas.CategoricalDtype] = self._categories
        add_wide(map(ways.get, self._classes), len(self._data), self._each)

    @functools.cached_property
    def _arrays(self) -> list[Any]:
        """The array behind each column. The public way, through a series for each, takes 15 times as long."""
        direct = getattr(self._pandas.DataFrame, "_iter_column_arrays", None)
        return list(direct(self._data)) if direct else [column.array for _, column in self._data.items()]

    def _each(self, part: slice) -> None:
        # Cutting out a column that is stored on its own takes half as long as passing over one.
        if 2 * part.start < part.stop - part.start:
            self._builder.add_each(itertools.islice(self._data.items(), part.start, part.stop))
        else:
            self._builder.add_each(self._data.iloc[:, part].items())

    def _numbers(self, part: slice) -> bool:
        types = list(map(_PLAIN.get, self._classes[part]))
        return add_numbers(self._builder, self._names[part], types, self._data.iloc[:, part].to_numpy())

    def _flags(self, part: slice) -> bool:
        """A way of its own, since truth values share no matrix with numbers."""
        return self._numbers(part)

    def _objects(self, part: slice) -> bool:
        """Takes only text, since what other cells mean depends on the rest of their column."""
        try:
            codes, distinct = self._pandas.factorize(self._data.iloc[:, part].to_numpy(object).ravel("F"))
        except TypeError:
            return False
        labels, names = distinct.tolist(), self._names[part]
        if set(map(type, labels)) != {str}:
            return False
        self._builder.add_code_matrix(names, [str] * len(names), codes, labels)
        return True

    def _strings(self, part: slice) -> bool:
        if any(dtype.storage == "python" for dtype in self._dtypes[part]):
            return self._objects(part)
        import pyarrow

        arrays, names = [array.__arrow_array__() for array in self._arrays[part]], self._names[part]
        try:
            table = pyarrow.table(arrays, names)
        except UnicodeEncodeError:
            return False
        self._builder.add_stream(table, names, [str] * len(names))
        return True

    def _categories(self, part: slice) -> bool:
        """Lays the different lists of labels end to end. Ranks are added together only if they have the same."""
        labels: list[str | None] = []
        starts: dict[tuple[str | None, ...], int] = {}
        dtypes, known = self._dtypes[part], {}
        for key, dtype in dict(zip(map(id, dtypes), dtypes, strict=True)).items():
            texts, kind = spell_labels(dtype.categories.tolist())
            if (start := starts.setdefault(tuple(texts), len(labels))) == len(labels):
                labels += texts
            known[key] = (start, kind, bool(dtype.ordered))
        offsets, types, ordered = zip(*map(known.__getitem__, map(id, dtypes)), strict=True)
        if any(ordered) and (len(starts) > 1 or not all(ordered)):
            return False
        codes = np.concatenate([array.codes for array in self._arrays[part]], dtype=np.int32)
        if any(offsets):
            cells = codes.reshape(len(dtypes), -1)
            np.add(cells, np.array(offsets, np.int32)[:, None], out=cells, where=cells >= 0)
        self._builder.add_code_matrix(self._names[part], types, codes, labels, ordered[0])
        return True
