"""The cases that every language must agree on, from each kind of data frame. tests/fixtures/README.md has the steps."""

import pickle
from pathlib import Path

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import reducta

FOLDER = Path(__file__).resolve().parents[3] / "tests/fixtures"
PARSERS = {"int32": int, "int64": int, "double": float, "flag": "true".__eq__, "text": str, "factor": str}
PANDAS = {"int32": "Int32", "int64": "Int64", "double": float, "flag": "boolean", "text": "str", "factor": "category"}
POLARS = {"int32": pl.Int32, "int64": pl.Int64, "double": pl.Float64, "flag": pl.Boolean, "text": pl.String}
ARROW = {"int32": "int32", "int64": "int64", "double": "double", "flag": "bool", "text": "string", "factor": "string"}


def arrow_column(kind, cells):
    array = pa.chunked_array([cells[:1], cells[1:]], pa.type_for_alias(ARROW[kind]))
    return array.dictionary_encode() if kind == "factor" else array


# How each library makes a column, and a table of columns.
LIBRARIES = {
    "lists": (lambda kind, cells: cells, dict),
    "pandas": (lambda kind, cells: pd.Series(cells, dtype=PANDAS[kind]), pd.DataFrame),
    "polars": (lambda kind, cells: pl.Series(cells, dtype=POLARS.get(kind, pl.Categorical)), pl.DataFrame),
    "pyarrow": (arrow_column, pa.table),
}


def cases():
    found = []
    for line in (FOLDER / "cases.txt").read_text(encoding="utf-8").splitlines():
        step, *fields = (field.replace("~", "\n") for field in line.split(" | "))
        if step == "case":
            found.append(pytest.param([], id=fields[0]))
        elif line and not line.startswith("#"):
            found[-1].values[0].append((step, fields))
    return found


def spelled(cell):
    if isinstance(cell, tuple):
        return "{" + ",".join(cell) + "}"
    if isinstance(cell, bool | float):
        return f"{cell:g}" if isinstance(cell, float) else str(cell).lower()
    return "?" if cell is None else str(cell)


def field(result, name):
    if name == "reducts":
        return [] if result.info["count"] and not result._listed else list(result)
    if isinstance(result, reducta.Frame | reducta.Rules) and name in result.to_dict():
        return result.to_dict()[name]
    outer, _, inner = name.partition(".")
    info = result if isinstance(result, reducta.Record) else result.info
    return info[outer].to_dict()[inner] if inner else [info[name]]


class Run:
    def __init__(self, library):
        self.column, self.frame = LIBRARIES[library]
        self.columns = self.table = self.result = self.model = self.words = None

    def call(self, step, fields):
        options = dict(field.split("=", 1) for field in fields)
        if step in ("core", "reducts", "validate"):
            return getattr(reducta, step)(self.table, **options)
        if step == "predict":
            return self.model.classify(self.table, **options)
        self.model = {
            "rules": lambda: reducta.rules(self.table, **options),
            "tree": lambda: reducta.decision_tree(self.table, **options),
            "fit": lambda: reducta.fit(self.table, **options),
            "filter": lambda: self.model.filter(**options),
            "reload": lambda: pickle.loads(pickle.dumps(self.model)),
        }[step]()
        return self.model

    def step(self, step, fields):
        self.columns = (self.columns or {}) if step == "column" else None
        if step == "column":
            kind, name, *cells = fields
            self.columns[name] = self.column(kind, [None if cell == "?" else PARSERS[kind](cell) for cell in cells])
            self.table = self.frame(self.columns)
        elif step == "file":
            self.table = FOLDER / fields[0]
        elif step == "fails":
            self.words = fields[0]
        elif step == "expect":
            assert [spelled(cell) for cell in field(self.result, fields[0])] == fields[1:]
        elif step == "shows":
            assert fields[1] in self.model.render(fields[0])
        elif self.words:
            with pytest.raises(reducta.Error) as failure:
                self.call(step, fields)
            assert self.words in str(failure.value)
            self.words = None
        else:
            self.result = self.call(step, fields)


@pytest.mark.filterwarnings("ignore::reducta.PartialWarning")
@pytest.mark.parametrize("steps", cases())
def test_case(steps):
    has_columns = any(step == "column" for step, _ in steps)
    for library in LIBRARIES if has_columns else ["lists"]:
        run = Run(library)
        for step, fields in steps:
            run.step(step, fields)
