"""Data frames and arrays as the columns of a table."""

import ctypes
import itertools
import numbers
import sys
from collections.abc import Collection, Iterable, Mapping
from typing import Any

import numpy as np

from ._ffi import Pointer, Texts, call, ffi, lib, own
from ._frame import Array, objects
from ._options import Options, spell
from .errors import DataError

_capsule_pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)
#: The whole number that stands for a missing one.
_NO_INTEGER = np.iinfo(np.int64).min
#: In a wider frame of numbers, making a series of each column would take longer than most jobs do.
_MANY_COLUMNS = 100
_SETS = (list, tuple, set, frozenset, np.ndarray)
#: The Python type of the cells of an Arrow or Polars column, by how the name of its type begins.
_ARROW_TYPES: dict[tuple[str, ...], type] = {("int", "uint"): int, ("float", "double"): float, ("bool",): bool}


def _is_pandas(data: object, *kinds: str) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(data, tuple(getattr(pandas, kind) for kind in kinds))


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


def named_columns(data: Any) -> list[tuple[str, Any]]:
    """The columns of anything but an Arrow stream. Those of a plain array are `a1`, `a2`, and so on."""
    if _is_pandas(data, "DataFrame") and data.shape[1] > _MANY_COLUMNS:
        dtype, *others = set(data.dtypes)
        if not others and isinstance(dtype, np.dtype) and dtype.kind in "biuf":
            return list(zip(map(spell, data.columns.tolist()), data.to_numpy().T, strict=True))
    if isinstance(data, Mapping) or _is_pandas(data, "DataFrame"):
        return [(spell(name), cells) for name, cells in data.items()]
    array = np.array(data, object) if isinstance(data, list | tuple) else as_array(data)
    if array.dtype.names:
        return [(name, array[name]) for name in array.dtype.names]
    if array.ndim != 2:
        raise DataError(
            f"a {type(data).__name__} with {array.ndim} dimensions is no table: give a data frame, a dense matrix, "
            "a dict of columns or a path"
        )
    return [(f"a{index + 1}", array[:, index]) for index in range(array.shape[1])]


class Builder:
    """Collects columns, and notes the Python type of each, in which predictions come back."""

    def __init__(self, options: Options, ignored: Collection[str]) -> None:
        self.pointer: Pointer = own("builder", lib.reducta_builder_new())
        self.types: dict[str, type] = {}
        self._options, self._ignored = options, ignored

    def add_table(self, data: Any) -> None:
        if (polars := sys.modules.get("polars")) and isinstance(data, polars.DataFrame):
            self._add_polars(data, polars)
        # pandas would need pyarrow for a stream, and would put its index among the columns.
        elif hasattr(data, "__arrow_c_stream__") and not _is_pandas(data, "DataFrame"):
            self._add_stream(data)
        else:
            for name, cells in named_columns(data):
                self.add(name, cells)

    def _add_polars(self, data: Any, polars: Any) -> None:
        """A stream serves, but Polars would code each Categorical anew for it, which takes as long as a search."""

        def is_coded(column: Any) -> bool:
            categories: Any = column.dtype == polars.Categorical and getattr(column.dtype, "categories", None)
            # Columns share their categories, so there may be far more than this one has.
            return hasattr(categories, "to_series") and 100 * len(categories.to_series()) <= len(column)

        for coded, run in itertools.groupby(data.get_columns(), is_coded):
            if not coded:
                # Polars gives a column of nulls a buffer, which Arrow forbids.
                columns = [column.cast(polars.String) if column.dtype == polars.Null else column for column in run]
                self._add_stream(polars.DataFrame({column.name: column for column in columns}))
                continue
            for column in run:
                codes = column.to_physical().cast(polars.Int32).fill_null(-1).to_numpy()
                self._add_codes(column.name, codes, column.dtype.categories.to_series().to_list())

    def _add_stream(self, data: Any) -> None:
        capsule = data.__arrow_c_stream__()
        stream = ffi.cast("void *", _capsule_pointer(capsule, b"arrow_array_stream"))
        call(lib.reducta_builder_add_arrow, self, stream, self._options)
        schema: Any = getattr(data, "schema", None)
        fields = zip(schema.names, schema.types, strict=True) if hasattr(schema, "types") else ()
        for name, kind in schema.items() if isinstance(schema, Mapping) else fields:
            spelled = str(getattr(kind, "value_type", kind)).lower()
            self.types[name] = next((t for starts, t in _ARROW_TYPES.items() if spelled.startswith(starts)), str)

    def add(self, name: str, cells: Any) -> None:
        try:
            if name in self._ignored:
                self._add_codes(name, np.full(len(cells), -1, np.int32), [])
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
        if kind == "f":
            self._add_numbers(name, np.ma.filled(cells, np.nan), np.float64)
        elif kind == "b":
            self._add_codes(name, np.ma.filled(cells.astype(np.int32), -1), [False, True])
        elif kind in "iu" and not np.ma.is_masked(cells) and self._fits_32_bits(cells):
            self._add_numbers(name, cells, np.int32)
        elif kind in "iu" and self._fits(np.ma.compressed(cells)):
            self._add_numbers(name, np.ma.filled(cells.astype(np.int64, copy=False), _NO_INTEGER), np.int64)
        elif kind in "iuOUST":
            self._add_objects(name, cells.tolist())
        else:
            raise self._unsupported(cells.dtype)

    @staticmethod
    def _fits_32_bits(cells: Array) -> bool:
        return cells.itemsize < 4 or (cells.dtype == np.int32 and cells.size > 0 and int(cells.min()) > -(2**31))

    @staticmethod
    def _fits(cells: Array) -> bool:
        if cells.size == 0 or cells.itemsize < 8:
            return True
        return int(cells.max()) < 2**63 if cells.dtype.kind == "u" else int(cells.min()) != _NO_INTEGER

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
            self._add_numbers(name, np.array([*distinct, None], np.float64)[codes], np.float64)
        elif kind is int and all(abs(int(cell)) < 2**63 for cell in known):
            integers = [_NO_INTEGER if cell is None else cell for cell in [*distinct, None]]
            self._add_numbers(name, np.array(integers, np.int64)[codes], np.int64)
        else:
            self._add_codes(name, codes, distinct)

    def _add_numbers(self, name: str, cells: Array, dtype: Any) -> None:
        function, item = {
            np.int32: (lib.reducta_builder_add_int32, "int32_t[]"),
            np.int64: (lib.reducta_builder_add_int64, "int64_t[]"),
            np.float64: (lib.reducta_builder_add_doubles, "double[]"),
        }[dtype]
        call(function, self, name, ffi.from_buffer(item, np.require(cells, dtype, ["C", "A"])), len(cells))
        self.types[name] = float if dtype is np.float64 else int

    def _add_codes(self, name: str, codes: Array, labels: list[Any], ordered: bool = False) -> None:
        cells = ffi.from_buffer("int32_t[]", np.require(codes, np.int32, ["C", "A"]))
        texts = Texts(None if label is None else _label(label) for label in labels)
        call(lib.reducta_builder_add_codes, self, name, cells, len(codes), texts, len(texts), 0, ordered)
        self.types[name] = _type_of([label for label in labels if label is not None])

    def _add_sets(self, name: str, cells: Iterable[Any]) -> None:
        sets = [[_label(d) for d in (c if isinstance(c, _SETS) else [c]) if not _is_missing(d)] for c in cells]
        ends = ffi.from_buffer("size_t[]", np.cumsum([len(labels) for labels in sets], dtype=np.uintp))
        texts = Texts(label for labels in sets for label in labels)
        call(lib.reducta_builder_add_sets, self, name, ends, len(sets), texts, len(texts))


def _label(cell: object) -> str:
    try:
        return cell.decode() if isinstance(cell, bytes) else spell(cell)
    except UnicodeDecodeError:
        raise DataError(f"{cell!r} is not UTF-8") from None
