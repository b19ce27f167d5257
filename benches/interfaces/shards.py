"""`shards.py [WIDTH]`: the processor time to count the reducts of a random matrix of 2,000 rows with 12 ones each, whole
and in shards."""

import sys
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np

SHARDS = 256


def timed(job: Callable[[], Any]) -> tuple[float, Any]:
    start = time.process_time()
    result = job()
    return time.process_time() - start, result


def main(width: str = "38") -> None:
    reducta = import_module("reducta")
    matrix = np.random.default_rng(1).permuted(np.tile(np.arange(int(width)) < 12, (2000, 1)), axis=1)
    options: dict[str, Any] = {"method": "all", "count": True, "threads": 1}

    def shard(number: int) -> Any:
        return reducta.reducts_shard(reducta.discernibility_matrix(matrix), shard=f"{number}/{SHARDS}", **options)

    whole, found = timed(lambda: reducta.reducts(reducta.discernibility_matrix(matrix), **options))
    seconds, parts = zip(*(timed(partial(shard, number)) for number in range(1, SHARDS + 1)), strict=True)
    merging, merged = timed(lambda: reducta.merge_reducts(parts))
    assert merged.info == found.info
    total = sum(seconds) + merging
    print(f"{found.count} reducts in {whole:.2f} s; {SHARDS} shards and their merge in {total:.2f} s")
    print(f"ratio {total / whole:.2f}; the largest shard is {max(seconds) / total:.2%} of the total")


if __name__ == "__main__":
    main(*sys.argv[1:])
