"""The few calls of the C API that the benchmarks need, and a table as they all see it."""

import ctypes
import json
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt

Cells = npt.NDArray[np.int64]
Handle = ctypes.c_void_p

BUILD = Path(os.environ.get("REDUCTA_BUILD", Path(__file__).parents[2] / "target" / "release"))
C = ctypes.CDLL(str(BUILD / f"libreducta.{'dylib' if sys.platform == 'darwin' else 'so'}"))
C.reducta_options_new.restype = Handle
C.reducta_error_message.restype = ctypes.c_char_p
C.reducta_reducts_count.restype = C.reducta_table_rows.restype = ctypes.c_size_t


def call(function: str, *arguments: object) -> Handle:
    """What `reducta_FUNCTION` makes."""
    made, error = Handle(), Handle()
    if C[f"reducta_{function}"](*arguments, ctypes.byref(made), ctypes.byref(error)) != 0:
        sys.exit(f"reducta_{function}: {C.reducta_error_message(error).decode()}")
    return made


def make(function: str, *arguments: object, **settings: object) -> Handle:
    """The same for a function that takes options. It gets one thread unless they say otherwise."""
    options = Handle(C.reducta_options_new())
    for name, value in {"threads": 1, **settings}.items():
        if C.reducta_options_set_text(options, name.encode(), str(value).encode(), None) != 0:
            sys.exit(f"`{name}` cannot be {value}")
    made = call(function, *arguments, options)
    C.reducta_options_free(options)
    return made


def render(kind: str, handle: Handle, form: str) -> bytes:
    text = call(f"{kind}_render", handle, form.encode())
    copy = ctypes.string_at(text)
    C.reducta_text_free(text)
    return copy


def parsed(kind: str, handle: Handle) -> Any:
    return json.loads(render(kind, handle, "json"))


def table(cells: Cells, **settings: object) -> Handle:
    """A table whose columns are named a1, a2, ..."""
    numbers = np.ascontiguousarray(cells, np.float64)
    return make("table_from_matrix", Handle(numbers.ctypes.data), *map(ctypes.c_size_t, cells.shape), None, **settings)


def names(count: int) -> str:
    return ",".join(f"a{column + 1}" for column in range(count))


def ranks(path: Path) -> Cells:
    """A CSV file with each label replaced by its rank in its column. The last column is the decision."""
    pandas = import_module("pandas")
    frame = pandas.read_csv(path, keep_default_na=False)
    return np.column_stack([pandas.factorize(frame[name], sort=True)[0] for name in frame]).astype(np.int64)
