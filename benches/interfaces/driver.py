"""`driver LIBRARY FILE ROWS CELLS VERB [OPTION=VALUE]...`, with pandas or Polars. run.py says what a driver does."""

import sys
import time
from importlib import import_module
from typing import Any

import numpy as np

NAMES = {
    "count": "count_trees",
    "dynamic": "dynamic_reducts",
    "front": "tree_front",
    "proof": "proof_tree",
    "tree": "decision_tree",
}


def load(library: str, file: str, rows: int, kind: str) -> Any:
    module, cells = import_module(library), np.fromfile(file, np.int32).reshape(-1, rows)
    labels = [f"v{value}" for value in range(cells.max() + 1)]
    columns: Any = cells.astype(np.float64) if kind == "doubles" else cells
    if kind in ("codes", "text") and library == "pandas":
        texts = module.array(labels, "category" if kind == "codes" else "str")
        columns = map(texts.take, cells)
    elif kind in ("codes", "text"):
        columns = map(module.Series(labels, dtype=module.Categorical if kind == "codes" else str).gather, cells)
    return module.DataFrame({f"a{number + 1}": column for number, column in enumerate(columns)})


def main(library: str, file: str, rows: str, kind: str, verb: str, *settings: str) -> None:
    reducta, options = import_module("reducta"), dict(setting.split("=") for setting in settings)
    data = None if kind == "problem" else load(library, file, int(rows), kind)
    if verb == "predict":
        model = reducta.fit(data, max_rules=20)
        call = model.classify if options.keys() & {"probabilities", "reasons"} else model.predict
    else:
        call = getattr(reducta, NAMES.get(verb, verb))
    times: list[float] = []
    while len(times) < 5 and sum(times) < 1:
        start = time.perf_counter()
        result = call(reducta.problem(file) if data is None else data, **options)
        if verb in ("describe", "proof"):
            result = result["columns" if verb == "describe" else "edges"]
        if isinstance(result, reducta.Frame | reducta.Rules | reducta.Tree):
            getattr(result, f"to_{library}")()
        if isinstance(result, reducta.Tree):
            for part in (result.branches, result.counts):
                getattr(part(), f"to_{library}")()
            del part
        del result
        times.append(time.perf_counter() - start)
    print(*times)


if __name__ == "__main__":
    main(*sys.argv[1:])
