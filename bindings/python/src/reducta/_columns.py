"""Arrays and series as the columns of a table."""

import ctypes
import functools
import numbers
import sys
from collections.abc import Collection, Iterable
from typing import Any

import numpy as np

from ._cells import NO_INTEGER, Array, Labels, objects
from ._ffi import Pointer, Texts, call, ffi, lib, own
from ._options import Options, spell
from .errors import DataError

_capsule_pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)
_SETS = (list, tuple, set, frozenset, np.ndarray)
#: The Python type of the cells of an Arrow or Polars column, by how the name of its type begins.
_ARROW_TYPES: dict[tuple[str, ...], type] = {("int", "uint"): int, ("float", "double"): float, ("bool",): bool}
#: The same for a NumPy array, by its kind.
NUMPY_TYPES: dict[str, type] = {"i": int, "u": int, "f": float, "b": bool}
#: The library's name for each type of matrix that it reads.
MATRIX_KINDS = {
    np.dtype(name): name
    for name in ("bool", "int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "float32", "float64")
}


def is_pandas(data: object, *kinds: str) -> bool:
    return sys.modules.get("pandas") is not None and isinstance(data, _pandas_types(kinds))


@functools.cache
def _pandas_types(kinds: tuple[str, ...]) -> tuple[type, ...]:
    return tuple(getattr(sys.modules["pandas"], kind) for kind in kinds)


@functools.lru_cache(256)
def arrow_type(spelled: str) -> type:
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


def plain(cells: Array) -> Array | None:
    """Numbers or truth values in a type that the library reads, if one holds them all."""
    if isinstance(cells, np.ma.MaskedArray):
        return None if np.ma.is_masked(cells) else plain(cells.data)
    if cells.dtype in MATRIX_KINDS:
        return cells
    if cells.dtype.kind == "f":
        return cells.astype(np.float64)
    return cells.astype(np.int64) if cells.dtype.kind in "iu" and int(cells.max(initial=0)) < 2**63 else None


def spell_labels(labels: list[Any]) -> tuple[list[str | None], type]:
    """Labels as text, and the type that they have in common."""
    if set(map(type, labels)) == {str}:
        return labels, str
    texts = [None if label is None else _label(label) for label in labels]
    return texts, _type_of([label for label in labels if label is not None])


class Builder:
    """Collects columns, and notes the Python type of each, in which predictions come back."""

    def __init__(self, options: Options, ignored: Collection[str]) -> None:
        self.pointer: Pointer = own("builder", lib.reducta_builder_new())
        self.names: list[str] = []
        self.types: list[type] = []
        self._options, self._ignored = options, ignored
        #: The labels of the last coded column, and their form for C.
        self._last: tuple[list[str | None], Texts] = ([], Texts(()))

    def _note(self, names: Iterable[str], types: Iterable[type]) -> None:
        self.names += names
        self.types += types

    def add_each(self, columns: Iterable[tuple[Any, Any]]) -> None:
        for name, cells in columns:
            self.add(spell(name), cells)

    def add_plain(self, names: list[str], types: Iterable[type], cells: Array) -> None:
        """Adds a column or a matrix that `plain` has given."""
        by_rows = cells.ndim == 2 and abs(cells.strides[1]) < abs(cells.strides[0])
        flat = np.require(cells if by_rows else cells.T, None, ["C", "A"])
        matrix = (MATRIX_KINDS[cells.dtype], ffi.from_buffer(flat), len(cells), len(names), by_rows)
        call(lib.reducta_builder_add_matrix, self, Texts(names), *matrix, self._options)
        self._note(names, types)

    def add_code_matrix(
        self, names: list[str], types: Iterable[type], codes: Array, labels: list[str | None], ordered: bool = False
    ) -> None:
        """Adds indices into `labels`, or -1, which lie column after column."""
        matrix = (_codes(codes), len(codes) // len(names), len(names), Texts(labels), len(labels), ordered)
        call(lib.reducta_builder_add_code_matrix, self, Texts(names), *matrix, self._options)
        self._note(names, types)

    def add_stream(self, data: Any, names: Iterable[str], types: Iterable[type]) -> None:
        capsule = data.__arrow_c_stream__()
        stream = ffi.cast("void *", _capsule_pointer(capsule, b"arrow_array_stream"))
        call(lib.reducta_builder_add_arrow, self, stream, self._options)
        self._note(names, types)

    def add(self, name: str, cells: Any) -> None:
        try:
            if name in self._ignored:
                self.add_codes(name, np.full(len(cells), -1, np.int32), [])
            elif isinstance(cells, Labels):
                self.add_codes(name, cells.codes, list(cells.labels))
            elif type(cells) is not np.ndarray and is_pandas(cells, "Series", "Index", "Categorical"):
                self._add_series(name, cells)
            else:
                self._add_array(name, as_array(cells))
        except DataError as error:
            raise (error if f"`{name}`" in str(error) else DataError(f"column `{name}`: {error}")) from None

    def _add_series(self, name: str, cells: Any) -> None:
        if is_pandas(cells.dtype, "CategoricalDtype"):
            codes = getattr(cells, "array", cells).codes
            self.add_codes(name, codes, cells.dtype.categories.tolist(), bool(cells.dtype.ordered))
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
        if (numeric := plain(np.ma.filled(cells, np.nan) if kind == "f" else cells)) is not None:
            self.add_plain([name], [NUMPY_TYPES[kind]], numeric)
        elif kind == "b":
            self.add_codes(name, np.ma.filled(cells.astype(np.int32), -1), [False, True])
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
            self.add_codes(name, codes, distinct)

    def _add_integers(self, name: str, cells: Array) -> None:
        """Adds whole numbers, among which `NO_INTEGER` is missing."""
        array = ffi.from_buffer("int64_t[]", np.require(cells, np.int64, ["C", "A"]))
        call(lib.reducta_builder_add_int64, self, name, array, len(cells))
        self._note([name], [int])

    def add_codes(self, name: str, codes: Array, labels: list[Any], ordered: bool = False) -> None:
        texts, kind = spell_labels(labels)
        # Neighbouring columns often have the same texts.
        if texts != self._last[0]:
            self._last = (texts, Texts(texts))
        call(
            lib.reducta_builder_add_codes, self, name, _codes(codes), len(codes), self._last[1], len(texts), 0, ordered
        )
        self._note([name], [kind])

    def _add_sets(self, name: str, cells: Iterable[Any]) -> None:
        sets = [[_label(d) for d in (c if isinstance(c, _SETS) else [c]) if not _is_missing(d)] for c in cells]
        ends = ffi.from_buffer("size_t[]", np.cumsum([len(labels) for labels in sets], dtype=np.uintp))
        texts = Texts(label for labels in sets for label in labels)
        call(lib.reducta_builder_add_sets, self, name, ends, len(sets), texts, len(texts))
        self._note([name], [str])


def _codes(codes: Array) -> Pointer:
    return ffi.from_buffer("int32_t[]", np.require(codes, np.int32, ["C", "A"]))


def _label(cell: object) -> str:
    try:
        return cell.decode() if isinstance(cell, bytes) else spell(cell)
    except UnicodeDecodeError:
        raise DataError(f"{cell!r} is not UTF-8") from None
