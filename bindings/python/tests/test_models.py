"""Fitting, using and validating models."""

import datetime
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import reducta


@pytest.mark.parametrize("kind", ["weighted-rules", "tree", "neighbours"])
def test_a_model_predicts_explains_and_survives_saving(iris, kind, tmp_path):
    X, y = iris.iloc[:, :4].to_numpy(), iris.iloc[:, 4].factorize()[0] * 10
    model = reducta.fit(X, y, model=kind)
    assert model.classes.tolist() == [0, 10, 20] and np.mean(model.predict(X) == y) > 0.9
    assert (model.classes[model.predict_proba(X).argmax(axis=1)] == model.predict(X)).all()
    assert model.classify(X[:1], reasons=True)["reason"][0]
    model.save(tmp_path / "model")
    assert reducta.Model.load(tmp_path / "model").classify(X) == model.classify(X)
    assert (pickle.loads(pickle.dumps(model)).predict(X) == model.predict(X)).all()


def test_a_model_shows_its_rules_or_its_tree(zoo):
    rules, tree = reducta.fit(zoo), reducta.fit(zoo, model="tree")
    assert len(rules.to_pandas()) == rules.info.size and rules._repr_svg_() is None
    assert tree.tree().info.leaves == tree.info.size and "<svg" in tree._repr_svg_()
    with pytest.raises(reducta.ArgumentError, match="has no tree"):
        rules.tree()


def test_validation_tests_every_row_once(zoo):
    report = reducta.validate(zoo, model="tree", folds=3)
    right = sum(row["rows"] for row in report.confusion if row["actual"] == row["predicted"])
    assert report.confusion["rows"].sum() == len(zoo) and report.accuracy == pytest.approx(right / len(zoo), abs=0.01)


def test_a_file_to_classify_is_read_as_the_training_file_was(tmp_path):
    train, new = tmp_path / "train.csv", tmp_path / "new.csv"
    train.write_text("code,site,kind\n01,North,p\n1,north,q\nx,North,r\n01,South,s\n")
    new.write_text("code,site\n1,NORTH\n01,north\n01,SOUTH\n")
    for learn in (reducta.fit, reducta.rules, reducta.decision_tree):
        classifier = learn(train, case="fold")
        classifier = type(classifier).from_bytes(classifier.to_bytes())
        assert list(classifier.predict(new)) == ["q", "p", "s"]
        assert list(classifier.predict({"code": ["01"], "site": ["south"]})) == ["s"]
        with pytest.raises(reducta.DataError, match="`01` and `1` were different labels"):
            classifier.predict({"code": [1], "site": ["South"]})
        with pytest.raises(reducta.OptionError, match="`missing` does not apply"):
            classifier.predict(new, missing="impute")


def test_a_model_settles_a_header_that_looks_like_data(tmp_path):
    (tmp_path / "old.csv").write_text("smoker,male,y\n" + "smoker,male,a\nnon,female,b\n" * 10)
    (tmp_path / "new.csv").write_text("smoker,male\nsmoker,male\nnon,female\n")
    model = reducta.fit(tmp_path / "old.csv", model="tree", header=True)
    assert model.predict(tmp_path / "new.csv").tolist() == ["a", "b"]


@pytest.mark.parametrize("learn", [reducta.fit, reducta.rules, reducta.decision_tree])
@pytest.mark.parametrize("frame", [dict, pd.DataFrame, pl.DataFrame, pa.table])
def test_new_rows_are_read_only_in_the_columns_that_a_model_uses(learn, frame):
    model = learn({"idle": ["p"] * 40, "sky": ["sun", "rain"] * 20, "play": ["yes", "no"] * 20})
    rows = {"idle": [datetime.timedelta(1)] * 3, "sky": ["rain", None, "sun"]}
    assert model.predict(frame(rows))[::2].tolist() == ["no", "yes"]
    with pytest.raises(reducta.DataError, match=r"no column `sky`.*`skye`"):
        model.predict(frame({"skye": ["sun"]}))


def test_every_kind_of_model_answers_from_those_columns_as_from_all(zoo):
    (kinds,) = [option for option in reducta.options().to_pandas().itertuples() if option.name == "model"]
    for kind in kinds.values.removeprefix("one of ").split(", "):
        model = reducta.fit(zoo, model=kind, **({"max_depth": 2} if kind == "optimal-tree" else {}))
        whole = reducta.Table(zoo, unlabelled=True)
        assert model.classify(zoo, reasons=True) == model.classify(whole, reasons=True), kind
