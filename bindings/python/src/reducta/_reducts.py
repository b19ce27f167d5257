"""Cores, reducts and clauses, static and dynamic."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _shards
from ._cells import Array, Labels, Lists, Numbers, objects, view
from ._ffi import Pointer, Texts, call, callback, decode_all, ffi, lib, make, position
from ._frame import Frame, Record, Result, Source, Tabular, make_record
from ._options import Options, goes_on, items
from ._table import Data, prepare
from .errors import ArgumentError

Reduct = tuple[str, ...]
#: The reducts that are named at a time, and that a `repr` shows.
_BATCH, _SHOWN = 4096, 10


class Core(tuple[str, ...], Result, Tabular):
    """The names of the attributes that every reduct has."""

    def frame(self) -> Frame:
        return Frame({"attribute": Labels(tuple(self), np.arange(len(self)))}, len(self))


class Reducts(Result, Tabular):
    """Reducts, or clauses: each is a tuple of names, and they come in order of length.

    `len()` is the number that were found. If they were only counted or streamed, none can be read.
    """

    def __init__(self, handle: Pointer) -> None:
        self.info = make_record(lib.reducta_reducts_info, handle)
        #: The names of all attributes of the table.
        self.attributes = tuple(decode_all(lib.reducta_reducts_names(handle), lib.reducta_reducts_attributes(handle)))
        self._source, self._names = Source(handle), objects(self.attributes)
        self._listed = lib.reducta_reducts_listed(handle) == lib.reducta_reducts_count(handle)
        # The reducts of each length, as a matrix in the handle's memory.
        self._blocks: list[Array] = []
        start, rows = ffi.new("uint32_t **"), ffi.new("size_t *")
        for length in self.info["lengths"]["length"].tolist():
            call(lib.reducta_reducts_of_length, handle, length, start, rows)
            self._blocks.append(view(start[0], rows[0] * length, np.uint32, handle).reshape(rows[0], length))

    @property
    def count(self) -> int:
        """The number that were found, which may be too large for `len()`."""
        return int(self.info["count"])

    def to_numpy(self) -> NDArray[np.bool_]:
        """A row for each reduct, which is True in the columns of its `attributes`."""
        blocks = self._read()
        holds, start = np.zeros((len(self), len(self.attributes)), np.bool_), 0
        for block in blocks:
            np.put_along_axis(holds[start : start + len(block)], block, True, axis=1)
            start += len(block)
        return holds

    def frame(self) -> Frame:
        """A table of each reduct's `length` and `attributes`."""
        blocks = self._read()
        lengths = np.array([block.shape[1] for block in blocks], np.int64).repeat([len(block) for block in blocks])
        return Frame({"length": Numbers(lengths), "attributes": Lists(self.attributes, blocks)}, len(self))

    def render(self, format: str = "text") -> str:
        """All of them as `text`, `json` or `csv`."""
        return self._source.render(lib.reducta_reducts_render, format)

    def _read(self) -> list[Array]:
        if not self._listed:
            raise ArgumentError("these reducts were only counted; `info` has their `lengths` and `frequency`")
        return self._blocks

    def __len__(self) -> int:
        return self.count

    def __bool__(self) -> bool:
        return self.count > 0

    def __iter__(self) -> Iterator[Reduct]:
        batches = [block[start : start + _BATCH] for block in self._read() for start in range(0, len(block), _BATCH)]
        return (names for batch in batches for names in self._named(batch))

    def _named(self, rows: Array) -> Iterator[Reduct]:
        return map(tuple, self._names[rows].tolist())

    @overload
    def __getitem__(self, index: int) -> Reduct: ...
    @overload
    def __getitem__(self, index: slice) -> list[Reduct]: ...
    def __getitem__(self, index: int | slice) -> Reduct | list[Reduct]:
        blocks = iter(self._read())
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        index = position(index, len(self))
        while index >= len(block := next(blocks)):
            index -= len(block)
        return tuple(self._names[block[index]])

    def __repr__(self) -> str:
        shown = [*map(repr, itertools.islice(self, _SHOWN))] if self._listed else []
        noun = ("clause" if self.info["method"] == "clauses" else "reduct") + "s" * (self.count != 1)
        head = f"<{self.count} {noun}" + ("" if self.complete else f", PARTIAL ({self.stop})")
        return head + "".join(f"\n  {line}" for line in shown + ["..."] * (0 < len(shown) < self.count)) + ">"


def core(data: Data, y: ArrayLike | None = None, **options: Any) -> Core:
    """The attributes that every reduct has."""
    info = make_record(lib.reducta_find_core, *prepare(data, y, options))
    names = Core(info["core"])
    names.info = info
    return names


def check(data: Data, y: ArrayLike | None = None, *, attributes: Iterable[str], **options: Any) -> Record:
    """Whether some attributes are a `test` and a `reduct`, and which of them are `superfluous`."""
    (table, rest), names = prepare(data, y, options), Texts(items(attributes))
    return make_record(lib.reducta_check_attributes, table, names, len(names), rest)


def reducts(
    data: Data,
    y: ArrayLike | None = None,
    *,
    executor: Executor | None = None,
    shards: int | None = None,
    **options: Any,
) -> Reducts:
    """Minimal sets of attributes that tell the decisions apart as well as all do: one greedy reduct, or with `method`
    `"all"`, one `"shortest"` or `"all-shortest"`.

    With an `executor`, a search for all or all shortest reducts is split into `shards`, by default 64, which run on it.
    """
    if executor is None and shards is None:
        return Reducts(make("reducts", lib.reducta_find_reducts, *prepare(data, y, options)))
    return merge_reducts(_shards.run(_shards.Job("reducta_shard_reducts", data, y, options), executor, shards))


def _visit(indices: Pointer, length: int, context: Pointer) -> bool:
    visit, names = ffi.from_handle(context)
    return goes_on(visit(tuple(names[indices[place]] for place in range(length))))


_VISIT = callback("reducta_reduct_callback", _visit)


def each_reduct(
    data: Data, y: ArrayLike | None = None, *, visit: Callable[[Reduct], object], **options: Any
) -> Reducts:
    """Hands each reduct to `visit`, in any order, until that returns False, and keeps only their counts."""
    table, rest = prepare(data, y, options)
    context = ffi.new_handle((visit, table.attributes))
    return Reducts(make("reducts", lib.reducta_stream_reducts, table, rest, _VISIT, context))


def clauses(data: Data, y: ArrayLike | None = None, **options: Any) -> Reducts:
    """The rows of the simplified discernibility matrix."""
    return Reducts(make("reducts", lib.reducta_find_clauses, *prepare(data, y, options)))


def dynamic_reducts(
    data: Data,
    y: ArrayLike | None = None,
    *,
    executor: Executor | None = None,
    shards: int | None = None,
    **options: Any,
) -> Record:
    """The `core` and `reducts` that stay when the rows are sampled, their generalized forms, and their `stabilities`.

    With an `executor`, the subtables are split into `shards`, by default 64, which run on it.
    """
    if executor is None and shards is None:
        return make_record(lib.reducta_find_dynamic, *prepare(data, y, options))
    return merge_dynamic(_shards.run(_shards.Job("reducta_shard_dynamic", data, y, options), executor, shards))


def reducts_shard(data: Data, y: ArrayLike | None = None, *, shard: str, **options: Any) -> bytes:
    """One part of `reducts`, such as `"3/8"` for the third of eight."""
    return _shards.Job("reducta_shard_reducts", data, y, options)(shard)


def dynamic_shard(data: Data, y: ArrayLike | None = None, *, shard: str, **options: Any) -> bytes:
    """One part of `dynamic_reducts`, such as `"3/8"` for the third of eight."""
    return _shards.Job("reducta_shard_dynamic", data, y, options)(shard)


def merge_reducts(shards: Iterable[bytes], **options: Any) -> Reducts:
    """The result of all shards, in any order. One that is missing, repeated or of another search is an error."""
    return Reducts(make("reducts", lib.reducta_merge_reducts, *_shards.texts(shards), Options(options)))


def merge_dynamic(shards: Iterable[bytes], **options: Any) -> Record:
    """The result of all shards, in any order. One that is missing, repeated or of another family is an error."""
    return make_record(lib.reducta_merge_dynamic, *_shards.texts(shards), Options(options))
