"""What rules, trees and models share: they classify rows, and are saved and pickled as the library's bytes."""

import contextlib
import functools
import itertools
import os
import pathlib
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Self

import numpy as np

from ._cells import Array, Labels
from ._ffi import Pointer, lib, make, make_bytes, make_text
from ._frame import Frame, Result, make_frame, make_record
from ._table import Data, Path, rows_to_classify
from .errors import FileError


def typed(cells: Labels, kind: type) -> Array:
    """Labels in the type that their column had, unless some answer is no single decision."""
    if kind is str or cells.codes.min(initial=0) < 0:
        return cells.numpy()
    parse: Any = {"true": True, "false": False}.__getitem__ if kind is bool else kind
    values: Array = np.zeros(len(cells.labels), kind)
    used, codes = np.zeros(len(values), np.bool_), cells.codes.astype(np.intp)
    used[codes] = True
    try:
        values[used] = [parse(label) for label in itertools.compress(cells.labels, used)]
    except (KeyError, ValueError, OverflowError):
        return cells.numpy()
    return values.take(codes)


@contextlib.contextmanager
def _naming(path: Path) -> Iterator[None]:
    """Makes a failure of the system one of the library's errors, which names the caller's file."""
    try:
        yield
    except OSError as error:
        raise FileError(f"{os.fspath(path)}: {error.strerror or error}") from error


class Classifier(Result):
    """A result that classifies rows. Their columns match by name, and their values by label."""

    #: The handle is a `reducta_KIND`.
    _KIND: ClassVar[str]

    def __init__(self, handle: Pointer, types: Mapping[str, type]) -> None:
        self.pointer: Pointer = handle
        self.info = make_record(self._function("info"), handle)
        name = self.info["decision"]
        self._types = {name: types.get(name, str)}

    @classmethod
    def _function(cls, name: str) -> Any:
        return getattr(lib, f"reducta_{cls._KIND}_{name}")

    @functools.cached_property
    def _used(self) -> frozenset[str]:
        return frozenset(make_frame(self._function("used_attributes"), self)["attribute"])

    def classify(self, data: Data, **options: Any) -> Frame:
        """A table with each row's `prediction`, as a label, and what it rests on."""
        return make_frame(self._function("predict"), self, *rows_to_classify(data, options, self._used))

    def predict(self, data: Data, **options: Any) -> Array:
        """The decision of each row: numbers or truth values if it learnt from those, and otherwise labels."""
        return typed(self.classify(data, **options)._labels("prediction"), *self._types.values())

    def render(self, format: str = "text") -> str:
        """It as `text`, `json` or `csv`; a tree also as `svg` or `dot`."""
        return make_text(self._function("render"), self, format)

    def to_bytes(self) -> bytes:
        """The saved form, which every language loads."""
        return make_bytes(self._function("save"), self)

    @classmethod
    def from_bytes(cls, saved: bytes) -> Self:
        """What `to_bytes` gave. It predicts labels, since the saved form knows nothing of Python's types."""
        return cls(make(cls._KIND, cls._function("load"), bytes(saved), len(saved)), {})

    def save(self, path: Path) -> None:
        """Writes the saved form. An existing file is replaced only once the new one is whole."""
        target = pathlib.Path(path).resolve()
        with _naming(path), tempfile.TemporaryDirectory(dir=target.parent) as folder:
            new = pathlib.Path(folder, target.name)
            new.write_bytes(self.to_bytes())
            if target.exists():
                shutil.copymode(target, new)
            os.replace(new, target)

    @classmethod
    def load(cls, path: Path) -> Self:
        with _naming(path):
            saved = pathlib.Path(path).read_bytes()
        return cls.from_bytes(saved)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_bytes, (self.to_bytes(),), {"_types": self._types}

    def __str__(self) -> str:
        return self.render().rstrip()

    def _repr(self, summary: str) -> str:
        return f"<{summary}>" if self.complete else f"<{summary}, PARTIAL ({self.stop})>"
