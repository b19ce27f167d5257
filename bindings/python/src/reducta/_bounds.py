"""Parameters and bounds, proof-trees, characteristic functions and set covers."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._ffi import encode, lib, make
from ._frame import Frame, Record, make_frame, make_record
from ._table import Data, Table, prepare, rows_to_classify


def bounds(data: Data, y: ArrayLike | None = None, **options: Any) -> Record:
    """The parameters of a table, such as `N`, `M`, `h` and `R`, and the `inequalities` between them."""
    return make_record(lib.reducta_find_bounds, *prepare(data, y, options))


def proof_tree(data: Data, y: ArrayLike | None = None, **options: Any) -> Record:
    """Whether a proof `exists` that every decision tree has at least some `depth`, and its `edges`."""
    return make_record(lib.reducta_find_proof, *prepare(data, y, options))


def verify_proof(data: Data, y: ArrayLike | None = None, *, proof: Record | str, **options: Any) -> Record:
    """Whether a result of `proof_tree`, or its JSON, is `valid`, and if not, its `fault`."""
    text = encode(
        proof if isinstance(proof, str) else json.dumps({"depth": proof["depth"], "edges": [*proof["edges"]]})
    )
    table, rest = prepare(data, y, options)
    return make_record(lib.reducta_verify_proof, table, text, len(text), rest)


def characteristic(data: Data, y: ArrayLike | None = None, **options: Any) -> Record:
    """The `lower_units` and `upper_zeros` of the characteristic function of a table, or of a `row`."""
    return make_record(lib.reducta_find_characteristic, *prepare(data, y, options))


def canonical_form(data: Data, y: ArrayLike | None = None, **options: Any) -> Table:
    """The simplest table with the same characteristic function."""
    return Table._of(make("table", lib.reducta_canonical_form, *prepare(data, y, options)))


def canonical_frame(data: Data, y: ArrayLike | None = None, **options: Any) -> Frame:
    """The cells of `canonical_form`."""
    return make_frame(lib.reducta_canonical_frame, *prepare(data, y, options))


def set_cover(subsets: Data, **options: Any) -> Record:
    """A `cover` of all elements by few subsets. They are a dict of sets, or a table with a column of 0 and 1 each."""
    if isinstance(subsets, Mapping) and all(isinstance(subset, set | frozenset) for subset in subsets.values()):
        elements = set().union(*subsets.values())
        subsets = {name: np.array([e in subset for e in elements], np.int8) for name, subset in subsets.items()}
    return make_record(lib.reducta_set_cover, *rows_to_classify(subsets, options))
