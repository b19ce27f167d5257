"""Facts about generated problems, the recognition of gates, and information systems."""

import os
from collections.abc import Callable
from typing import Any

from numpy.typing import ArrayLike

from ._ffi import Pointer, callback, ffi, lib
from ._frame import Frame, Record, make_frame, make_record
from ._options import Options
from ._table import Data, Path, prepare
from .errors import ArgumentError


def problem_facts(name: str, **options: Any) -> Record:
    """What is known about a problem, such as the class of a circuit's `basis`, or the `depth` of a program."""
    return make_record(lib.reducta_problem_facts, name, Options(options))


def _query(inputs: Pointer, length: int, output: Pointer, context: Pointer) -> bool:
    answer = ffi.from_handle(context)(tuple(map(bool, ffi.unpack(inputs, length))))
    if answer not in (0, 1):
        raise ArgumentError(f"`device` must return True or False, not {answer!r}")
    output[0] = bool(answer)
    return True


_QUERY = callback("reducta_circuit_callback", _query)


def recognise_gates(circuit: Path, device: Callable[[tuple[bool, ...]], object], **options: Any) -> Frame:
    """Tells the AND gates of an iteration-free device from its OR gates, by calling `device` once for each.

    `circuit` is a .bench file, or its text, with the same wiring. `device` gets the inputs, and returns the output.
    """
    context = ffi.new_handle(device)
    return make_frame(lib.reducta_recognise_gates, os.fspath(circuit), Options(options), _QUERY, context)


def information_system(data: Data, y: ArrayLike | None = None, **options: Any) -> Record:
    """The independence dimension `I` of a table's attributes, the sizes `ir` and `un`, and the `shannon` functions."""
    return make_record(lib.reducta_find_system, *prepare(data, y, options))
