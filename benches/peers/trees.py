"""Times the greedy tree against scikit-learn's CART, each on one thread: building it, and classifying a million rows.

Both get the same matrix, with labels replaced by their ranks, and grow a full tree by the Gini index with thresholds.
The column `default ms` is Reducta's default tree, which treats the ranks as symbols.

Usage: python benches/peers/trees.py TABLE.csv...   (after `cargo build --release`)
"""

import argparse
import ctypes
import sys
import timeit
from collections.abc import Callable
from pathlib import Path

import numpy as np
import numpy.typing as npt
import pandas as pd  # type: ignore[import-untyped]
from sklearn.tree import DecisionTreeClassifier  # type: ignore[import-untyped]

SUFFIX = "dylib" if sys.platform == "darwin" else "so"
LIBRARY = Path(__file__).parents[2] / "target" / "release" / f"libreducta.{SUFFIX}"
PREDICTED_ROWS = 1_000_000

Handle = ctypes.c_void_p


class Reducta:
    """The few calls of the C API that this needs."""

    def __init__(self, path: Path) -> None:
        self.library = ctypes.CDLL(str(path))
        self.library.reducta_options_new.restype = Handle

    def make(self, function: str, *arguments: object, **settings: str) -> Handle:
        options, made = Handle(self.library.reducta_options_new()), Handle()
        for name, value in {"threads": "1", **settings}.items():
            self.library.reducta_options_set_text(options, name.encode(), value.encode(), None)
        if self.library[f"reducta_{function}"](*arguments, options, ctypes.byref(made), None) != 0:
            sys.exit(f"reducta_{function} failed")
        self.library.reducta_options_free(options)
        return made

    def table(self, cells: npt.NDArray[np.float64], **settings: str) -> Handle:
        rows, columns = map(ctypes.c_size_t, cells.shape)
        return self.make("table_from_matrix", Handle(cells.ctypes.data), rows, columns, None, **settings)


def ranks(path: Path) -> npt.NDArray[np.float64]:
    frame = pd.read_csv(path, keep_default_na=False)
    return np.column_stack([pd.factorize(frame[name], sort=True)[0] for name in frame]).astype(np.float64, order="C")


def milliseconds(work: Callable[[], object]) -> float:
    """The best of three runs."""
    return 1000 * min(timeit.repeat(work, number=1, repeat=3))


def compare(reducta: Reducta, path: Path) -> None:
    cells, library = ranks(path), reducta.library
    ordered = ",".join(f"a{column}" for column in range(1, cells.shape[1]))
    numbers, symbols = reducta.table(cells, ordered=ordered), reducta.table(cells)
    attributes, cart = cells[:, :-1].astype(np.float32), DecisionTreeClassifier(random_state=0)
    ours = milliseconds(lambda: library.reducta_tree_free(reducta.make("build_tree", numbers, criterion="gini")))
    default = milliseconds(lambda: library.reducta_tree_free(reducta.make("build_tree", symbols)))
    peer = milliseconds(lambda: cart.fit(attributes, cells[:, -1]))
    tree = reducta.make("build_tree", numbers, criterion="gini")
    sizes = f"{library.reducta_tree_size(tree):8}{cart.tree_.node_count:12}"
    print(f"{path.stem:20}{'build':9}{sizes}{ours:12.1f}{peer:10.1f}{peer / ours:7.1f}{default:12.1f}")

    drawn = np.random.default_rng(0).integers(len(cells), size=PREDICTED_ROWS)
    new, attributes = reducta.table(cells[drawn], unlabelled="true"), attributes[drawn]
    ours = milliseconds(lambda: library.reducta_frame_free(reducta.make("tree_predict", tree, new)))
    peer = milliseconds(lambda: cart.predict(attributes))
    print(f"{path.stem:20}{'predict':9}{sizes}{ours:12.1f}{peer:10.1f}{peer / ours:7.1f}")
    library.reducta_tree_free(tree)
    for table in numbers, symbols, new:
        library.reducta_table_free(table)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="+", type=Path)
    parser.add_argument("--library", type=Path, default=LIBRARY)
    arguments = parser.parse_args()
    print(f"{'table':20}{'job':9}{'nodes':>8}{'CART nodes':>12}{'Reducta ms':>12}{'CART ms':>10}  ratio  default ms")
    for path in arguments.tables:
        compare(Reducta(arguments.library), path)


if __name__ == "__main__":
    main()
