"""Times each feature through Rust, C, R, pandas, Polars and the command line, on generated tables and one thread.

Usage: run.py FOLDER COMMAND [--scale N] [--only PATTERN] [--rounds N].
`make bench-interfaces` builds the drivers in FOLDER.

A driver is run as `driver FILE ROWS CELLS VERB [OPTION=VALUE]...`. FILE holds 32-bit integers, column after column, of
which it makes columns of CELLS: integers, doubles, codes with their labels, or text. The label of 7 is `v7`. If CELLS is
`problem`, FILE is the name of one. The driver then prints the seconds that each of five runs takes from those columns to
the result as a table, and stops sooner once a second has passed. For `predict` it first fits 20 rules.
A tree is three tables: its nodes, its branches and its counts.

The command line is timed as a whole process, from a CSV file to JSON. So it is set beside a whole process of the Rust
driver, which reads that file and runs once if CELLS is `csv`. Both load their model from FILE.json.
"""

import argparse
import os
import re
import subprocess
import sys
import time
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import numpy as np

HERE = Path(__file__).parent
# Rows, attributes, values, classes, and the share of decisions that are random.
SHAPES = {
    "small": (100, 12, 3, 3, 0.02),
    "tall": (200_000, 20, 4, 3, 0.001),
    "wide": (300, 5_000, 3, 2, 0.02),
    "classes": (50_000, 12, 6, 1_000, 0.02),
    "values": (100_000, 10, 20_000, 3, 0.02),
    "inconsistent": (300_000, 7, 3, 4, 0.6),
    "hard": (60, 42, 2, 2, 1.0),
    "deep": (400, 13, 2, 2, 1.0),
}
UNSCALED = ("small", "hard", "deep")
# glibc gives freed memory back to the system until the process has freed one large block, which some drivers happen to do
# while they load. These are the thresholds that it ends with, so that every driver has the same.
MALLOC = "glibc.malloc.mmap_threshold=33554432:glibc.malloc.trim_threshold=67108864"
LARGE = "small tall wide classes values inconsistent"
TYPED = " ".join(f"{shape}/{cells}" for shape in ("tall", "wide") for cells in ("doubles", "codes", "text"))
JOBS = [
    ("describe", LARGE),
    ("core", LARGE),
    ("reducts", f"{LARGE} {TYPED} salesman:5/problem"),
    ("reducts method=all", "small hard"),
    ("reducts method=all-shortest", "small hard tall"),
    ("dynamic samples=10 cores-only=true", LARGE),
    ("regions", LARGE),
    ("hierarchy target=1", LARGE),
    ("rules", LARGE),
    ("rules method=greedy", LARGE),
    ("tree", f"{LARGE} sorting:8/problem"),
    ("tree method=optimal cost=errors max-depth=2", "small tall inconsistent"),
    ("count costs=depth", "small deep inconsistent"),
    ("front", "small deep inconsistent"),
    ("bounds", "small deep inconsistent"),
    ("proof", "small deep inconsistent"),
    ("fit max-rules=20", LARGE),
    ("validate model=tree folds=3", LARGE),
    ("predict", "small tall wide"),
    ("predict probabilities=true", "small tall classes values inconsistent"),
    ("predict reasons=true", "small tall"),
]


class Source(NamedTuple):
    """What a driver is told of its table."""

    file: str
    rows: int
    cells: str


def generate(folder: Path, table: str, scale: float) -> Source:
    """Writes a table, named as SHAPE or SHAPE/CELLS, as integers and as CSV."""
    shape, _, kind = table.partition("/")
    if kind == "problem":
        return Source(shape, 0, kind)
    rows, width, values, classes, noise = SHAPES[shape]
    if shape == "wide":
        width = round(width * scale)
    elif shape not in UNSCALED:
        rows = round(rows * scale)
    random = np.random.default_rng(1)
    cells = random.integers(values, size=(width + 1, rows), dtype=np.int32)
    coarse = cells[:4] * min(values, 6) // values
    concept = [1, 6, 36, 216] @ coarse if classes > 4 else coarse[0] + (coarse[1] > coarse[2])
    cells[-1] = np.where(random.random(rows) < noise, random.integers(classes, size=rows), concept % classes)
    path = folder / f"{shape}.bin"
    cells.tofile(path)
    names = [f"a{number + 1}" for number in range(width + 1)]
    import_module("polars").DataFrame(cells, names, orient="col").write_csv(path.with_suffix(".csv"))
    return Source(str(path), rows, kind or "integers")


def csv_of(source: Source) -> str:
    return str(Path(source.file).with_suffix(".csv"))


def drive(driver: list[str], source: Source, job: str) -> float:
    return min(map(float, subprocess.check_output([*driver, *map(str, source), *job.split(), "threads=1"]).split()))


def command_line(command: str, source: Source, job: str) -> float:
    verb, *settings = job.split()
    table = f"--problem={source.file}" if source.cells == "problem" else csv_of(source)
    words = [command, verb, table, "--json", "--threads=1"]
    words += [f"--{setting.removesuffix('=true')}" for setting in settings]
    if verb == "predict":
        words += ["--model", f"{table}.json"]
    return process(words)


def process(words: list[str]) -> float:
    times: list[float] = []
    while len(times) < 5 and sum(times) < 1:
        start = time.perf_counter()
        subprocess.run(words, check=True, stdout=subprocess.DEVNULL)
        times.append(time.perf_counter() - start)
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("command")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the rows, or the columns of the wide table")
    parser.add_argument("--only", default="", help="a regular expression, sought in `JOB TABLE`")
    parser.add_argument("--rounds", type=int, default=1, help="how often each driver is started; the best counts")
    arguments = parser.parse_args()
    os.environ.setdefault("GLIBC_TUNABLES", MALLOC)
    rust, python = [str(arguments.folder / "rust")], [sys.executable, str(HERE / "driver.py")]
    drivers = [
        [str(arguments.folder / "c")],
        ["Rscript", str(HERE / "driver.R")],
        [*python, "pandas"],
        [*python, "polars"],
    ]
    print(
        f"{'job':45}{'table':19}{'Rust ms':>9}", *(f"{name:>7}" for name in ("C", "R", "pandas", "Polars", "command"))
    )
    for table in dict.fromkeys(table for _, tables in JOBS for table in tables.split()):
        jobs = [job for job, tables in JOBS if table in tables.split() and re.search(arguments.only, f"{job} {table}")]
        if not jobs:
            continue
        source = generate(arguments.folder, table, arguments.scale)
        for job in jobs:
            runs = [partial(drive, driver, source, job) for driver in (rust, *drivers)]
            if source.cells == "integers":
                if job.startswith("predict"):
                    fit = ["fit", csv_of(source), "--max-rules=20", "--output", f"{csv_of(source)}.json"]
                    subprocess.run([arguments.command, *fit], check=True, capture_output=True)
                read = [*rust, csv_of(source), "0", "csv", *job.split(), "threads=1"]
                runs += [partial(process, read), partial(command_line, arguments.command, source, job)]
            elif source.cells == "problem":
                runs += [runs[0], partial(command_line, arguments.command, source, job)]
            rounds = [[run() for run in runs] for _ in range(arguments.rounds)]
            own, *times = map(min, zip(*rounds, strict=True))
            ratios = [each / own for each in times[:4]] + ([times[5] / times[4]] if times[4:] else [])
            print(f"{job:45}{table:19}{1000 * own:9.1f}", *(f"{ratio:7.2f}" for ratio in ratios), flush=True)


if __name__ == "__main__":
    main()
