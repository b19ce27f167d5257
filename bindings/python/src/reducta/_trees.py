"""Decision trees, families of optimal ones, and Pareto fronts."""

import operator
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from numpy.typing import ArrayLike

from ._ffi import Pointer, decode, lib, make, make_index, position, whole
from ._frame import Frame, Record, Result, Tabular, make_frame, make_record
from ._options import Options, spell
from ._rules import Rules
from ._saved import Classifier
from ._table import Data, prepare
from .errors import Error


def _label(value: object) -> str | None:
    return None if value is None or value != value else spell(value)


class Tree(Classifier, Tabular):
    """A decision tree, whose nodes are numbered from the root, 0. In a notebook it draws itself."""

    _KIND = "tree"

    @property
    def cost(self) -> int:
        """Its cost, in the measure that the option `cost` named."""
        return whole(decode(lib.reducta_tree_cost(self.pointer)))

    def frame(self) -> Frame:
        """A table of each `node`, with its `query`, `attribute`, `decision`, `rows` and `errors`."""
        return make_frame(lib.reducta_tree_nodes, self)

    def branches(self) -> Frame:
        """A table of each branch's `from`, `to`, `attribute`, `op`, `value` and `threshold`."""
        return make_frame(lib.reducta_tree_branches, self)

    def counts(self) -> Frame:
        """How many rows of each decision reach each node."""
        return make_frame(lib.reducta_tree_counts, self)

    def layout(self) -> Record:
        """Its picture as `shapes`, to draw with a library of your own."""
        return make_record(lib.reducta_tree_layout, self)

    def rules(self, data: Data, y: ArrayLike | None = None, **options: Any) -> Rules:
        """A rule for each path that some row of the data takes, with its figures counted there."""
        return Rules(make("rules", lib.reducta_tree_rules, self, *prepare(data, y, options)), self._types)

    def query(self, node: int = 0) -> Record:
        """What a node asks. Go on with `answer`, `confirm` or `counterexample` until its `query` is `"leaf"`."""
        return make_record(lib.reducta_tree_query, self, position(node, len(self)))

    def answer(self, node: int, value: object) -> int:
        """The node that follows when the attribute that `node` asks has this value; `None` is a missing cell."""
        return make_index(lib.reducta_tree_answer, self, position(node, len(self)), _label(value))

    def confirm(self, node: int) -> int:
        """The node that follows when the hypothesis of `node` is true."""
        return make_index(lib.reducta_tree_confirm, self, position(node, len(self)))

    def counterexample(self, node: int, attribute: str, value: object) -> int:
        """The node that follows when the hypothesis of `node` is false, because an attribute has this other value."""
        return make_index(lib.reducta_tree_counterexample, self, position(node, len(self)), attribute, _label(value))

    def __len__(self) -> int:
        return int(lib.reducta_tree_size(self.pointer))

    def __repr__(self) -> str:
        return self._repr(f"tree of {len(self)} nodes, {self.info['measure']} {self.cost}")

    def _repr_svg_(self) -> str | None:
        try:
            return self.render("svg")
        except Error:
            # A tree that has no nodes, or too many to draw, shows as text.
            return None


class Family(Result):
    """All optimal trees of a table, each made when it is asked for."""

    def __init__(self, handle: Pointer, types: Mapping[str, type]) -> None:
        self._handle, self._types, self.info = handle, types, make_record(lib.reducta_family_info, handle)
        #: The number of trees, which may be too large for `len()`.
        self.count = whole(decode(lib.reducta_family_count(handle)))

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, index: int) -> Tree:
        number = f"{Decimal(position(operator.index(index), self.count)):f}"
        return Tree(make("tree", lib.reducta_family_tree, self._handle, number), self._types)

    def __iter__(self) -> Iterator[Tree]:
        return (self[index] for index in range(self.count))

    def __repr__(self) -> str:
        return f"<family of {Decimal(self.count):.15g} trees>"


class Front(Result, Tabular):
    """The Pareto front of two costs, with a tree for each point."""

    def __init__(self, handle: Pointer, types: Mapping[str, type]) -> None:
        self._handle, self._types, self.info = handle, types, make_record(lib.reducta_front_info, handle)

    def frame(self) -> Frame:
        """The points, with a column for each cost."""
        points: Frame = self.info["points"]
        return points

    def __len__(self) -> int:
        return int(lib.reducta_front_size(self._handle))

    def __getitem__(self, index: int) -> Tree:
        return Tree(make("tree", lib.reducta_front_tree, self._handle, position(index, len(self))), self._types)

    def __iter__(self) -> Iterator[Tree]:
        return (self[index] for index in range(len(self)))

    def __repr__(self) -> str:
        return f"<front of {list(self.frame())}{'' if self.complete else ', PARTIAL'}>"


def decision_tree(data: Data, y: ArrayLike | None = None, **options: Any) -> Tree:
    """The greedy tree, or with `method="optimal"` one of the least `cost`."""
    table, rest = prepare(data, y, options)
    return Tree(make("tree", lib.reducta_build_tree, table, rest), table._types)


def problem_tree(name: str, **options: Any) -> Tree:
    """A tree for a problem such as `"sorting:9"`, whose table may be too large to make."""
    return Tree(make("tree", lib.reducta_problem_tree, name, Options(options)), {})


def count_trees(data: Data, y: ArrayLike | None = None, **options: Any) -> Family:
    """The trees that are optimal by one of the `costs` after another."""
    table, rest = prepare(data, y, options)
    return Family(make("family", lib.reducta_find_family, table, rest), table._types)


def tree_front(data: Data, y: ArrayLike | None = None, **options: Any) -> Front:
    """The Pareto front of the two costs in `axes`."""
    table, rest = prepare(data, y, options)
    return Front(make("front", lib.reducta_find_front, table, rest), table._types)
