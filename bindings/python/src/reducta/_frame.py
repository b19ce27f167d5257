"""Tabular results, as plain data that converts to any data frame."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from ._cells import Array, Cells, Labels, Lists, Numbers, Objects, view
from ._ffi import Pointer, call, decode, decode_all, ffi, lib, make, make_text, whole
from .errors import ArgumentError

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow


def _cells(frame: Pointer, index: int, column: Pointer, owner: Pointer) -> Cells:
    kind, rows = column.kind, column.rows
    if kind == lib.REDUCTA_COLUMN_INTEGERS:
        return Numbers(view(column.integers, rows, np.int64, owner))
    if kind == lib.REDUCTA_COLUMN_REALS:
        return Numbers(view(column.reals, rows, np.float64, owner))
    if kind == lib.REDUCTA_COLUMN_FLAGS:
        return Numbers(view(column.flags, rows, np.bool_, owner))
    if kind == lib.REDUCTA_COLUMN_FRAMES:
        return Objects([_convert(column.frames[row], owner) for row in range(rows)])
    if (
        kind == lib.REDUCTA_COLUMN_COUNTS
        and (reals := view(column.reals, rows, np.float64, owner)).max(initial=0) < 2**53
    ):
        return Numbers(reals.astype(np.int64))
    labels = decode_all(column.labels, column.label_count)
    if kind == lib.REDUCTA_COLUMN_COUNTS:
        counts = [whole(digits) for digits in labels]
        return Numbers(np.array(counts, np.int64)) if all(count < 2**63 for count in counts) else Objects(counts)
    if kind == lib.REDUCTA_COLUMN_LABELS:
        # With a sign, REDUCTA_NO_LABEL is -1.
        return Labels(labels, view(column.codes, rows, np.int32, owner))
    ends = view(column.ends, rows, np.intp, owner)
    codes = view(column.codes, int(ends[-1]) if rows else 0, np.uint32, owner)
    if rows == 1:
        return Lists(labels, [codes[None]])
    repeats = ffi.new("size_t **")
    call(lib.reducta_frame_repeats, frame, index, repeats)
    return Lists.of(labels, codes, ends, view(repeats[0], rows, np.intp, owner))


def _columns(frame: Pointer, owner: Pointer) -> dict[str, Cells]:
    column, columns = ffi.new("reducta_column *"), {}
    for index in range(lib.reducta_frame_columns(frame)):
        call(lib.reducta_frame_column, frame, index, column)
        columns[decode(column.name)] = _cells(frame, index, column, owner)
    return columns


def _plain(cells: Array) -> list[Any]:
    """Python's own values, with `None` for a missing one."""
    values: list[Any] = cells.tolist()
    return [None if value != value else value for value in values] if cells.dtype.kind == "f" else values


def _convert(frame: Pointer, owner: Pointer) -> Any:
    columns, source = _columns(frame, owner), Source(frame, owner)
    if lib.reducta_frame_is_record(frame):
        return Record({name: _plain(cells.numpy())[0] for name, cells in columns.items()}, source)
    return Frame(columns, lib.reducta_frame_rows(frame), source)


def make_frame(function: Any, *arguments: Any) -> "Frame":
    """Calls a function that makes a table."""
    handle = make("frame", function, *arguments)
    frame: Frame = _convert(handle, handle)
    return frame


def make_record(function: Any, *arguments: Any) -> "Record":
    """Calls a function that makes a record."""
    handle = make("frame", function, *arguments)
    record: Record = _convert(handle, handle)
    return record


class Source:
    """The handle that some plain data was read from, and that can still write it out. Pickling leaves it behind."""

    def __init__(self, pointer: Pointer = None, owner: Pointer = None) -> None:
        self.pointer, self._owner = pointer, owner

    def __reduce__(self) -> tuple[Any, ...]:
        return Source, ()

    def render(self, function: Any, format: str) -> str:
        if self.pointer is None:
            raise ArgumentError("only the result of a call can be rendered, and not a copy of it")
        return make_text(function, self.pointer, format)


class Tabular:
    """A result that converts to a data frame."""

    def frame(self) -> "Frame":
        """The result as named columns."""
        raise NotImplementedError

    def to_dict(self) -> dict[str, list[Any]]:
        """A list for each column, with `None` for a missing cell."""
        frame = self.frame()
        return {name: _plain(cells.numpy()) for name, cells in frame._columns.items()}

    def to_pandas(self) -> "pandas.DataFrame":
        import pandas

        columns = {name: cells.pandas(pandas) for name, cells in self.frame()._columns.items()}
        return pandas.DataFrame(columns, copy=False)

    def to_polars(self) -> "polars.DataFrame":
        import polars

        return polars.DataFrame({name: cells.polars(polars) for name, cells in self.frame()._columns.items()})

    def to_arrow(self) -> "pyarrow.Table":
        import pyarrow

        return pyarrow.table({name: cells.arrow(pyarrow) for name, cells in self.frame()._columns.items()})


class Frame(Tabular):
    """Named columns of one length. `frame[name]` is a NumPy array, and iterating gives a dict for each row."""

    def __init__(self, columns: dict[str, Cells], rows: int, source: Source | None = None) -> None:
        self._columns, self._rows, self._source = columns, rows, source or Source()
        self._arrays: dict[str, Array] = {}

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(self._columns)

    def frame(self) -> "Frame":
        return self

    def render(self, format: str = "text") -> str:
        """The frame as `text`, `json` or `csv`."""
        return self._source.render(lib.reducta_frame_render, format)

    def __len__(self) -> int:
        return self._rows

    def __getitem__(self, name: str) -> Array:
        if name not in self._arrays:
            self._arrays[name] = self._columns[name].numpy()
        return self._arrays[name]

    def _labels(self, name: str) -> Labels:
        """A column of text, before it is spelled out for each row."""
        cells = self._columns[name]
        assert isinstance(cells, Labels)
        return cells

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (dict(zip(self._columns, row, strict=True)) for row in zip(*self.to_dict().values(), strict=True))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Frame) and self.to_dict() == other.to_dict()

    def __str__(self) -> str:
        return repr(self) if self._source.pointer is None else self.render().rstrip()

    def __repr__(self) -> str:
        return f"<Frame of {self._rows} rows: {', '.join(self._columns)}>"


class Record(Mapping[str, Any]):
    """Named figures. A field is also an attribute, and `lambda` is `lambda_`. A missing one is `None`."""

    def __init__(self, fields: dict[str, Any], source: Source) -> None:
        self._fields, self._source = fields, source

    def render(self, format: str = "text") -> str:
        """The record as `text` or `json`."""
        return self._source.render(lib.reducta_frame_render, format)

    def __getitem__(self, name: str) -> Any:
        return self._fields[name]

    def __getattr__(self, name: str) -> Any:
        try:
            return vars(self)["_fields"][name.removesuffix("_")]
        except KeyError:
            raise AttributeError(f"the record has no field {name!r}") from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._fields]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def __str__(self) -> str:
        return repr(self) if self._source.pointer is None else self.render().rstrip()

    def __repr__(self) -> str:
        return f"Record({self._fields!r})"


class Result:
    """What a search found."""

    #: Its figures, and the method, limits and cuts that it was made with.
    info: Record

    @property
    def complete(self) -> bool:
        """False if a limit stopped the search, so that this is only the best so far."""
        return bool(self.info.get("complete", True))

    @property
    def stop(self) -> str | None:
        """The limit that stopped the search: `time`, `count`, `memory` or `cancelled`."""
        return self.info.get("stop")
