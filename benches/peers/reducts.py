"""Times one greedy reduct against scikit-rough's, each on one thread and from a table in memory.

scikit-rough needs an environment of its own, with `scikit-learn<1.6` and `pandas<3`.

Usage: python benches/peers/reducts.py TABLE.csv...   (after `cargo build --release`)
"""

import sys
import timeit
from pathlib import Path

from skrough.algorithms.reducts import get_approx_reduct_greedy_heuristic  # type: ignore[import-not-found]
from skrough.disorder_measures import conflicts_count  # type: ignore[import-not-found]

from trees import LIBRARY, Reducta, ranks


def race(path: Path) -> str:
    cells, reducta = ranks(path), Reducta(LIBRARY)
    table, codes = reducta.table(cells), cells.astype(int)

    def ours() -> None:
        reducta.library.reducta_reducts_free(reducta.make("find_reducts", table))

    def theirs() -> None:
        get_approx_reduct_greedy_heuristic(codes[:, :-1], codes[:, -1], conflicts_count, 0.0, seed=1, n_jobs=1)

    mine, peer = (1000 * min(timeit.repeat(run, number=1, repeat=3)) for run in (ours, theirs))
    return f"{path.stem}: Reducta {mine:.1f} ms, scikit-rough {peer:.0f} ms, {peer / mine:.1f}x"


if __name__ == "__main__":
    for name in sys.argv[1:]:
        print(race(Path(name)))
