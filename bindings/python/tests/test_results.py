"""What the functions return."""

import copy
import gc
import json
import pickle
import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import polars as pl
import pytest

import reducta

SMALL = {"a": list("xyzxy"), "b": list("uuuvv"), "d": list("pqrss")}


def paired(pairs):
    """A table whose 2^pairs reducts take one attribute from each pair."""
    return reducta.discernibility_matrix(np.kron(np.eye(pairs), [1, 1]))


def test_the_package_wraps_the_whole_c_api(root):
    declared = set(re.findall(r"(reducta_\w+)\(", (root / "include/reducta.h").read_text()))
    source = "".join(path.read_text() for path in Path(reducta.__file__).parent.glob("*.py"))
    kinds = re.findall(r'_KIND = "(\w+)"', source)
    shared = {f"reducta_{kind}_{name}" for kind in kinds for name in re.findall(r'_function\("(\w+)"\)', source)}
    freed = {f"reducta_{kind}_free" for kind in [*kinds, *re.findall(r'(?:make|own)\(\s*"(\w+)"', source)]}
    # Each of these is another way to do what the package does.
    spare = "options_set_text options_set_integer options_set_real builder_add_strings table_from_matrix frame_find"
    spare = {f"reducta_{name}" for name in [*spare.split(), "reducts_get", "builder_add_int32", "builder_add_doubles"]}
    assert declared - set(re.findall(r"reducta_\w+", source)) - shared - freed == spare


def test_reducts_are_a_sequence_of_names(zoo):
    found = reducta.reducts(zoo, method="all")
    listed = list(found)
    assert [found[index] for index in range(-33, 0)] == listed == found[:] and listed[5] in found
    assert [tuple(np.array(found.attributes)[row]) for row in found.to_numpy()] == listed
    assert found.to_pandas()["attributes"].tolist() == listed
    assert repr(found).startswith("<33 reducts") and found.complete and found.render("csv").count("\n") == 34
    assert reducta.check(zoo, attributes=listed[0]).reduct
    assert set(reducta.core(zoo)) == set.intersection(*map(set, listed))
    assert all(set(clause) & set(listed[0]) for clause in reducta.clauses(zoo))
    with pytest.raises(IndexError):
        found[33]


def test_counts_keep_all_their_digits():
    counted = reducta.reducts(paired(20), method="all", count=True)
    assert len(counted) == 2**20
    with pytest.raises(reducta.ArgumentError, match="only counted"):
        list(counted)
    huge = reducta.reducts(paired(70), method="all", count=True)
    assert huge and huge.count == 2**70 and huge.info.frequency["count"][0] == 2**69
    assert huge.info.lengths.to_arrow()["count"].to_pylist() == [str(2**70)]


def test_results_outlive_their_source_and_pickle(zoo):
    rows = iter(reducta.reducts(paired(13), method="all"))
    gc.collect()
    assert len(set(rows)) == 2**13
    for duplicate in [copy.copy, copy.deepcopy, lambda result: pickle.loads(pickle.dumps(result))]:
        for function in [reducta.core, reducta.reducts, reducta.rules, reducta.decision_tree]:
            found, again = function(zoo), duplicate(function(zoo))
            assert again.to_dict() == found.to_dict() and again.info == found.info
        assert duplicate(reducta.describe(zoo)) == reducta.describe(zoo)


def test_every_table_converts_to_every_data_frame(iris):
    tree, layers = reducta.decision_tree(iris), reducta.hierarchy(iris, target="versicolor", max_attributes=1)
    tables = [reducta.core(iris), reducta.reducts(iris), reducta.rules(iris), reducta.rules(iris)[:0], tree, layers]
    tables += [tree.branches(), tree.counts(), layers.atoms(), layers.members(), reducta.tree_front(SMALL)]
    for table in tables:
        cells = table.to_dict()
        cells = {name: [list(c) if isinstance(c, tuple) else c for c in column] for name, column in cells.items()}
        assert table.to_arrow().to_pydict() == table.to_polars().to_dict(as_series=False) == cells
        assert table.to_pandas().isna().sum().to_dict() == {name: c.count(None) for name, c in cells.items()}


def test_predictions_have_the_type_of_the_decisions(tmp_path):
    for decisions in [[3, 4, 4], [True, False, False], [0.5, 2.0, 2.0], ["1", "b", "b"]]:
        for data in [{"a": list("xyz"), "d": decisions}, pl.DataFrame({"a": list("xyz"), "d": decisions})]:
            for model in [reducta.rules(data), pickle.loads(pickle.dumps(reducta.decision_tree(data)))]:
                assert repr(model.predict({"a": list("xyz")}).tolist()) == repr(decisions)
    model.save(tmp_path / "tree.json")
    assert str(reducta.Tree.load(tmp_path / "tree.json")) == str(model)
    with pytest.raises(reducta.DataError, match="expected a saved"):
        reducta.Rules.load(tmp_path / "tree.json")


def test_rules_are_indexed_and_filtered(zoo):
    found = reducta.rules(zoo, sort="support")
    assert next(iter(found))["conditions"] == "milk = yes" and len(found[-1]) == 1
    assert found[found.frame()["support"] >= 10].to_dict() == found.filter(min_support=10).to_dict()
    assert list(found[[2, 0]]) == [list(found)[2], next(iter(found))]
    assert len(found.conditions()) == found.frame()["length"].sum()
    assert len(reducta.dynamic_rules(zoo, lambda_=0.6)) > len(found)
    assert len(reducta.decision_tree(zoo).rules(zoo)) == reducta.decision_tree(zoo).info.leaves


def test_a_tree_draws_itself_and_is_walked():
    tree = reducta.decision_tree({**SMALL, "d": ["<p>", "q", "r", "s", "s"]}, method="optimal", cost="nodes")
    assert "<p>" in "".join(ElementTree.fromstring(tree._repr_svg_()).itertext())
    assert tree.cost == len(tree) == 6 and len(tree.layout().shapes) > 6
    assert tree.query().attribute == "b" and tree.query(tree.answer(0, "v")).decision == "s"
    guessing = reducta.problem_tree("sorting:3", method="optimal", queries="hypotheses")
    guess = next(iter(guessing.query().hypothesis))
    assert guessing.query(guessing.counterexample(0, guess["attribute"], 1 - int(guess["value"]))).node > 0
    proper = reducta.decision_tree(reducta.problem("sorting:3"), method="optimal", queries="proper")
    assert proper.query(proper.confirm(0)).query == "leaf"


def test_families_and_fronts_are_sequences_of_trees():
    family = reducta.count_trees(SMALL, costs="depth")
    assert len({str(tree) for tree in family}) == len(family) == 2 and str(family[-1]) == str(family[1])
    front = reducta.tree_front(SMALL)
    assert front.to_dict() == {"depth": [2], "nodes": [6]} and [len(tree) for tree in front] == [6]


def test_regions_classify_rows():
    data = {"a+": [0, 0, 1, 1, 2], "b": [0, 1, 0, 0, 0], "d": [True, False, True, True, False]}
    coarse = reducta.regions(data, target=True, attributes="a+")
    assert coarse.info.gamma == 0.6 and list(coarse.predict({"a+": [0, 1, 2]})) == ["undecided", "positive", "negative"]
    layers = reducta.hierarchy(data, target=True, layers=[["a+"], ["b"]])
    assert list(layers.members()["layer"]) == [1, 1, 0, 0, 0] and len(layers.frame(-1)) == 2


def test_bounds_proofs_and_covers():
    assert reducta.bounds(SMALL).h == 2
    proof = reducta.proof_tree(SMALL)
    assert (
        reducta.verify_proof(SMALL, proof=proof).valid and reducta.verify_proof(SMALL, proof=proof.render("json")).valid
    )
    assert list(reducta.characteristic(SMALL).lower_units["attributes"]) == [("a", "b")]
    assert (
        list(reducta.reducts(reducta.canonical_form(SMALL))) == [("a", "b")]
        and len(reducta.canonical_frame(SMALL)) == 3
    )
    assert reducta.set_cover({"low": {1, 2}, "mid": {2, 3}, "high": {3, 4}}, method="exact").cover == ("low", "high")


def test_every_form_of_a_frame_has_the_cells_of_its_json():
    cells = np.random.default_rng(1).integers(0, 3, (3000, 9))
    model = reducta.fit(cells[:200], model="rules")
    frames = [
        model.classify(cells, reasons=True, probabilities=True),
        model.classify(cells[:1], reasons=True),
        model.classify(cells[:0], reasons=True),
        reducta.describe({"none": [None] * 3, "x": ["é", "", '"'], "d": [1, 2, 3]}).columns,
        reducta.decision_tree(cells[:50]).branches(),
    ]
    for frame in frames:
        rows = json.loads(frame.render("json"))
        assert frame.to_arrow().to_pylist() == frame.to_polars().to_dicts() == json.loads(json.dumps([*frame])) == rows
        assert json.loads(frame.to_pandas().to_json(orient="records", double_precision=15)) == [
            {name: pytest.approx(cell) if isinstance(cell, float) else cell for name, cell in row.items()}
            for row in rows
        ]


def test_a_data_frame_outlives_its_result_and_shares_no_changes_with_it(zoo):
    frame = reducta.rules(zoo).frame()
    wanted, changed, kept = frame.to_dict(), frame.to_pandas(), [frame.to_arrow(), frame.to_polars().to_arrow()]
    changed.loc[0, "support"] = frame["support"][0] = -1
    assert frame.to_pandas()["support"].tolist() == wanted["support"]
    del frame
    gc.collect()
    reducta.rules(zoo, method="greedy").frame()
    assert [table.to_pydict() for table in kept] == [wanted, wanted]


def test_reducts_convert_to_every_library(zoo):
    for found in [reducta.reducts(zoo, method="all"), reducta.reducts({"a": [0], "d": [0]})]:
        wanted = [{"length": len(names), "attributes": list(names)} for names in found]
        assert found.to_arrow().to_pylist() == found.to_polars().to_dicts() == wanted


@pytest.mark.parametrize("make", [reducta.rules, reducta.decision_tree, reducta.fit])
def test_a_file_that_cannot_be_saved_or_loaded_is_named(make, tmp_path):
    result = make(SMALL)
    for use in [result.save, type(result).load]:
        with pytest.raises(reducta.FileError, match=r"model\.json"):
            use(tmp_path / "absent" / "model.json")


def test_dynamic_reducts_print_abridged_and_render_whole(zoo):
    found = reducta.dynamic_reducts(zoo)
    assert str(found).startswith("Subtables: 100") and len(str(found).splitlines()) < 40
    assert len(json.loads(found.render("json"))["stabilities"]) == len(found["stabilities"]) == 33
