"""Calling the C API: statuses become exceptions, and whatever it hands out frees itself. cffi releases the GIL."""

import importlib
import inspect
import threading
import warnings
from collections.abc import Callable, Iterable
from decimal import Decimal
from types import TracebackType
from typing import Any

import numpy as np

from . import errors

_native = importlib.import_module("._native", __package__)
ffi: Any = _native.ffi
lib: Any = _native.lib
Pointer = Any
#: From here on, texts are encoded together.
_MANY_TEXTS = 32

_ERRORS: dict[int, type[errors.Error]] = {
    lib.REDUCTA_ERROR_ARGUMENT: errors.ArgumentError,
    lib.REDUCTA_ERROR_OPTION: errors.OptionError,
    lib.REDUCTA_ERROR_DATA: errors.DataError,
    lib.REDUCTA_ERROR_IO: errors.FileError,
    lib.REDUCTA_ERROR_TOO_LARGE: errors.TooLargeError,
    lib.REDUCTA_ERROR_MEMORY: errors.BudgetError,
    lib.REDUCTA_ERROR_STOPPED: errors.StoppedError,
}


class _Thread(threading.local):
    #: What a callback raised, until the library has returned. Callbacks run on the calling thread.
    raised: BaseException | None = None


_thread = _Thread()


def callback(kind: str, function: Callable[..., bool]) -> Pointer:
    """A C callback of a function that tells whether to go on. An exception stops the call, which then raises it."""

    def relay(*arguments: Any) -> int:
        return int(_thread.raised is not None or not function(*arguments))

    # A pending signal raises its exception before the first line of `relay`, so no `try` there would catch it.
    def keep(_kind: type[BaseException], exception: BaseException, traceback: TracebackType | None) -> None:
        _thread.raised = exception.with_traceback(traceback)

    return ffi.callback(kind, relay, error=1, onerror=keep)


def encode(text: str) -> bytes:
    """Text for C."""
    try:
        encoded = text.encode()
    except UnicodeEncodeError:
        raise errors.DataError(f"{text[:80]!a} is not valid Unicode") from None
    if b"\0" in encoded:
        raise errors.DataError(f"{text[:80]!r} holds a NUL character")
    return encoded


def decode(text: Pointer) -> str:
    decoded: str = ffi.string(text).decode()
    return decoded


def decode_all(texts: Pointer, count: int) -> list[str]:
    """An array of the library's texts, which lie end to end."""
    if count == 0:
        return []
    first, last = texts[0], texts[count - 1]
    joined: str = ffi.unpack(first, last - first + len(ffi.string(last))).decode()
    return joined.split("\0")


def whole(digits: str) -> int:
    """A count of any size. `int` itself refuses over 4,300 digits."""
    return int(Decimal(digits))


class Texts:
    """An array of C strings, in which `None` is NULL."""

    def __init__(self, texts: Iterable[str | None]) -> None:
        listed: list[Any] = list(texts)
        self._count = len(listed)
        if self._count < _MANY_TEXTS or not self._join(listed):
            self._kept: Any = [ffi.NULL if text is None else ffi.new("char[]", encode(text)) for text in listed]
            self.pointer: Pointer = ffi.new("char *[]", self._kept)

    def _join(self, texts: list[str]) -> bool:
        """Lays the texts end to end, unless one is `None` or is not fit for C."""
        try:
            self._kept = np.frombuffer("\0".join(["", *texts, ""]).encode(), np.uint8)
        except (TypeError, UnicodeEncodeError):
            return False
        starts = np.flatnonzero(self._kept == 0).astype(np.uintp) + np.uintp(self._kept.ctypes.data + 1)
        self.pointer = ffi.from_buffer("char *[]", starts)
        return len(starts) == len(texts) + 1

    def __len__(self) -> int:
        return self._count


def _raw(argument: Any) -> Any:
    if isinstance(argument, str):
        return encode(argument)
    return ffi.NULL if argument is None else getattr(argument, "pointer", argument)


def _warn_of_partial() -> None:
    level, frame = 1, inspect.currentframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    message = "a limit stopped the search, so the result is partial; its `stop` says which limit"
    warnings.warn(message, errors.PartialWarning, stacklevel=level)


def call(function: Any, *arguments: Any) -> None:
    """Calls a function whose last argument is the error. It takes text, `None` and whatever has a `pointer`."""
    error = ffi.new("reducta_error **")
    try:
        status = function(*map(_raw, arguments), error)
        if _thread.raised is not None:
            raise _thread.raised
        if error[0]:
            kind = _ERRORS.get(lib.reducta_error_status(error[0]), errors.InternalError)
            raise kind(decode(lib.reducta_error_message(error[0])))
    finally:
        _thread.raised = None
        lib.reducta_error_free(error[0])
    if status == lib.REDUCTA_PARTIAL:
        _warn_of_partial()


def own(kind: str, pointer: Pointer) -> Pointer:
    """A handle of the type `reducta_KIND`, which is freed with its last reference."""
    return ffi.gc(pointer, getattr(lib, f"reducta_{kind}_free"))


def make(kind: str, function: Any, *arguments: Any) -> Pointer:
    """Calls a function that makes a handle, or text."""
    out = ffi.new("char **" if kind == "text" else f"reducta_{kind} **")
    try:
        call(function, *arguments, out)
    finally:
        # A callback that raises may leave a partial result behind.
        handle = own(kind, out[0])
    return handle


def make_bytes(function: Any, *arguments: Any) -> bytes:
    text: bytes = ffi.string(make("text", function, *arguments))
    return text


def make_text(function: Any, *arguments: Any) -> str:
    return make_bytes(function, *arguments).decode()


def make_index(function: Any, *arguments: Any) -> int:
    out = ffi.new("size_t *")
    call(function, *arguments, out)
    return int(out[0])


def position(index: int, count: int) -> int:
    """An index by Python's rules."""
    return range(count)[index]
