"""Decision rules."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._ffi import lib, make
from ._frame import Frame, Tabular, make_frame
from ._options import Options
from ._saved import Classifier
from ._table import Data, prepare


class Rules(Classifier, Tabular):
    """Decision rules, with a decision for the rows that none matches. Iterating gives a dict for each."""

    _KIND = "rules"

    def frame(self) -> Frame:
        """A table of each rule's `conditions`, `decision`, `length`, `support`, `confidence`, `coverage` and more."""
        return make_frame(lib.reducta_rules_frame, self)

    def conditions(self) -> Frame:
        """A table of each condition's `rule`, `attribute`, `op`, `value` and `threshold`."""
        return make_frame(lib.reducta_rules_conditions, self)

    def filter(self, **options: Any) -> "Rules":
        """The rules that pass options such as `min_support`, sorted as `sort` says."""
        return Rules(make("rules", lib.reducta_rules_filter, self, Options(options)), self._types)

    def __getitem__(self, index: int | slice | Iterable[int]) -> "Rules":
        """The rules that an index, a slice, a list of indices or a mask picks."""
        picked: Any = index if isinstance(index, int | np.integer | slice) else list(index)
        positions = np.atleast_1d(np.arange(len(self))[picked]).tolist()
        return Rules(make("rules", lib.reducta_rules_select, self, positions, len(positions)), self._types)

    def __len__(self) -> int:
        return int(lib.reducta_rules_count(self.pointer))

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(self.frame())

    def __repr__(self) -> str:
        return self._repr(f"{len(self)} rule{'s' * (len(self) != 1)}")


def rules(data: Data, y: ArrayLike | None = None, **options: Any) -> Rules:
    """A compact system of rules that covers the rows; or with `method`, rules for each row."""
    table, rest = prepare(data, y, options)
    return Rules(make("rules", lib.reducta_find_rules, table, rest), table._types)


def dynamic_rules(data: Data, y: ArrayLike | None = None, **options: Any) -> Rules:
    """The rules of the dynamic reducts."""
    table, rest = prepare(data, y, options)
    return Rules(make("rules", lib.reducta_find_dynamic_rules, table, rest), table._types)
