"""Jobs that take about linear time: reading a table, gamma, and a greedy reduct."""

from importlib import import_module
from pathlib import Path

import numpy as np
from contest import Entry, Job
from library import C, Cells, call, make, names, parsed, ranks, table


def read_by_reducta(path: Path) -> Entry:
    return Entry(lambda: make("table_read", bytes(path)), C.reducta_table_rows)


def read_by_pyarrow(path: Path) -> Entry:
    csv = import_module("pyarrow.csv")

    def work() -> list[object]:
        return [column.dictionary_encode() for column in csv.read_csv(path, csv.ReadOptions(use_threads=False)).columns]

    return Entry(work, lambda columns: len(columns[0]))


def gamma_by_reducta(path: Path) -> Entry:
    cells = ranks(path)
    whole, half = table(cells), names(cells.shape[1] // 2)
    return Entry(
        lambda: call("regions_info", make("find_regions", whole, attributes=half)),
        lambda info: parsed("frame", info)["gamma"],
    )


def gamma_by_scikit_rough(path: Path) -> Entry:
    gamma, cells = import_module("skrough.rough").get_gamma_value, ranks(path)
    x, y = cells[:, :-1].copy(), cells[:, -1].copy()
    arguments = x, x.max(0) + 1, y, y.max() + 1, list(range(cells.shape[1] // 2))
    return Entry(lambda: gamma(*arguments)).warmed()


def pairs_left(cells: Cells, attributes: list[int]) -> int:
    """The pairs of rows with different decisions that agree on the attributes."""

    def agreeing(columns: list[int]) -> int:
        counts = np.unique(cells[:, columns], axis=0, return_counts=True)[1]
        return int((counts * (counts - 1)).sum()) // 2

    return agreeing(attributes) - agreeing([*attributes, -1])


def greedy_by_reducta(path: Path) -> Entry:
    cells = ranks(path)
    whole = table(cells)
    return Entry(
        lambda: make("find_reducts", whole, notion="all-pairs"),
        lambda found: pairs_left(cells, [int(name[1:]) - 1 for name in parsed("reducts", found)["reducts"][0]]),
    )


def greedy_by_scikit_rough(path: Path) -> Entry:
    greedy, cells = import_module("skrough.algorithms.reducts").get_approx_reduct_greedy_heuristic, ranks(path)
    conflicts = import_module("skrough.disorder_measures").conflicts_count
    return Entry(
        lambda: greedy(cells[:, :-1], cells[:, -1], conflicts, 0.0, seed=1, n_jobs=1),
        lambda found: pairs_left(cells, list(found[0].attrs)),
    ).warmed()


JOBS = {
    "greedy": Job(
        "a greedy reduct", "pairs left", {"Reducta": greedy_by_reducta, "scikit-rough": greedy_by_scikit_rough}
    ),
    "gamma": Job(
        "gamma of half the attributes", "gamma", {"Reducta": gamma_by_reducta, "scikit-rough": gamma_by_scikit_rough}
    ),
    "read": Job("reading CSV into codes", "rows", {"Reducta": read_by_reducta, "pyarrow": read_by_pyarrow}),
}
