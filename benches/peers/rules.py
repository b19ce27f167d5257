"""Times the covering system beside scikit-learn's CART, on one thread.

Usage: python benches/peers/rules.py [--reducta BINARY] TABLE.csv...

Reducta's time is the whole process, with reading the file and printing the rules. CART's is `fit` alone, on
columns that are already numbers: text columns are coded by the order of their labels.
"""

import argparse
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import pandas as pd  # type: ignore[import-untyped]
from sklearn.tree import DecisionTreeClassifier  # type: ignore[import-untyped]

RUNS = 3


def fastest(job: Callable[[], object]) -> float:
    """The least wall time of a few runs, in seconds."""
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def compare(binary: str, path: Path) -> None:
    """Prints a line for the table as it is, and another with its whole numbers as ordered attributes."""
    table = pd.read_csv(path, keep_default_na=False)
    cells, decisions = table.iloc[:, :-1].copy(), table.iloc[:, -1].astype("category").cat.codes
    whole = list(cells.select_dtypes("integer").columns)
    for name in cells.select_dtypes(exclude="number").columns:
        cells[name] = cells[name].astype("category").cat.codes
    matrix, tree = cells.to_numpy("float32"), DecisionTreeClassifier(random_state=0)
    theirs = fastest(lambda: tree.fit(matrix, decisions))

    def report(label: str, *options: str) -> None:
        command = [binary, "rules", str(path), "--threads", "1", *options]
        rules = subprocess.check_output(command, text=True).split(maxsplit=1)[0]
        ours = fastest(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True))
        print(
            f"{label}: {rules} rules in {ours:.3f} s; CART {tree.get_n_leaves()} leaves in {theirs:.3f} s; "
            f"ratio {ours / theirs:.2f}"
        )

    report(path.stem)
    if whole:
        report(f"{path.stem}, ordered", "--ordered", ",".join(whole))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reducta", default="target/release/reducta", metavar="BINARY")
    parser.add_argument("tables", nargs="+", type=Path)
    arguments = parser.parse_args()
    for each in arguments.tables:
        compare(arguments.reducta, each)
