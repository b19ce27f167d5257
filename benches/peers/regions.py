"""Times gamma against scikit-rough's, and dynamic reducts against as many static runs.

Both libraries get a table that is already in memory and coded. Gamma is that of the first half of the attributes, and
of all, on one thread. scikit-rough needs an environment with `scikit-learn<1.6` and `pandas<3`.

Usage: python benches/peers/regions.py [--samples M [--cores-only]] TABLE.csv...   (after `cargo build --release`)
"""

import argparse
import ctypes
import json
import math
from pathlib import Path

import numpy as np
from skrough.rough import get_gamma_value  # type: ignore[import-not-found]

from trees import LIBRARY, Handle, Reducta, milliseconds, ranks


def gamma_of(reducta: Reducta, table: Handle, attributes: str) -> float:
    library, info, text = reducta.library, Handle(), ctypes.c_char_p()
    regions = reducta.make("find_regions", table, attributes=attributes)
    library.reducta_regions_info(regions, ctypes.byref(info), None)
    library.reducta_frame_render(info, b"json", ctypes.byref(text), None)
    gamma = float(json.loads(text.value or b"")["gamma"])
    library.reducta_text_free(text)
    library.reducta_frame_free(info)
    library.reducta_regions_free(regions)
    return gamma


def compare_gamma(reducta: Reducta, path: Path, share: float) -> None:
    cells = ranks(path)
    table, x, y = reducta.table(cells), cells[:, :-1].astype(np.int64), cells[:, -1].astype(np.int64)
    columns = list(range(math.ceil(share * x.shape[1])))
    names, arguments = ",".join(f"a{column + 1}" for column in columns), (x, x.max(0) + 1, y, y.max() + 1, columns)
    # This first call also lets scikit-rough compile its kernels.
    gamma = get_gamma_value(*arguments)
    assert math.isclose(gamma, gamma_of(reducta, table, names))
    ours, peer = (
        milliseconds(lambda: gamma_of(reducta, table, names)),
        milliseconds(lambda: get_gamma_value(*arguments)),
    )
    print(f"{path.stem:20}{len(columns):10}{gamma:8.4f}{ours:12.2f}{peer:17.2f}{peer / ours:7.1f}")
    reducta.library.reducta_table_free(table)


def compare_dynamic(reducta: Reducta, path: Path, samples: int, cores_only: bool) -> None:
    table, library = reducta.table(ranks(path)), reducta.library
    settings = {"samples": str(samples), "lambda": "0.8", "cores-only": str(cores_only)}

    def static() -> None:
        if cores_only:
            library.reducta_frame_free(reducta.make("find_core", table))
        else:
            library.reducta_reducts_free(reducta.make("find_reducts", table, method="all"))

    def dynamic(threads: str) -> float:
        return milliseconds(
            lambda: library.reducta_frame_free(reducta.make("find_dynamic", table, threads=threads, **settings))
        )

    once, one, two = milliseconds(static), dynamic("1"), dynamic("2")
    print(f"{path.stem:20}{once:10.2f}{one:13.1f}{one / once / samples:7.2f}{two:14.1f}{two / once / samples:7.2f}")
    library.reducta_table_free(table)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="+", type=Path)
    parser.add_argument("--library", type=Path, default=LIBRARY)
    parser.add_argument("--samples", type=int, help="time this many subtables instead of gamma")
    parser.add_argument("--cores-only", action="store_true")
    arguments = parser.parse_args()
    reducta = Reducta(arguments.library)
    if arguments.samples:
        print(f"{'table':20} static ms  1 thread ms  ratio  2 threads ms  ratio")
        for path in arguments.tables:
            compare_dynamic(reducta, path, arguments.samples, arguments.cores_only)
        return
    print(f"{'table':20}attributes   gamma  Reducta ms  scikit-rough ms  ratio")
    for path in arguments.tables:
        for share in 0.5, 1.0:
            compare_gamma(reducta, path, share)


if __name__ == "__main__":
    main()
