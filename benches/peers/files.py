"""Times reading CSV files into coded columns: Reducta against pyarrow, each on one thread.

Usage: python benches/peers/files.py TABLE.csv...   (after `cargo build --release`)
"""

import argparse
import ctypes
import sys
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pyarrow  # type: ignore[import-untyped]
import pyarrow.csv  # type: ignore[import-untyped]

SUFFIX = "dylib" if sys.platform == "darwin" else "so"
LIBRARY = Path(__file__).parents[2] / "target" / "release" / f"libreducta.{SUFFIX}"


def read_with_reducta(library: ctypes.CDLL, path: Path) -> int:
    """Reads a decision table, cuts included, and returns its number of rows."""
    options, table = ctypes.c_void_p(library.reducta_options_new()), ctypes.c_void_p()
    library.reducta_options_set_text(options, b"threads", b"1", None)
    status = library.reducta_table_read(bytes(path), options, ctypes.byref(table), None)
    rows: int = library.reducta_table_rows(table)
    library.reducta_table_free(table)
    library.reducta_options_free(options)
    if status != 0:
        sys.exit(f"Reducta cannot read {path}")
    return rows


def read_with_pyarrow(path: Path) -> int:
    """Reads the columns, dictionary-encodes each, and returns the number of rows."""
    table = pyarrow.csv.read_csv(path, pyarrow.csv.ReadOptions(use_threads=False))
    encoded = [column.dictionary_encode() for column in table.columns]
    return len(encoded[0])


def milliseconds(read: Callable[[], int], repeats: int) -> float:
    """The best of several runs."""
    return 1000 * min(timeit.repeat(read, number=1, repeat=repeats))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="+", type=Path)
    parser.add_argument("--library", type=Path, default=LIBRARY)
    parser.add_argument("--repeats", type=int, default=9)
    arguments = parser.parse_args()

    library = ctypes.CDLL(str(arguments.library))
    library.reducta_options_new.restype = ctypes.c_void_p
    library.reducta_table_rows.restype = ctypes.c_size_t
    pyarrow.set_cpu_count(1)
    print(f"{'table':24}{'rows':>10}{'Reducta ms':>12}{'pyarrow ms':>12}{'ratio':>8}")
    for path in arguments.tables:
        reads = partial(read_with_reducta, library, path), partial(read_with_pyarrow, path)
        rows, peer_rows = (read() for read in reads)
        if rows != peer_rows:
            sys.exit(f"{path}: {rows} rows against {peer_rows}")
        ours, peer = (milliseconds(read, arguments.repeats) for read in reads)
        print(f"{path.stem:24}{rows:10}{ours:12.2f}{peer:12.2f}{peer / ours:8.1f}")


if __name__ == "__main__":
    main()
