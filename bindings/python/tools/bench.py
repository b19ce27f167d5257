"""The benchmarks of the Python package.

bench.py frames PROGRAM   a greedy reduct of 1,000,000 x 50 cells, beside the same call in PROGRAM, which is the R
                          package's bench.rs; each figure is the least of three runs
bench.py shards [WIDTH]   counting the reducts of a random matrix of 2,000 rows with 12 ones each, whole and in shards;
                          the figures are processor time
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import numpy as np
import pandas
import polars

import reducta

T = TypeVar("T")
LABELS = ["north", "east", "south", "west"]
ROWS, SHARDS = 1_000_000, 256


def timed(job: Callable[[], T], clock: Callable[[], float] = time.process_time) -> tuple[float, T]:
    start = clock()
    result = job()
    return clock() - start, result


def frames(program: str) -> None:
    cells = np.random.default_rng(1).integers(0, 4, (50, ROWS), np.uint8)
    cells[49] = (cells[0] + cells[1] * cells[2] + (cells[3] > cells[4])) % 4
    texts = polars.Series(LABELS)
    kinds: list[tuple[str, str, Callable[[Any], Any], Callable[[Any], Any]]] = [
        ("pandas categorical", "factor", pandas.DataFrame, lambda c: pandas.Categorical.from_codes(c, LABELS)),
        ("Polars Categorical", "factor", polars.DataFrame, lambda c: texts.gather(c).cast(polars.Categorical)),
        ("Polars Enum", "factor", polars.DataFrame, lambda c: texts.gather(c).cast(polars.Enum(LABELS))),
        ("Polars String", "character", polars.DataFrame, texts.gather),
        ("Polars Int32", "integer", polars.DataFrame, lambda c: c.astype(np.int32)),
    ]
    with tempfile.NamedTemporaryFile() as file:
        cells.tofile(file.name)
        for name, kind, frame, column in kinds:
            data = frame({f"a{index + 1}": column(each) for index, each in enumerate(cells)})
            runs = [timed(partial(reducta.reducts, data), time.perf_counter) for _ in range(3)]
            seconds = min(seconds for seconds, _ in runs)
            del data
            rust, length = map(float, subprocess.check_output([program, file.name, str(ROWS), kind]).split())
            assert len(runs[0][1][0]) == length
            print(f"{name:20} Python {seconds:.3f} s   Rust {rust:.3f} s   ratio {seconds / rust:.2f}")


def shards(width: str = "38") -> None:
    matrix = np.random.default_rng(1).permuted(np.tile(np.arange(int(width)) < 12, (2000, 1)), axis=1)
    options: dict[str, Any] = {"method": "all", "count": True, "threads": 1}

    def shard(number: int) -> bytes:
        return reducta.reducts_shard(reducta.discernibility_matrix(matrix), shard=f"{number}/{SHARDS}", **options)

    whole, found = timed(lambda: reducta.reducts(reducta.discernibility_matrix(matrix), **options))
    seconds, parts = zip(*(timed(partial(shard, number)) for number in range(1, SHARDS + 1)), strict=True)
    merging, merged = timed(lambda: reducta.merge_reducts(parts))
    assert merged.info == found.info
    total = sum(seconds) + merging
    print(f"{found.count} reducts in {whole:.2f} s; {SHARDS} shards and their merge in {total:.2f} s")
    print(f"ratio {total / whole:.2f}; the largest shard is {max(seconds) / total:.2%} of the total")


if __name__ == "__main__":
    jobs: dict[str, Callable[..., None]] = {"frames": frames, "shards": shards}
    jobs[sys.argv[1]](*sys.argv[2:])
