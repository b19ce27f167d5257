"""Times Reducta beside its peers, checks that their answers agree, and draws the ratios. `make bench` runs it."""

import argparse
import json
import math
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import chart
import numpy as np
from contestant import JOBS

ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS", "RAYON_NUM_THREADS"], "1")
# The rows, attributes, values and classes of the tables that are made when none is given.
GENERATED = {"narrow": (2000, 20, 3, 3), "wide": (80, 40, 2, 2), "tall": (100_000, 24, 4, 4)}
# A job that takes Reducta less than this is not raced: a peer's time would be mostly its start.
LEAST_SECONDS = 0.0005


@dataclass
class Result:
    seconds: float
    # None if the limit was reached.
    answer: float | None


def generate(folder: Path) -> Path:
    """Tables whose decision follows from five attributes, but is random in a tenth of the rows."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, (rows, width, values, classes) in GENERATED.items():
        random = np.random.default_rng(1)
        cells = random.integers(values, size=(rows, width))
        signal_part = (cells[:, 0] * cells[:, 1] + cells[:, 2:5].max(1)) % classes
        decisions = np.where(random.random(rows) < 0.1, random.integers(classes, size=rows), signal_part)
        header = ",".join([*(f"a{column + 1}" for column in range(width)), "class"])
        np.savetxt(folder / f"{name}.csv", np.column_stack([cells, decisions]), "%d", ",", header=header, comments="")
    return folder


def enter(job: str, contestant: str, table: Path, arguments: argparse.Namespace) -> Result | str:
    """A contestant's result, or why there is none."""
    python = arguments.peers / "rough" / "bin" / "python" if contestant == "scikit-rough" else sys.executable
    command = [python, "-B", Path(__file__).with_name("contestant.py"), job, contestant, table, str(arguments.limit)]
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(
            command, cwd=folder, env=os.environ | ONE_THREAD, capture_output=True, text=True, check=False
        )
        if done.returncode == -signal.SIGPROF:
            return Result(arguments.limit, None)
        if done.returncode != 0:
            return (done.stderr.strip() or f"status {done.returncode}").splitlines()[-1]
        return Result(**json.loads(Path(folder, "result.json").read_text()))


def figure(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def race(job: str, table: Path, arguments: argparse.Namespace, faults: list[str]) -> Iterator[chart.Point]:
    """Prints a line for each peer."""
    title, (_, *peers) = JOBS[job].title, JOBS[job].contestants
    start, ours = f"{title:33}{table.stem:20}", enter(job, "Reducta", table, arguments)
    if isinstance(ours, str) or ours.answer is None or ours.seconds < LEAST_SECONDS:
        reason = ours if isinstance(ours, str) else "over the limit" if ours.answer is None else "too quick to time"
        print(f"{start}not raced (Reducta: {reason})", flush=True)
        return
    for peer in peers:
        if peer in ("frobby", "findminhs") and not shutil.which(peer):
            continue
        theirs = enter(job, peer, table, arguments)
        if isinstance(theirs, str):
            print(f"{start}{peer:14}failed: {theirs}", flush=True)
            continue
        over, ratio = ">" if theirs.answer is None else "", theirs.seconds / ours.seconds
        verdict = f"{ours.answer:g} {JOBS[job].unit}"
        if theirs.answer is not None and not math.isclose(theirs.answer, ours.answer):
            verdict = f"DISAGREE: {theirs.answer:g} against Reducta's {verdict}"
            faults.append(f"{title}, {table.stem}, {peer}")
        else:
            yield chart.Point(f"{title}: {peer}", table.stem, ratio, theirs.answer is None)
        times = f"{figure(1000 * ours.seconds):>11}{over + figure(1000 * theirs.seconds):>10}{over + figure(ratio):>8}"
        print(f"{start}{peer:14}{times}  {verdict}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "tables", nargs="*", type=Path, help="CSV files, or folders of them; by default, generated ones"
    )
    parser.add_argument("--peers", type=lambda text: Path(text).absolute(), required=True, help="where they are")
    parser.add_argument("--jobs", nargs="*", choices=JOBS)
    parser.add_argument("--limit", type=int, default=10, help="the CPU seconds that one run may take")
    parser.add_argument("--chart", type=Path, required=True)
    arguments = parser.parse_args()
    places = arguments.tables or [generate(arguments.peers / "tables")]
    tables = [
        path.absolute() for place in places for path in (sorted(place.glob("*.csv")) if place.is_dir() else [place])
    ]
    if not tables or not all(table.is_file() for table in tables):
        parser.error("each table must be a file, or a folder that holds *.csv")
    for program in "frobby", "findminhs":
        if not shutil.which(program):
            print(f"{program} is not installed, and is left out")

    print(f"{'job':33}{'table':20}{'peer':14}{'Reducta ms':>11}{'peer ms':>10}{'ratio':>8}  answer")
    faults: list[str] = []
    points = [
        point for job in arguments.jobs or JOBS for table in tables for point in race(job, table, arguments, faults)
    ]
    if points:
        chart.draw(points, arguments.chart)
        print(f"The chart is {arguments.chart}")
    if faults:
        sys.exit("The answers disagree: " + "; ".join(faults))


if __name__ == "__main__":
    main()
