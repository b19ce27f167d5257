"""The estimators for scikit-learn."""

import numpy as np
import pytest
from sklearn.utils.estimator_checks import parametrize_with_checks

import reducta
from reducta.estimators import Discretizer, ReductSelector


@pytest.mark.filterwarnings("ignore:No features were selected")
@parametrize_with_checks([ReductSelector(), Discretizer(), Discretizer("frequency")])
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
