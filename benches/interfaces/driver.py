"""`driver FILE ROWS VERB [OPTION=VALUE]...`, in Python. run.py says what a driver does."""

import sys
import time
from importlib import import_module

import numpy as np

NAMES = {"dynamic": "dynamic_reducts", "tree": "decision_tree"}


def main(file: str, rows: str, verb: str, *settings: str) -> None:
    reducta, pandas = import_module("reducta"), import_module("pandas")
    cells = np.fromfile(file, np.int32).reshape(-1, int(rows))
    data = pandas.DataFrame({f"a{number + 1}": column for number, column in enumerate(cells)})
    options = dict(setting.split("=") for setting in settings)
    call = reducta.fit(data, max_rules=20).classify if verb == "predict" else getattr(reducta, NAMES.get(verb, verb))
    for _ in range(3):
        start = time.perf_counter()
        result = call(data, **options)
        if verb in ("rules", "tree", "predict"):
            result.to_pandas()
        del result
        print(time.perf_counter() - start)


if __name__ == "__main__":
    main(*sys.argv[1:])
