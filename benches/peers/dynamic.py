"""Times dynamic reducts against as many static runs, by the clock, on one thread and on two."""

import argparse
import timeit
from pathlib import Path

from library import C, make, ranks, table


def compare(path: Path, samples: int) -> None:
    whole = table(ranks(path))

    def static() -> None:
        C.reducta_reducts_free(make("find_reducts", whole, method="all"))

    def dynamic(threads: int) -> float:
        settings = {"samples": samples, "lambda": 0.8, "threads": threads}
        return min(
            timeit.repeat(lambda: C.reducta_frame_free(make("find_dynamic", whole, **settings)), number=1, repeat=3)
        )

    runs = samples * min(timeit.repeat(static, number=1, repeat=3))
    print(f"{path.stem:20}{dynamic(1) / runs:10.2f}{dynamic(2) / runs:13.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="+", type=Path)
    parser.add_argument("--samples", type=int, default=100)
    arguments = parser.parse_args()
    print(f"{'table':20}one thread  two threads")
    for each in arguments.tables:
        compare(each, arguments.samples)
