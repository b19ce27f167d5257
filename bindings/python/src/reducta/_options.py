"""Keyword arguments as the library's options, and the ways to watch and stop a call."""

import math
import threading
from collections.abc import Callable, Iterable, Mapping
from datetime import timedelta
from typing import Any, NamedTuple

import numpy as np

from ._ffi import Pointer, Texts, call, callback, decode, ffi, lib, make, own
from ._frame import Frame, make_frame
from .errors import OptionError


class Progress(NamedTuple):
    """How far a call has come. The option `progress` takes a function that gets it, and returns False to stop."""

    phase: str
    seconds: float
    fraction: float | None
    found: int
    lower_bound: float | None
    upper_bound: float | None


class Cancel:
    """Stops the calls that get it as their option `cancel`. Any thread may use it at any time."""

    def __init__(self) -> None:
        self.pointer: Pointer = own("cancel", lib.reducta_cancel_new())

    def request(self) -> None:
        lib.reducta_cancel_request(self.pointer)


def _report(now: Pointer, context: Pointer) -> bool:
    if not context:
        return True
    fraction, lower, upper = (None if math.isnan(x) else x for x in (now.fraction, now.lower_bound, now.upper_bound))
    return goes_on(
        ffi.from_handle(context)(Progress(decode(now.phase), now.seconds, fraction, now.found, lower, upper))
    )


def goes_on(answer: object) -> bool:
    """Whether a user's callback lets the search go on."""
    return not isinstance(answer, bool | np.bool_) or bool(answer)


_REPORT = callback("reducta_progress_callback", _report)


def spell(value: object) -> str:
    """A value as the label that a column of such values has."""
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, float | np.floating):
        number = float(value)
        return str(int(number)) if number.is_integer() and abs(number) < 1e21 else repr(number)
    return str(value)


def is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def items(value: Any) -> list[str]:
    """The labels of a collection, or of one value."""
    return [spell(item) for item in value] if is_collection(value) else [spell(value)]


def cuts_of(frame: Frame) -> dict[str, list[float]]:
    """The cuts of each attribute in a table of `attribute` and `cut`."""
    cuts: dict[str, list[float]] = {}
    for row in frame:
        cuts.setdefault(row["attribute"], []).extend([] if row["cut"] is None else [row["cut"]])
    return cuts


def _items(name: str, value: Any) -> list[str]:
    if name == "cuts" and isinstance(value, Frame):
        value = cuts_of(value)
    if isinstance(value, Mapping):
        return [f"{spell(key)}={' '.join(items(each))}" for key, each in value.items()]
    if name == "layers" and is_collection(value):
        return ["+".join(a.replace("\\", "\\\\").replace("+", "\\+") for a in items(layer)) for layer in value]
    if name == "subtables" and is_collection(value):
        return [" ".join(items(rows)) for rows in value]
    return items(value.total_seconds() if isinstance(value, timedelta) else value)


class Options:
    """A handle with some keyword arguments. `None` leaves an option at its default."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        self.pointer: Pointer = own("options", lib.reducta_options_new())
        self._context: Pointer = ffi.NULL
        # Python handles signals on its main thread, and only while it runs: the callback is what lets Ctrl-C in.
        if threading.current_thread() is threading.main_thread():
            call(lib.reducta_options_set_progress, self, _REPORT, None)
        for name, value in values.items():
            if value is not None:
                self._set(name.removesuffix("_"), value)

    def _set(self, name: str, value: Any) -> None:
        if name == "progress":
            self._watch(value)
        elif name == "cancel":
            if not isinstance(value, Cancel):
                raise OptionError("`cancel` must be a reducta.Cancel")
            call(lib.reducta_options_set_cancel, self, value)
        else:
            texts = Texts(_items(name, value))
            call(lib.reducta_options_set_list, self, name, texts, len(texts))

    def _watch(self, function: Callable[[Progress], object]) -> None:
        if not callable(function):
            raise OptionError("`progress` must be a function")
        self._context = ffi.new_handle(function)
        call(lib.reducta_options_set_progress, self, _REPORT, self._context)

    def extract(self, owner: str) -> "Options":
        """Moves out the options of a call, or of several with commas between them."""
        part = Options({})
        part.pointer, part._context = make("options", lib.reducta_options_extract, self, owner), self._context
        return part


def options() -> Frame:
    """Every option, as a table of `name`, `values`, `default`, `calls` and `help`."""
    return make_frame(lib.reducta_options_describe)
