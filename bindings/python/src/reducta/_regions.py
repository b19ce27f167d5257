"""Approximations, probabilistic decision tables and hierarchies."""

from typing import Any

from numpy.typing import ArrayLike

from ._cells import Array
from ._ffi import Pointer, lib, make, position
from ._frame import Frame, Result, Tabular, make_frame, make_record
from ._table import Data, prepare, rows_to_classify


class Regions(Result, Tabular):
    """Elementary sets with their regions, in layers from 0. `info` has `gamma`, `lambda` and the other measures."""

    def __init__(self, handle: Pointer) -> None:
        self._handle, self.info = handle, make_record(lib.reducta_regions_info, handle)

    def _layer(self, layer: int) -> int:
        return position(layer, max(1, len(self.info.get("layers") or ())))

    def frame(self, layer: int = 0) -> Frame:
        """The probabilistic decision table of a layer: its elementary sets."""
        return make_frame(lib.reducta_regions_sets, self._handle, self._layer(layer))

    def atoms(self, layer: int = 0) -> Frame:
        """The classification table of a layer."""
        return make_frame(lib.reducta_regions_atoms, self._handle, self._layer(layer))

    def members(self) -> Frame:
        """The `region`, `layer` and `set` of each row of the table."""
        return make_frame(lib.reducta_regions_members, self._handle)

    def classify(self, data: Data, **options: Any) -> Frame:
        """A table of each row's `prediction`, and of the last set that it met."""
        return make_frame(lib.reducta_regions_predict, self._handle, *rows_to_classify(data, options))

    def predict(self, data: Data, **options: Any) -> Array:
        """`"positive"`, `"negative"` or `"undecided"` for each row."""
        return self.classify(data, **options)["prediction"]

    def __str__(self) -> str:
        return str(self.info)

    def __repr__(self) -> str:
        return f"<regions with gamma {self.info['gamma']:g}{'' if self.complete else ', PARTIAL'}>"


def regions(data: Data, y: ArrayLike | None = None, **options: Any) -> Regions:
    """How far some `attributes` determine the decision, or its `target`."""
    return Regions(make("regions", lib.reducta_find_regions, *prepare(data, y, options)))


def hierarchy(data: Data, y: ArrayLike | None = None, **options: Any) -> Regions:
    """Layers of regions of a `target`, each of which divides the boundary of the one above."""
    return Regions(make("regions", lib.reducta_build_hierarchy, *prepare(data, y, options)))
