"""Decision tables, and what every function does with its data and its keyword arguments."""

import functools
import os
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ._columns import Builder
from ._data import add_table, narrowed
from ._ffi import Pointer, Texts, call, decode_all, ffi, lib, make, make_text
from ._frame import Frame, Record, make_frame, make_record
from ._options import Options, items
from .errors import ArgumentError, DataError, OptionError

#: A pandas or Polars data frame, anything else with `__arrow_c_stream__`, a matrix, a dict of columns, the path of a
#: file, or a `Table`.
Data: TypeAlias = Any
Path: TypeAlias = str | os.PathLike[str]


class Table:
    """A decision table in the library's own form. Every function makes one of its data; make it yourself to use it in
    several calls. It is a copy, and immutable.

    The decisions are `y`, or the column that the option `decision` names, or else the last column.
    """

    pointer: Pointer
    #: The columns that are known to have a Python type, and those types.
    _typed: tuple[Sequence[str], Sequence[type]] = ((), ())
    #: What makes the table again in another process.
    _recipe: tuple[Callable[..., "Table"], tuple[Any, ...]] | None = None

    def __init__(self, data: Data, y: ArrayLike | None = None, **options: Any) -> None:
        table, _ = prepare(data, y, options, whole=True)
        vars(self).update(vars(table))

    @classmethod
    def _of(cls, pointer: Pointer) -> "Table":
        table = cls.__new__(cls)
        table.pointer = pointer
        return table

    @functools.cached_property
    def _types(self) -> Mapping[str, type]:
        return dict(zip(*self._typed, strict=True))

    @property
    def attributes(self) -> tuple[str, ...]:
        """The names of the condition attributes."""
        return tuple(decode_all(lib.reducta_table_names(self.pointer), lib.reducta_table_attributes(self.pointer)))

    def cuts(self) -> Frame:
        """Where numbers were cut into intervals, as a table of `attribute` and `cut`. The option `cuts` takes it."""
        return make_frame(lib.reducta_table_cuts, self)

    def cuts_option(self) -> str:
        """The cuts as the command line's `--cuts` takes them."""
        return make_text(lib.reducta_table_cuts_option, self)

    def write(self, path: Path, **options: Any) -> None:
        """Writes the table as CSV, TSV or ARFF."""
        call(lib.reducta_table_write, self, os.fspath(path), Options(options))

    def __len__(self) -> int:
        return int(lib.reducta_table_rows(self.pointer))

    def __repr__(self) -> str:
        return f"<Table of {len(self)} rows and {lib.reducta_table_attributes(self.pointer)} attributes>"

    def __reduce__(self) -> tuple[Any, ...]:
        if self._recipe is None:
            raise TypeError("a Table cannot be sent to another process: send the data that it was made of")
        return self._recipe


def prepare(data: Data, y: ArrayLike | None, values: Mapping[str, Any], whole: bool = False) -> tuple[Table, Options]:
    """The table of a call and the rest of its options. With `whole`, all the options are the table's."""
    if isinstance(data, Table | str | os.PathLike) and y is not None:
        raise ArgumentError("`y` goes with a data frame or an array; a table or a file has its own decision")
    if isinstance(data, Table):
        if whole:
            raise ArgumentError("the data is a Table already")
        return data, Options(values)
    if y is not None and values.get("decision") is not None:
        raise OptionError("`y` holds the decisions, so leave `decision` out")
    options = Options(values)
    if isinstance(data, str | os.PathLike):
        own = options if whole else options.extract("read,table")
        return Table._of(make("table", lib.reducta_table_read, os.fspath(data), own)), options
    own = options if whole else options.extract("table")
    builder = Builder(own, set(items(values["ignore"])) if values.get("ignore") is not None else ())
    add_table(builder, data)
    if y is not None:
        # It comes last, which makes it the decision.
        builder.add(_decision_name(y, builder.names), y)
    table = Table._of(make("table", lib.reducta_builder_finish, builder, own))
    table._typed = (builder.names, builder.types)
    return table, options


def _decision_name(y: object, taken: Container[str]) -> str:
    """The name that `y` has as text, which no other column may have; or else one that is free."""
    name = getattr(y, "name", None)
    if isinstance(name, str) and name:
        return name
    name = "decision"
    while name in taken:
        name += "_"
    return name


def rows_to_classify(
    data: Data, values: Mapping[str, Any], used: frozenset[str] = frozenset()
) -> tuple[Table, Options]:
    """Rows without decisions. If the `used` columns are given, the others need not be read."""
    if used and values.get("ignore") is None:
        data = narrowed(data, used)
    return prepare(data, None, values if isinstance(data, Table) else {**values, "unlabelled": True})


def describe(data: Data, y: ArrayLike | None = None, **options: Any) -> Record:
    """How the library sees the data: its `rows`, `attributes`, `conflicts`, `gamma`, `columns`, `classes` and `cuts`."""
    return make_record(lib.reducta_describe, *prepare(data, y, options))


def problem(name: str, **options: Any) -> Table:
    """The table of a problem such as `"sorting:5"`, `"circuit:adder.bench"` or `"salesman:4"`."""
    return _problem(name, options)


def _problem(name: str, options: dict[str, Any]) -> Table:
    table = Table._of(make("table", lib.reducta_problem_table, name, Options(options)))
    table._recipe = (_problem, (name, options))
    return table


def discernibility_matrix(cells: ArrayLike, names: Iterable[str] | None = None) -> Table:
    """The table whose clauses are the rows of a matrix of 0 and 1. Its reducts are the minimal hitting sets."""
    matrix = np.asarray(cells)
    if matrix.ndim != 2 or not ((matrix == 0) | (matrix == 1)).all():
        raise DataError("a discernibility matrix has two dimensions, and each cell is 0 or 1")
    names = getattr(cells, "columns", None) if names is None else names
    labels = None if names is None else items(names)
    if labels is not None and len(labels) != matrix.shape[1]:
        raise ArgumentError(f"the matrix has {matrix.shape[1]} columns, but there are {len(labels)} names")
    matrix = np.array(matrix, np.uint8, order="C")
    arguments = (ffi.from_buffer("uint8_t[]", matrix), *matrix.shape, None if labels is None else Texts(labels))
    table = Table._of(make("table", lib.reducta_table_from_discernibility_matrix, *arguments))
    table._recipe = (discernibility_matrix, (matrix, labels))
    return table
