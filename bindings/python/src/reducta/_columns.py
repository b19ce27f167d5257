"""Data frames and arrays as the columns of a table."""

import ctypes
import functools
import itertools
import numbers
import sys
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from ._cells import NO_INTEGER, Array, Labels, objects
from ._ffi import Pointer, Texts, call, ffi, lib, own
from ._options import Options, spell
from ._wide import is_wide, pieces
from .errors import DataError

_capsule_pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)
#: Shorter columns of Polars categories cost least in a stream.
_MANY_ROWS = 4096
_SETS = (list, tuple, set, frozenset, np.ndarray)
#: The Python type of the cells of an Arrow or Polars column, by how the name of its type begins.
_ARROW_TYPES: dict[tuple[str, ...], type] = {("int", "uint"): int, ("float", "double"): float, ("bool",): bool}
#: The same for a NumPy array, by its kind.
_NUMPY_TYPES: dict[str, type] = {"i": int, "u": int, "f": float, "b": bool}
#: The library's name for each type of matrix that it reads.
_MATRIX_KINDS = {
    np.dtype(name): name
    for name in ("bool", "int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "float32", "float64")
}


class Matrix(NamedTuple):
    """An array of two dimensions, with names for its columns."""

    cells: Array
    names: list[str]


def _is_pandas(data: object, *kinds: str) -> bool:
    return sys.modules.get("pandas") is not None and isinstance(data, _pandas_types(kinds))


@functools.cache
def _pandas_types(kinds: tuple[str, ...]) -> tuple[type, ...]:
    return tuple(getattr(sys.modules["pandas"], kind) for kind in kinds)


@functools.lru_cache(256)
def _arrow_type(spelled: str) -> type:
    return next((kind for starts, kind in _ARROW_TYPES.items() if spelled.lower().startswith(starts)), str)


def _is_missing(cell: Any) -> bool:
    pandas = sys.modules.get("pandas")
    return cell is None or (pandas is not None and cell is pandas.NA) or bool(cell != cell)


def _type_of(cells: Collection[object]) -> type:
    """What some cells, none of them missing, have in common."""
    flags = sum(isinstance(cell, bool | np.bool_) for cell in cells)
    if flags or len(cells) == 0:
        return bool if flags == len(cells) else str
    if all(isinstance(cell, numbers.Integral) for cell in cells):
        return int
    return float if all(isinstance(cell, numbers.Real) for cell in cells) else str


def as_array(cells: Any) -> Array:
    """An array, without the conversions by which NumPy would make numbers text or round them."""
    if isinstance(cells, np.ndarray):
        return np.asarray(cells) if isinstance(cells, np.matrix) else cells
    if isinstance(cells, list | tuple):
        return objects(list(cells))
    array = np.asarray(cells)
    listed = getattr(cells, "to_pylist", None) or getattr(cells, "to_list", None)
    return objects(listed()) if listed and array.dtype.kind == "f" and np.isnan(array).any() else array


def _plain(cells: Array) -> Array | None:
    """Numbers or truth values in a type that the library reads, if one holds them all."""
    if isinstance(cells, np.ma.MaskedArray):
        return None if np.ma.is_masked(cells) else _plain(cells.data)
    if cells.dtype in _MATRIX_KINDS:
        return cells
    if cells.dtype.kind == "f":
        return cells.astype(np.float64)
    return cells.astype(np.int64) if cells.dtype.kind in "iu" and int(cells.max(initial=0)) < 2**63 else None


def _names(labels: list[Any]) -> list[str]:
    kinds = set(map(type, labels))
    return labels if kinds == {str} else list(map(str if kinds == {int} else spell, labels))


class Builder:
    """Collects columns, and notes the Python type of each, in which predictions come back."""

    def __init__(self, options: Options, ignored: Collection[str]) -> None:
        self.pointer: Pointer = own("builder", lib.reducta_builder_new())
        self.types: dict[str, type] = {}
        self._options, self._ignored = options, ignored
        #: The labels of the last coded column, their texts and their type.
        self._last: tuple[list[Any], Texts, type] = ([], Texts(()), bool)

    def add_table(self, data: Any) -> None:
        if (polars := sys.modules.get("polars")) and isinstance(data, polars.DataFrame):
            self._add_polars(data, polars)
        # pandas would need pyarrow for a stream, and would put its index among the columns.
        elif _is_pandas(data, "DataFrame"):
            self._add_pandas(data)
        elif hasattr(data, "__arrow_c_stream__"):
            self._add_stream(data)
        elif isinstance(data, Mapping):
            self._add_each(data.items())
        elif isinstance(data, Matrix):
            self._add_matrix(*data)
        else:
            array = np.array(data, object) if isinstance(data, list | tuple) else as_array(data)
            if array.dtype.names:
                return self._add_each((name, array[name]) for name in array.dtype.names)
            if array.ndim != 2:
                raise DataError(
                    f"a {type(data).__name__} with {array.ndim} dimensions is no table: give a data frame, a dense "
                    "matrix, a dict of columns or a path"
                )
            self._add_matrix(array, [f"a{number}" for number in range(1, array.shape[1] + 1)])

    def _add_each(self, columns: Iterable[tuple[Any, Any]]) -> None:
        for name, cells in columns:
            self.add(spell(name), cells)

    def _add_matrix(self, cells: Array, names: list[str]) -> None:
        if (plain := _plain(cells)) is None:
            return self._add_each(zip(names, cells.T, strict=True))
        self._add_plain(names, plain)
        self.types.update(dict.fromkeys(names, _NUMPY_TYPES[cells.dtype.kind]))

    def _add_plain(self, names: list[str], cells: Array) -> None:
        """Adds a column or a matrix that `_plain` has given."""
        by_rows = cells.ndim == 2 and abs(cells.strides[1]) < abs(cells.strides[0])
        flat = np.require(cells if by_rows else cells.T, None, ["C", "A"])
        matrix = (_MATRIX_KINDS[cells.dtype], ffi.from_buffer(flat), len(cells), len(names), by_rows)
        call(lib.reducta_builder_add_matrix, self, Texts(names), *matrix, self._options)

    def _add_wide(
        self, names: list[str], types: list[Any], rows: int, part: Callable[[slice], Any], add: Callable[[Any], None]
    ) -> None:
        """Adds a wide frame. `part` gives some of its columns as a frame, and `add` takes those that make no matrix."""
        for columns, matrix in pieces(types, rows, lambda columns: part(columns).to_numpy()):
            if matrix is None or (plain := _plain(matrix)) is None:
                add(part(columns))
            else:
                self._add_plain(names[columns], plain)
                self.types.update(zip(names[columns], types[columns], strict=True))

    def _add_pandas(self, data: Any) -> None:
        if not is_wide(data):
            return self._add_each(data.items())
        dtypes = data.dtypes.tolist()
        plain = {type(dtype): _NUMPY_TYPES[dtype.kind] for dtype in _MATRIX_KINDS}
        self._add_wide(
            _names(data.columns.tolist()),
            list(map(plain.get, map(type, dtypes))),
            len(data),
            lambda columns: data.iloc[:, columns],
            lambda part: self._add_each(part.items()),
        )

    def _add_polars(self, data: Any, polars: Any) -> None:
        if not is_wide(data):
            return self._add_polars_columns(data, polars)
        whole = (polars.Int8, polars.Int16, polars.Int32, polars.Int64, polars.UInt8, polars.UInt16, polars.UInt32)
        plain = {**dict.fromkeys(whole, int), polars.Float32: float, polars.Float64: float, polars.Boolean: bool}
        # The hash of one of Polars' classes runs Python code.
        names, by_id = data.columns, {id(dtype): kind for dtype, kind in plain.items()}
        self._add_wide(
            names,
            list(map(by_id.get, map(id, map(type, data.dtypes)))),
            len(data),
            lambda columns: data[names[columns]],
            lambda part: self._add_polars_columns(part, polars),
        )

    def _add_polars_columns(self, data: Any, polars: Any) -> None:
        """A stream serves, but Polars would code each Categorical anew for it, which takes as long as a search."""
        if polars.Null in map(type, data.dtypes):
            # Polars gives a column of nulls a buffer, which Arrow forbids.
            data = data.cast({polars.Null: polars.String})
        if len(data) < _MANY_ROWS:
            return self._add_stream(data)

        @functools.cache
        def labels(categories: Any) -> Any:
            # Columns share their categories, so there may be far more than this one has.
            known = categories.to_series() if hasattr(categories, "to_series") else None
            return known.to_list() if known is not None and 100 * len(known) <= len(data) else None

        def labels_of(column: Any) -> Any:
            return labels(getattr(column.dtype, "categories", None)) if column.dtype == polars.Categorical else None

        for known, run in itertools.groupby(data.get_columns(), labels_of):
            if known is None:
                self._add_stream(polars.DataFrame({column.name: column for column in run}))
                continue
            for column in run:
                self._add_codes(column.name, column.to_physical().cast(polars.Int32).fill_null(-1).to_numpy(), known)

    def _add_stream(self, data: Any) -> None:
        capsule = data.__arrow_c_stream__()
        stream = ffi.cast("void *", _capsule_pointer(capsule, b"arrow_array_stream"))
        call(lib.reducta_builder_add_arrow, self, stream, self._options)
        schema: Any = getattr(data, "schema", None)
        fields = zip(schema.names, schema.types, strict=True) if hasattr(schema, "types") else ()
        for name, kind in schema.items() if isinstance(schema, Mapping) else fields:
            self.types[name] = _arrow_type(str(getattr(kind, "value_type", kind)))

    def add(self, name: str, cells: Any) -> None:
        try:
            if name in self._ignored:
                self._add_codes(name, np.full(len(cells), -1, np.int32), [])
            elif isinstance(cells, Labels):
                self._add_codes(name, cells.codes, list(cells.labels))
            elif type(cells) is not np.ndarray and _is_pandas(cells, "Series", "Index", "Categorical"):
                self._add_series(name, cells)
            else:
                self._add_array(name, as_array(cells))
        except DataError as error:
            raise (error if f"`{name}`" in str(error) else DataError(f"column `{name}`: {error}")) from None

    def _add_series(self, name: str, cells: Any) -> None:
        if _is_pandas(cells.dtype, "CategoricalDtype"):
            codes = getattr(cells, "array", cells).codes
            self._add_codes(name, codes, cells.dtype.categories.tolist(), bool(cells.dtype.ordered))
        elif cells.dtype.kind in "biuf" and hasattr(cells.dtype, "numpy_dtype"):
            self._add_array(name, np.ma.masked_array(cells.to_numpy(cells.dtype.numpy_dtype, na_value=0), cells.isna()))
        elif cells.dtype.kind in "biufc":
            self._add_array(name, cells.to_numpy())
        elif cells.dtype.kind in "mM":
            raise self._unsupported(cells.dtype)
        else:
            try:
                codes, distinct = cells.factorize()
            except (TypeError, NotImplementedError):
                self._add_objects(name, cells.tolist())
            else:
                self._add_distinct(name, codes, distinct.tolist())

    def _add_array(self, name: str, cells: Array) -> None:
        kind = cells.dtype.kind
        if cells.ndim != 1:
            raise DataError(f"it has {cells.ndim} dimensions, and a column has one")
        if (plain := _plain(np.ma.filled(cells, np.nan) if kind == "f" else cells)) is not None:
            self._add_plain([name], plain)
            self.types[name] = _NUMPY_TYPES[kind]
        elif kind == "b":
            self._add_codes(name, np.ma.filled(cells.astype(np.int32), -1), [False, True])
        elif kind in "iu" and self._fits(np.ma.compressed(cells)):
            self._add_integers(name, np.ma.filled(cells.astype(np.int64, copy=False), NO_INTEGER))
        elif kind in "iuOUST":
            self._add_objects(name, cells.tolist())
        else:
            raise self._unsupported(cells.dtype)

    @staticmethod
    def _fits(cells: Array) -> bool:
        if cells.size == 0 or cells.itemsize < 8:
            return True
        return int(cells.max()) < 2**63 if cells.dtype.kind == "u" else int(cells.min()) != NO_INTEGER

    @staticmethod
    def _unsupported(dtype: object) -> DataError:
        return DataError(f"the type {dtype} is not supported; cast it to text or numbers, or `ignore` it")

    def _add_objects(self, name: str, cells: list[Any]) -> None:
        if any(issubclass(kind, _SETS) for kind in set(map(type, cells))):
            return self._add_sets(name, cells)
        known: dict[object, int] = {}
        try:
            codes = np.array([known.setdefault(cell, len(known)) for cell in cells], np.int32)
        except TypeError as error:
            raise DataError(f"a cell is neither text nor a number: {error}") from None
        self._add_distinct(name, codes, list(known))

    def _add_distinct(self, name: str, codes: Array, distinct: list[Any]) -> None:
        """Adds cells that are indices into some Python objects, or -1."""
        if any(isinstance(cell, _SETS) for cell in distinct):
            return self._add_sets(name, objects([*distinct, None])[codes])
        distinct = [None if _is_missing(cell) else cell for cell in distinct]
        known = [cell for cell in distinct if cell is not None]
        kind = _type_of(known)
        if kind is float:
            self._add_array(name, np.array([*distinct, None], np.float64)[codes])
        elif kind is int and all(abs(int(cell)) < 2**63 for cell in known):
            integers = [NO_INTEGER if cell is None else cell for cell in [*distinct, None]]
            self._add_integers(name, np.array(integers, np.int64)[codes])
        else:
            self._add_codes(name, codes, distinct)

    def _add_integers(self, name: str, cells: Array) -> None:
        """Adds whole numbers, among which `NO_INTEGER` is missing."""
        array = ffi.from_buffer("int64_t[]", np.require(cells, np.int64, ["C", "A"]))
        call(lib.reducta_builder_add_int64, self, name, array, len(cells))
        self.types[name] = int

    def _add_codes(self, name: str, codes: Array, labels: list[Any], ordered: bool = False) -> None:
        cells = ffi.from_buffer("int32_t[]", np.require(codes, np.int32, ["C", "A"]))
        # The columns of a wide table mostly have the same few texts.
        if set(map(type, labels)) != {str} or labels != self._last[0]:
            texts = Texts(None if label is None else _label(label) for label in labels)
            self._last = (labels, texts, _type_of([label for label in labels if label is not None]))
        _, texts, self.types[name] = self._last
        call(lib.reducta_builder_add_codes, self, name, cells, len(codes), texts, len(texts), 0, ordered)

    def _add_sets(self, name: str, cells: Iterable[Any]) -> None:
        sets = [[_label(d) for d in (c if isinstance(c, _SETS) else [c]) if not _is_missing(d)] for c in cells]
        ends = ffi.from_buffer("size_t[]", np.cumsum([len(labels) for labels in sets], dtype=np.uintp))
        texts = Texts(label for labels in sets for label in labels)
        call(lib.reducta_builder_add_sets, self, name, ends, len(sets), texts, len(texts))
        self.types[name] = str


def _label(cell: object) -> str:
    try:
        return cell.decode() if isinstance(cell, bytes) else spell(cell)
    except UnicodeDecodeError:
        raise DataError(f"{cell!r} is not UTF-8") from None
