"""Times each feature through Rust, C, R, Python and the command line, on generated tables and one thread.

Usage: run.py FOLDER COMMAND [--scale N] [--only WORD]. `make bench-interfaces` builds the drivers in FOLDER.

A driver loads FILE, which holds 32-bit integers column after column. It then prints the seconds that each of three runs
takes from those columns to the result as a table. For `predict` it first fits 20 rules. The command line starts from a
CSV file and prints JSON, so on large tables its figure leaves out how much longer `describe` takes than in Rust.
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path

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
}
LARGE = "small tall wide classes values inconsistent"
JOBS = [
    ("describe", LARGE),
    ("core", LARGE),
    ("reducts", LARGE),
    ("reducts method=all", "small hard"),
    ("reducts method=all-shortest", "small hard tall"),
    ("dynamic samples=10 cores-only=true", LARGE),
    ("regions", LARGE),
    ("hierarchy target=1", LARGE),
    ("rules", LARGE),
    ("rules method=greedy", LARGE),
    ("tree", LARGE),
    ("tree method=optimal cost=errors max-depth=2", "small tall inconsistent"),
    ("bounds", "small"),
    ("fit max-rules=20", LARGE),
    ("validate model=tree folds=3", LARGE),
    ("predict probabilities=true", "small tall values inconsistent"),
    ("predict reasons=true", "small tall"),
]


def generate(folder: Path, shape: str, scale: float) -> tuple[Path, int]:
    """Writes a table as integers and as CSV, and gives the first file and the number of rows."""
    rows, width, values, classes, noise = SHAPES[shape]
    if shape == "wide":
        width = round(width * scale)
    elif shape not in ("small", "hard"):
        rows = round(rows * scale)
    random = np.random.default_rng(1)
    cells = random.integers(values, size=(width + 1, rows), dtype=np.int32)
    coarse = cells[:4] * min(values, 6) // values
    concept = [1, 6, 36, 216] @ coarse if classes > 4 else coarse[0] + (coarse[1] > coarse[2])
    cells[-1] = np.where(random.random(rows) < noise, random.integers(classes, size=rows), concept % classes)
    path = folder / f"{shape}.bin"
    cells.tofile(path)
    header = ",".join(f"a{number + 1}" for number in range(width + 1))
    np.savetxt(path.with_suffix(".csv"), cells.T, "%d", ",", header=header, comments="")
    return path, rows


def drive(driver: list[str], path: Path, rows: int, job: str) -> float:
    return min(map(float, subprocess.check_output([*driver, path, str(rows), *job.split(), "threads=1"]).split()))


def command_line(command: str, path: Path, job: str) -> float:
    verb, *settings = job.split()
    words = [command, verb, str(path.with_suffix(".csv")), "--json", "--threads=1"]
    words += [f"--{setting.removesuffix('=true')}" for setting in settings]
    if verb == "predict":
        model = str(path.with_suffix(".json"))
        subprocess.run([command, "fit", words[2], "--max-rules=20", "--output", model], check=True, capture_output=True)
        words += ["--model", model]

    def once() -> float:
        start = time.perf_counter()
        subprocess.run(words, check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - start

    return min(once() for _ in range(3))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("command")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the rows, or the columns of the wide table")
    parser.add_argument("--only", default="", help="the jobs and tables whose line holds this")
    arguments = parser.parse_args()
    rust, c = [str(arguments.folder / "rust")], [str(arguments.folder / "c")]
    drivers = [c, ["Rscript", str(HERE / "driver.R")], [sys.executable, str(HERE / "driver.py")]]
    print(f"{'job':45}{'table':13}{'Rust ms':>9}{'C':>6}{'R':>6}{'Python':>7}{'command':>8}")
    for shape in SHAPES:
        jobs = [job for job, shapes in JOBS if shape in shapes.split() and arguments.only in f"{job} {shape}"]
        if not jobs:
            continue
        path, rows = generate(arguments.folder, shape, arguments.scale)
        reading = command_line(arguments.command, path, "describe") - drive(rust, path, rows, "describe")
        for job in jobs:
            own, times = drive(rust, path, rows, job), [drive(driver, path, rows, job) for driver in drivers]
            times.append(command_line(arguments.command, path, job) - reading * (shape != "small"))
            ratios = "".join(f"{each / own:{width}.2f}" for each, width in zip(times, (6, 6, 7, 8), strict=True))
            print(f"{job:45}{shape:13}{1000 * own:9.1f}{ratios}", flush=True)


if __name__ == "__main__":
    main()
