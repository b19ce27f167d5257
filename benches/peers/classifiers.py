"""Trees and rules. Each contestant's errors are counted here, from its predictions."""

import io
import math
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from contest import Entry, Job
from library import Cells, Handle, make, names, ranks, render, table

PREDICTED_ROWS = 1_000_000
# An optimal tree gets the greatest depth, from 2 to 5, at which rows x splits ^ depth is at most this.
MOST_WORK = 4e11


def errors_of_frame(predictions: Handle, cells: Cells) -> int:
    text = io.BytesIO(render("frame", predictions, "csv"))
    return int((import_module("pandas").read_csv(text)["prediction"].astype(str) != cells[:, -1].astype(str)).sum())


def errors(kind: str, cells: Cells) -> Callable[[Handle], int]:
    return lambda model: errors_of_frame(make(f"{kind}_predict", model, table(cells, unlabelled="true")), cells)


def fitting(model: Any, x: Any, y: Cells) -> Entry:
    return Entry(lambda: model.fit(x, y), lambda _: int((model.predict(x) != y).sum()))


def binary_splits(cells: Cells) -> tuple[Cells, int]:
    """A column for each split that sets one value against the others, and the depth to search them to."""
    splits = [cells[:, a] == value for a, most in enumerate(cells[:, :-1].max(0)) for value in range(most + (most > 1))]
    depth = int(math.log(MOST_WORK / len(cells), max(2, len(splits))))
    return np.column_stack(splits).astype(np.int64), min(5, max(2, depth))


def optimal_by_reducta(path: Path) -> Entry:
    cells = ranks(path)
    whole, (_, depth) = table(cells), binary_splits(cells)
    settings = {"method": "optimal", "cost": "errors", "splits": "binary", "max-depth": depth}
    return Entry(lambda: make("build_tree", whole, **settings), errors("tree", cells))


def optimal_by(module: str, estimator: str, **settings: object) -> Callable[[Path], Entry]:
    def prepare(path: Path) -> Entry:
        cells = ranks(path)
        splits, depth = binary_splits(cells)
        return fitting(getattr(import_module(module), estimator)(max_depth=depth, **settings), splits, cells[:, -1])

    return prepare


def gini_by_reducta(path: Path) -> Entry:
    cells = ranks(path)
    ordered = table(cells, ordered=names(cells.shape[1] - 1))
    return Entry(lambda: make("build_tree", ordered, criterion="gini"), errors("tree", cells))


def cart(cells: Cells) -> Entry:
    model = import_module("sklearn.tree").DecisionTreeClassifier(random_state=0)
    return fitting(model, cells[:, :-1].astype(np.float32), cells[:, -1])


def drawn(cells: Cells) -> Cells:
    return cells[np.random.default_rng(0).integers(len(cells), size=PREDICTED_ROWS)]


def predict_by_reducta(path: Path) -> Entry:
    tree, cells = gini_by_reducta(path).work(), drawn(ranks(path))
    rows = table(cells, unlabelled="true")
    return Entry(lambda: make("tree_predict", tree, rows), lambda found: errors_of_frame(found, cells))


def predict_by_scikit_learn(path: Path) -> Entry:
    tree, cells = cart(ranks(path)).work(), drawn(ranks(path))
    rows = cells[:, :-1].astype(np.float32)
    return Entry(lambda: tree.predict(rows), lambda found: int((found != cells[:, -1]).sum()))


def consistent(path: Path) -> Cells:
    """The first of each group of equal rows. Rules and trees settle conflicts differently."""
    cells = ranks(path)
    return cells[np.sort(np.unique(cells[:, :-1], axis=0, return_index=True)[1])]


def rules_by_reducta(path: Path) -> Entry:
    cells = consistent(path)
    whole = table(cells)
    return Entry(lambda: make("find_rules", whole), errors("rules", cells))


JOBS = {
    "optimal": Job(
        "the tree with the fewest errors",
        "errors",
        {
            "Reducta": optimal_by_reducta,
            "STreeD": optimal_by("pystreed", "STreeDClassifier", cost_complexity=0),
            "pytrees-rs": optimal_by("pytrees", "DL85Classifier"),
            "DL8.5": optimal_by("pydl85", "DL85Classifier"),
        },
    ),
    "tree": Job(
        "a full tree by the Gini index",
        "errors",
        {"Reducta": gini_by_reducta, "scikit-learn": lambda path: cart(ranks(path))},
    ),
    "predict": Job(
        "that tree on 1,000,000 rows",
        "errors",
        {"Reducta": predict_by_reducta, "scikit-learn": predict_by_scikit_learn},
    ),
    "rules": Job(
        "covering rules, beside a tree",
        "errors",
        {"Reducta": rules_by_reducta, "scikit-learn": lambda path: cart(consistent(path))},
    ),
}
