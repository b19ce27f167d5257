"""The chart of ratios: a line for each job and peer, and a mark on it for each table."""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#332288", "#777777"]


@dataclass
class Point:
    line: str
    table: str
    # The peer's time over Reducta's.
    ratio: float
    # Whether the peer was stopped, so that the true ratio is higher.
    at_least: bool


def draw(points: list[Point], path: Path) -> None:
    matplotlib = import_module("matplotlib")
    matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "", "font.size": 9, "text.parse_math": False})
    lines, tables = list(dict.fromkeys(p.line for p in points)), sorted({p.table for p in points})
    figure = import_module("matplotlib.figure").Figure((8.5, 1.6 + 0.28 * len(lines)), layout="constrained")
    axes = figure.subplots()
    for index, table in enumerate(tables):
        # With more tables than colours, a colour would name none of them.
        colour, label = (COLOURS[index], table) if len(tables) <= len(COLOURS) else (COLOURS[0], None)
        axes.plot([], [], "o", color=colour, label=label)
        for point in (point for point in points if point.table == table):
            height = lines.index(point.line) + 0.5 * ((index + 0.5) / len(tables) - 0.5)
            axes.plot(point.ratio, height, ">" if point.at_least else "o", color=colour, markersize=5)
    axes.plot([], [], ">", color="black", label="at least: the peer was stopped")
    axes.axvline(1, color="black", linewidth=1)
    axes.set(xscale="log", xlabel="the peer's time over Reducta's; left of 1, Reducta loses")
    axes.set_yticks(range(len(lines)), lines)
    axes.set_ylim(len(lines) - 0.5, -0.5)
    axes.xaxis.set_major_formatter("{x:,g}")
    axes.xaxis.set_minor_formatter("")
    axes.grid(color="#e4e4e4")
    figure.legend(loc="outside lower center", ncols=4, frameon=False)
    figure.savefig(path, metadata={"Date": None, "Creator": None})
