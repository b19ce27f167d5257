"""The estimators for scikit-learn."""

import pickle

import numpy as np
import polars as pl
import pyarrow as pa
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

import reducta
from reducta.estimators import Discretizer, ReductSelector, RuleClassifier, TreeClassifier


@pytest.mark.filterwarnings("ignore:No features were selected")
@parametrize_with_checks(
    [ReductSelector(), Discretizer(), Discretizer("frequency"), RuleClassifier(), TreeClassifier()]
)
def test_estimator_checks(estimator, check):
    check(estimator)


def test_the_selector_keeps_the_columns_of_a_reduct(zoo):
    X, y = zoo.drop(columns="type"), zoo["type"]
    selector = ReductSelector("shortest").set_output(transform="pandas").fit(X, y)
    assert selector.transform(X).equals(X[list(reducta.reducts(zoo, method="shortest")[0])])
    assert "legs" not in ReductSelector(options={"ignore": "legs"}).fit(X, y).get_feature_names_out()


def test_the_discretizer_makes_the_intervals_of_the_library(iris):
    discretizer = Discretizer().fit(iris.iloc[:, :4].to_numpy(), iris.iloc[:, 4])
    assert np.concatenate(discretizer.cuts_).tolist() == reducta.Table(iris).cuts()["cut"].tolist()
    np.testing.assert_array_equal(discretizer.transform([[5.55, 3, np.nan, 9]]), [[0, 1, np.nan, 2]])


@pytest.mark.parametrize("classifier", [RuleClassifier(), RuleClassifier("rules"), TreeClassifier("optimal-tree")])
@pytest.mark.parametrize("frame", [lambda data: data, pl.from_pandas, pa.table])
def test_classifiers_take_data_frames_and_agree_with_the_library(zoo, classifier, frame):
    # NumPy orders these classes as text, and the library as numbers.
    X, y = frame(zoo.drop(columns="type")), zoo["type"].map(lambda name: str(len(name) * 2))
    fitted = pickle.loads(pickle.dumps(classifier.fit(X, y)))
    model = reducta.fit(X, y, model=classifier.model)
    assert fitted.predict(X).tolist() == model.predict(X).tolist()
    for column, label in zip(fitted.predict_proba(X).T, fitted.classes_, strict=True):
        assert column.tolist() == model.predict_proba(X)[:, model.classes.tolist().index(label)].tolist()
    assert list(fitted.classes_) != list(model.classes) and all(fitted.explain(X))


def test_the_estimators_make_a_pipeline(iris):
    pipeline = make_pipeline(Discretizer(), ReductSelector(), TreeClassifier(alpha=0))
    search = GridSearchCV(pipeline, {"treeclassifier__max_depth": [1, 3]}, cv=3).fit(iris.iloc[:, :4], iris.iloc[:, 4])
    assert search.best_params_ == {"treeclassifier__max_depth": 3} and search.best_score_ > 0.85


def test_a_classifier_says_which_identifiers_it_leaves_out(zoo):
    X, y = zoo.iloc[:, :-1].assign(tag=[f"t{row}" for row in range(len(zoo))]), zoo.iloc[:, -1]
    with pytest.warns(reducta.IdentifierWarning, match="name their rows: tag"):
        TreeClassifier().fit(X, y)
