"""The kinds of data that make a table."""

import sys
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from ._cells import Array
from ._columns import NUMPY_TYPES, Builder, arrow_type, as_array, is_pandas, plain
from ._options import spell
from ._pandas import add_pandas, names_of
from ._polars import Polars
from .errors import DataError


class Matrix(NamedTuple):
    """An array of two dimensions, with names for its columns."""

    cells: Array
    names: list[str]


def _is(data: object, library: str, kind: str) -> bool:
    return (module := sys.modules.get(library)) is not None and isinstance(data, getattr(module, kind))


def add_table(builder: Builder, data: Any) -> None:
    if _is(data, "polars", "DataFrame"):
        Polars(builder, data, sys.modules["polars"]).add()
    elif is_pandas(data, "DataFrame"):
        add_pandas(builder, data, sys.modules["pandas"])
    elif hasattr(data, "__arrow_c_stream__"):
        _add_stream(builder, data)
    elif isinstance(data, Mapping):
        builder.add_each(data.items())
    elif isinstance(data, Matrix):
        _add_matrix(builder, *data)
    else:
        array = np.array(data, object) if isinstance(data, list | tuple) else as_array(data)
        if array.dtype.names:
            return builder.add_each((name, array[name]) for name in array.dtype.names)
        if array.ndim != 2:
            raise DataError(
                f"a {type(data).__name__} with {array.ndim} dimensions is no table: give a data frame, a dense "
                "matrix, a dict of columns or a path"
            )
        _add_matrix(builder, array, [f"a{number}" for number in range(1, array.shape[1] + 1)])


def _add_stream(builder: Builder, data: Any) -> None:
    schema: Any = getattr(data, "schema", None)
    if not isinstance(schema, Mapping):
        schema = dict(zip(schema.names, schema.types, strict=True)) if hasattr(schema, "types") else {}
    types = [arrow_type(str(getattr(kind, "value_type", kind))) for kind in schema.values()]
    builder.add_stream(data, list(schema), types)


def _add_matrix(builder: Builder, cells: Array, names: list[str]) -> None:
    if (numbers := plain(cells)) is None:
        builder.add_each(zip(names, cells.T, strict=True))
    else:
        builder.add_plain(names, [NUMPY_TYPES[cells.dtype.kind]] * len(names), numbers)


def narrowed(data: Any, wanted: frozenset[str]) -> Any:
    """The `wanted` columns of a data frame or a dict. If one is absent it is all of them, among which the library finds
    another spelling of the name, or suggests one."""

    def places(names: list[str]) -> list[int]:
        found = [place for place, name in enumerate(names) if name in wanted]
        return found if len({names[place] for place in found}) == len(wanted) else []

    if is_pandas(data, "DataFrame"):
        return data.iloc[:, found] if (found := places(names_of(data))) else data
    if _is(data, "polars", "DataFrame"):
        return data[:, found] if (found := places(data.columns)) else data
    if _is(data, "pyarrow", "Table"):
        return data.select(found) if (found := places(data.column_names)) else data
    if isinstance(data, Mapping) and not hasattr(data, "__arrow_c_stream__"):
        keys = list(data)
        return {keys[place]: data[keys[place]] for place in places(list(map(spell, keys)))} or data
    return data
