"""Compares the accuracy and the size of a model with scikit-learn's CART, on the same seeded, stratified folds.

CART has its default settings. It gets numbers as they are, and a column of 0 and 1 for each label of any other.

Usage: python benches/peers/accuracy.py [--reducta BINARY] [--model KIND] [--seeds N] TABLE.csv...
"""

import argparse
import json
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd  # type: ignore[import-untyped]
from sklearn.tree import DecisionTreeClassifier  # type: ignore[import-untyped]


def compare(command: list[str], path: Path, seed: int) -> list[float]:
    """The accuracy and the mean size of Reducta's models, and then of CART's."""
    words = [*command, str(path), "--seed", str(seed), "--predictions", "--json"]
    report = json.loads(subprocess.run(words, capture_output=True, check=True).stdout)
    folds = np.array([row["fold"] for row in report["predictions"]])
    table = pd.read_csv(path, na_values="?")
    cells, classes = pd.get_dummies(table.iloc[:, :-1]).to_numpy(float), table.iloc[:, -1].to_numpy(str)
    right, leaves = 0, []
    for fold in np.unique(folds):
        tree = DecisionTreeClassifier(random_state=seed).fit(cells[folds != fold], classes[folds != fold])
        right += np.sum(tree.predict(cells[folds == fold]) == classes[folds == fold])
        leaves.append(tree.get_n_leaves())
    return [100 * report["accuracy"], report["size"], 100 * right / len(classes), float(np.mean(leaves))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reducta", default="target/release/reducta")
    parser.add_argument("--model", default="weighted-rules")
    parser.add_argument("--seeds", type=int, default=1, help="how many draws of the folds to average")
    parser.add_argument("tables", nargs="+", type=Path)
    arguments = parser.parse_args()
    command = [arguments.reducta, "validate", "--model", arguments.model]
    print(f"{'table':24}{'accuracy':>9}{'size':>7}{'CART':>9}{'leaves':>7}")
    for path in arguments.tables:
        ours, size, theirs, leaves = np.mean([compare(command, path, seed) for seed in range(arguments.seeds)], axis=0)
        print(f"{path.stem:24}{ours:9.1f}{size:7.0f}{theirs:9.1f}{leaves:7.0f}", flush=True)


if __name__ == "__main__":
    main()
