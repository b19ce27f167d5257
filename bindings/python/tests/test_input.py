"""Data frames, arrays and files as tables."""

import datetime
import fractions

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import reducta


def labels(column, frame=dict):
    """The labels that the library sees in a column of different cells."""
    table = reducta.Table(frame({"x": column, "d": list(range(len(column)))}), nominal="x")
    conditions = reducta.rules(table, method="reduct", attributes="x", sort="decision").conditions()
    return conditions.to_dict()["value"]


def test_every_kind_of_table_gives_the_same_reducts(zoo, root):
    wanted = list(reducta.reducts(root / "examples/data/zoo.csv", method="all"))
    arrow = pa.Table.from_pandas(zoo)
    for data in [
        zoo,
        zoo.astype("category").set_axis(zoo.index[::-1]),
        zoo.astype(object),
        zoo.convert_dtypes(dtype_backend="pyarrow"),
        zoo.to_records(index=False),
        zoo.to_dict("list"),
        pl.from_arrow(arrow),
        arrow,
        arrow.to_reader(max_chunksize=7),
        reducta.Table(zoo),
    ]:
        assert list(reducta.reducts(data, method="all")) == wanted
    assert len(wanted) == 33
    assert len(reducta.reducts(zoo.to_numpy(), method="all")) == 33
    assert list(reducta.reducts(zoo.drop(columns="type"), zoo["type"], method="all")) == wanted
    backwards = reducta.reducts(zoo[zoo.columns[::-1]], decision="type", method="all")
    assert {names[::-1] for names in backwards} == set(wanted)


def test_a_matrix_has_numbered_columns_whatever_its_layout():
    matrix = np.array([[0, 0, 7], [0, 1, 7], [1, 1, 7]])
    for data in [matrix, np.asfortranarray(matrix), matrix.astype(">f4"), matrix.astype(np.uint8), matrix.tolist()]:
        assert list(reducta.reducts(data, ["p", "q", "q"], method="all")) == [("a2",)]


@pytest.mark.parametrize(
    ("column", "wanted"),
    [
        (np.array([True, False]), ["true", "false"]),
        (np.array([2**64 - 1, 2**64 - 2], np.uint64), [str(2**64 - 1), str(2**64 - 2)]),
        (np.array([-(2**63), 0]), [str(-(2**63)), "0"]),
        (np.ma.masked_array([3, 4, 5], [0, 1, 0], dtype=np.int8), ["3", None, "5"]),
        (np.array([0.5, np.nan, np.inf], np.float16), ["0.5", None, "inf"]),
        (np.array([b"a", "é".encode()]), ["a", "é"]),
        ([1, "one", None, 2.5], ["1", "one", None, "2.5"]),
        ([2**53 + 1, None, 2**53], [str(2**53 + 1), None, str(2**53)]),
        ([10**30, 1], [str(10**30), "1"]),
        (["NA", "?", "", pd.NA], ["NA", "?", "", None]),
        (pd.Series([2**53 + 1, None], dtype="Int64"), [str(2**53 + 1), None]),
        (pd.Series([True, None, False], dtype="boolean"), ["true", None, "false"]),
        (pd.Series([1.5, None], dtype="double[pyarrow]"), ["1.5", None]),
        (pd.Series([0, 1.5], dtype="Sparse[float]"), ["0", "1.5"]),
        (pd.Categorical([2.0, None, 1.5]), ["2", None, "1.5"]),
        (pl.Series([2**53 + 1, None]), [str(2**53 + 1), None]),
    ],
)
def test_cells_keep_their_labels(column, wanted):
    assert labels(column) == wanted


def test_slices_of_arrow_data_are_read_from_their_offset():
    long = "a string that is too long for its view"
    column = ["x", None, long, "y", long + "!", "z"]
    for frame in [pl.DataFrame({"x": column, "d": range(6)}), pa.table({"x": column, "d": range(6)})]:
        assert labels(column[1:5], lambda _, frame=frame: frame.slice(1, 4)) == column[1:5]
    assert labels([None], pa.table) == labels([None], pl.DataFrame)


def test_long_categorical_columns_of_polars_are_read_by_their_codes():
    kind = pl.Categorical(pl.Categories("shared"))
    cells = {
        "a": ["y", None, "x"] * 1500,
        "n": [1, 1, 2] * 1500,
        "": ["p", "q", "p"] * 1500,
        "d": ["u", "v", "w"] * 1500,
    }
    data = pl.DataFrame(cells).cast({"a": kind, "d": kind})
    assert reducta.describe(data) == reducta.describe(cells) and str(reducta.rules(data)) == str(reducta.rules(cells))


def test_ordered_categories_take_thresholds():
    sizes, decisions = ["small", "large", "medium"], ["p", "q", "p"]
    order = ["small", "medium", "large"]
    for data in [
        pd.DataFrame({"size": pd.Categorical(sizes, order, ordered=True), "d": decisions}),
        pl.DataFrame({"size": pl.Series(sizes, dtype=pl.Enum(order)), "d": decisions}),
    ]:
        assert list(reducta.decision_tree(data).branches()["op"]) == ["<=", ">"]


def test_lists_are_sets_of_decisions():
    columns = {"a": [0, 0, 1], "b": [0, 1, 1], "d": [["p", "q"], ["p", "r"], ["q", "r"]]}
    sets = {**columns, "d": [frozenset(cell) for cell in columns["d"]]}
    for data in [columns, pd.DataFrame(columns), pd.DataFrame(sets), pl.DataFrame(columns), pa.table(columns)]:
        assert list(reducta.reducts(data, method="all")) == [("a",), ("b",)]


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pa.table])
def test_an_unsupported_type_names_its_column_unless_that_is_ignored(frame):
    data = frame(
        {"when": [datetime.datetime(2020, 1, d, tzinfo=datetime.UTC) for d in (1, 2)], "a": [0, 1], "d": [0, 1]}
    )
    with pytest.raises(reducta.DataError, match="column `when`"):
        reducta.core(data)
    assert reducta.core(data, ignore="when") == ("a",)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ({"x": ["a\0b", "c"], "d": [0, 1]}, "column `x`.*NUL"),
        ({"x": ["\ud800", "c"], "d": [0, 1]}, "column `x`.*Unicode"),
        ({"x": [b"\xff", b"c"], "d": [0, 1]}, "column `x`.*UTF-8"),
        ({"x": np.array([1j, 2j]), "d": [0, 1]}, "column `x`.*complex"),
        ({"x": [{}, {}], "d": [0, 1]}, "column `x`"),
        ({"x": np.eye(2), "d": [0, 1]}, "column `x`.*dimensions"),
        ({"x": [0], "d": [0, 1]}, "has 2 rows"),
        (pd.DataFrame([[0, 1]], columns=["x", "x"]), "two columns are named `x`"),
        (pl.DataFrame({"x": pl.Series([1], dtype=pl.Int128), "d": [0]}), "column `x`"),
        (pl.Series([1, 2]), "Arrow stream"),
        (np.arange(3), "is no table"),
        (None, "is no table"),
        (pd.DataFrame(), "no column"),
    ],
)
def test_bad_data_is_an_error_that_names_the_cause(data, words):
    with pytest.raises(reducta.DataError, match=words):
        reducta.core(data)


def test_files_take_the_options_of_reading_and_are_written(zoo, tmp_path):
    reducta.Table(zoo).write(tmp_path / "zoo.tsv", attributes=["milk", "legs"])
    assert reducta.describe(tmp_path / "zoo.tsv", separator="tab", ignore="milk", time_limit=60).attributes == 1
    with pytest.raises(OSError, match="absent"):
        reducta.core(tmp_path / "absent.csv")


def test_python_values_become_options(zoo, iris):
    assert reducta.reducts(zoo, alpha=fractions.Fraction(1, 4), max_length=None).info.alpha == 0.25
    assert reducta.reducts(zoo, time_limit=datetime.timedelta(minutes=1), threads=np.int64(1)).info.time_limit == 60
    assert "legs" not in reducta.reducts(zoo.assign(feet=zoo.legs), decision="type", costs={"legs": 2.5})[0]
    assert reducta.dynamic_reducts(zoo, lambda_=0.6, subtables=[range(1, 90), [1, 2]]).lambda_ == 0.6
    table = reducta.Table(iris, discretize="width", bins=2)
    assert reducta.Table(iris, cuts=table.cuts()).cuts_option() == table.cuts_option()
    assert reducta.core(iris, cuts={iris.columns[0]: [5, 6.5]}).info.cuts["cut"][:2].tolist() == [5, 6.5]
    assert "max-length" in reducta.options()["name"]
    with pytest.raises(reducta.OptionError, match="did you mean `max-length`"):
        reducta.reducts(zoo, max_lenght=3)
    with pytest.raises(reducta.OptionError, match="`ignore` is an option of table"):
        reducta.reducts(table, ignore="x")


@pytest.mark.parametrize("dtype", ["int32", "int64", "float64"])
def test_a_wide_frame_keeps_its_names_and_the_least_32_bit_number(dtype):
    cells = np.zeros((3, 150), dtype)
    cells[:, 70], cells[:, -1] = [-(2**31), 0, 0], [1, 0, 0]
    assert list(reducta.rules(pd.DataFrame(cells)).to_dict()["conditions"]) == ["70 = 0", "70 = -2147483648"]


def cells_of(data, tmp_path):
    """Every cell as the library has it, and what it takes each column for."""
    table = reducta.Table(data, missing_decision="keep", discretize="none")
    table.write(tmp_path / "cells.csv")
    return (tmp_path / "cells.csv").read_text(), reducta.describe(table), table._types


@pytest.mark.parametrize("dtype", ["?", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", "f8", ">i4"])
def test_a_matrix_is_read_as_its_columns_are(dtype, tmp_path):
    cells = np.random.default_rng(1).integers(-3, 3, (1100, 19)).astype(dtype)
    wanted = cells_of({f"a{index + 1}": column.tolist() for index, column in enumerate(cells.T)}, tmp_path)
    for matrix in [cells, np.asfortranarray(cells), cells.repeat(2, axis=1)[:, ::2], np.ma.masked_array(cells)]:
        assert cells_of(matrix, tmp_path) == wanted


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
@pytest.mark.parametrize("large", [2**31, 2**53 + 1])
def test_a_wide_frame_of_mixed_types_is_read_as_its_columns_are(frame, large, tmp_path, monkeypatch):
    monkeypatch.setattr("reducta._wide._MOST_CELLS", 3 * 110)
    mixed = [np.array([0, 1, 2], np.int8), np.array([0.5, np.nan, 2], np.float32), np.array([2**24 + 1, 0, 0], "i4")]
    columns = [*mixed * 50, np.array([large, large - 1, 0]), *[np.array([True, False, True])] * 101, list("xyx")]
    columns += [*mixed * 40, np.array([2**64 - 1, 0, 0], np.uint64).astype(str), np.array([3, 4, 3])]
    named = {f"größe {index}": column for index, column in enumerate(columns)}
    assert cells_of(frame(named), tmp_path) == cells_of(named, tmp_path)


def labelled_columns(seed, labels):
    """Columns that each have some of the labels, and now and then a missing cell."""
    random = np.random.default_rng(seed)
    pools = [random.choice(np.array([*labels, None], object), 3) for _ in range(260)]
    return {f"c{index}": [*random.choice(pool, 5), labels[index % 2]] for index, pool in enumerate(pools)}


LABELS = [["b", "a", "", "10", "9", "größe", "a label of over sixteen bytes"], [f"v{n}" for n in range(300, 0, -1)]]


@pytest.mark.parametrize("labels", LABELS)
@pytest.mark.parametrize("kind", ["object", "string[python]", "string[pyarrow]", "category", "shared", "ordered"])
def test_text_in_a_wide_frame_of_pandas_is_read_as_its_columns_are(kind, labels, tmp_path, monkeypatch):
    monkeypatch.setattr("reducta._wide._MOST_CELLS", 6 * 110)
    dtype = pd.CategoricalDtype(labels, kind == "ordered") if kind in ("shared", "ordered") else kind
    series = {name: pd.Series(cells, dtype=dtype) for name, cells in labelled_columns(1, labels).items()}
    assert cells_of(pd.DataFrame(series), tmp_path) == cells_of(series, tmp_path)
    monkeypatch.delattr(pd.DataFrame, "_iter_column_arrays")
    assert cells_of(pd.DataFrame(series), tmp_path) == cells_of(series, tmp_path)


@pytest.mark.parametrize("labels", LABELS)
@pytest.mark.parametrize("kind", ["text", "categories", "ranks", "other ranks"])
def test_text_in_a_wide_frame_of_polars_is_read_as_its_stream_is(kind, labels, tmp_path):
    def dtype(index):
        order = labels[::-1] if kind == "other ranks" and index % 2 else labels
        return {"text": pl.String, "categories": pl.Categorical}.get(kind) or pl.Enum(order)

    class Stream:
        def __arrow_c_stream__(self, schema=None):
            return frame.__arrow_c_stream__()

    named = enumerate(labelled_columns(2, labels).items())
    frame = pl.DataFrame([pl.Series(name, cells, dtype(index)) for index, (name, cells) in named])
    assert cells_of(frame, tmp_path)[:2] == cells_of(Stream(), tmp_path)[:2]


def test_nulls_in_a_wide_frame_of_polars_are_missing(tmp_path):
    columns = [*[[1, None, 3]] * 100, *[[True, None, False]] * 100, [None] * 3, [1, 2, 1]]
    named = {f"c{index}": column for index, column in enumerate(columns)}
    assert cells_of(pl.DataFrame(named), tmp_path)[0] == cells_of(named, tmp_path)[0]


@pytest.mark.parametrize(("name", "words"), [("a\0b", "NUL"), ("\ud800", "Unicode"), ("0", "two columns")])
def test_a_bad_name_in_a_wide_frame_is_an_error(name, words):
    with pytest.raises(reducta.DataError, match=words):
        reducta.core(pd.DataFrame(np.zeros((2, 121)), columns=pd.Index([*map(str, range(120)), name], object)))
