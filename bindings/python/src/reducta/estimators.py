"""Estimators for scikit-learn. They take data frames with text and categories as they are, and missing cells too."""

import warnings
from collections.abc import Iterable
from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, OneToOneFeatureMixin, TransformerMixin
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, check_consistent_length, check_is_fitted, column_or_1d, validate_data

from ._cells import Array, Labels, objects
from ._data import Matrix
from ._models import fit
from ._options import cuts_of, spell
from ._reducts import reducts
from ._table import Data, Table
from .errors import IdentifierWarning

__all__ = ["Discretizer", "ReductSelector", "RuleClassifier", "TreeClassifier"]


class _Supervised(BaseEstimator):
    """Turns scikit-learn's `X` and `y` into the library's, and parameters into options."""

    def _names(self) -> list[str]:
        return list(getattr(self, "feature_names_in_", [f"x{index}" for index in range(self.n_features_in_)]))

    def _data(self, X: Data, reset: bool) -> Data:
        """`X` with the names that the features had in `fit`."""
        is_frame = hasattr(X, "columns") and 0 not in X.shape
        X = X if is_frame else check_array(X, dtype=None, ensure_all_finite=False, estimator=self)
        validate_data(self, X, skip_check_array=True, reset=reset)
        names = self._names()
        if not is_frame:
            return Matrix(X, names)
        if hasattr(X, "set_axis"):
            return X.set_axis(names, axis=1)
        return (
            X.rename_columns(names)
            if hasattr(X, "rename_columns")
            else X.rename(dict(zip(X.columns, names, strict=True)))
        )

    def _decisions(self, X: Data, y: ArrayLike | None) -> tuple[Array, Any]:
        """The classes, and the label of each row."""
        if y is None:
            raise ValueError(f"{type(self).__name__} requires y to be passed, but the target y is None")
        y = column_or_1d(check_array(y, dtype=None, ensure_2d=False, input_name="y", estimator=self), warn=True)
        check_consistent_length(X, y)
        check_classification_targets(y)
        classes, codes = np.unique(y, return_inverse=True)
        return classes, Labels([spell(label) for label in classes], codes)

    def _options(self) -> dict[str, Any]:
        parameters = self.get_params(deep=False)
        return {**(parameters.pop("options", None) or {}), **{n: v for n, v in parameters.items() if v is not None}}

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags


class ReductSelector(SelectorMixin, _Supervised):
    """Keeps the features of a reduct.

    `method` is `"greedy"` or `"shortest"`. The other parameters are the library's options of those names, and `options`
    is a dict of any more. After `fit`, `reduct_` has the names of the features, and `info_` how they were found.
    """

    def __init__(
        self,
        method: str = "greedy",
        *,
        notion: str | None = None,
        alpha: float | None = None,
        discretize: str | None = None,
        time_limit: float | None = None,
        threads: int | None = None,
        options: dict[str, Any] | None = None,
    ) -> None:
        self.method = method
        self.notion = notion
        self.alpha = alpha
        self.discretize = discretize
        self.time_limit = time_limit
        self.threads = threads
        self.options = options

    def fit(self, X: Data, y: ArrayLike) -> Self:
        if self.method not in ("greedy", "shortest"):
            raise ValueError(f"`method` cannot be {self.method!r}: a selector needs one reduct, `greedy` or `shortest`")
        found = reducts(self._data(X, reset=True), self._decisions(X, y)[1], **self._options())
        if not found:
            raise ValueError("no reduct was found within the limits")
        self.reduct_, self.info_ = found[0], found.info
        return self

    def _get_support_mask(self) -> Array:
        check_is_fitted(self)
        return np.isin(objects(self._names()), objects(list(self.reduct_)))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags


class Discretizer(OneToOneFeatureMixin, TransformerMixin, _Supervised):
    """Replaces each number by the index of its interval, from 0. A missing cell stays NaN.

    `method` is `"entropy"`, `"global"` or `"local"`, which need `y`, or `"width"` or `"frequency"`, which take `bins`.
    After `fit`, `cuts_` has the ascending cuts of each feature. An interval is closed above.
    """

    def __init__(self, method: str = "entropy", *, bins: int | None = None, threads: int | None = None) -> None:
        self.method = method
        self.bins = bins
        self.threads = threads

    def _is_supervised(self) -> bool:
        return self.method not in ("width", "frequency")

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        if self.method == "none":
            raise ValueError("`method` cannot be 'none': a discretizer must cut")
        numbers = validate_data(self, X, dtype=np.float64, ensure_all_finite="allow-nan")
        decisions = self._decisions(numbers, y)[1] if self._is_supervised() else np.zeros(len(numbers))
        table = Table(numbers, decisions, discretize=self.method, bins=self.bins, threads=self.threads)
        cuts = cuts_of(table.cuts())
        self.cuts_ = [np.array(cuts.get(name, []), np.float64) for name in table.attributes]
        return self

    def transform(self, X: ArrayLike) -> Array:
        check_is_fitted(self)
        numbers = validate_data(self, X, dtype=np.float64, ensure_all_finite="allow-nan", reset=False)
        intervals = np.column_stack([cuts.searchsorted(c) for cuts, c in zip(self.cuts_, numbers.T, strict=True)])
        return np.where(np.isnan(numbers), np.nan, intervals)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required, tags.input_tags.string = self._is_supervised(), False
        return tags


class _Classifier(ClassifierMixin, _Supervised):
    """A `reducta.Model`, which is `model_` after `fit`."""

    def fit(self, X: Data, y: ArrayLike) -> Self:
        data, options = self._data(X, reset=True), self._options()
        self.classes_, labels = self._decisions(X, y)
        state = options.pop("random_state", None)
        options.setdefault(
            "seed", state if isinstance(state, Integral) else check_random_state(state).randint(2**31 - 1)
        )
        self.model_ = fit(data, labels, **options)
        if left_out := self.model_.info["identifiers"]:
            message = (
                f"the model leaves out the features that name their rows: {', '.join(left_out)}. Drop them, or learn from "
                'them with options={"keep_identifiers": True}'
            )
            warnings.warn(message, IdentifierWarning, stacklevel=2)
        return self

    def _rows(self, X: Data) -> Data:
        check_is_fitted(self)
        return self._data(X, reset=False)

    def _places(self, labels: Iterable[str]) -> list[int]:
        """Where labels are among `classes_`."""
        places = {spell(label): place for place, label in enumerate(self.classes_)}
        return [places[label] for label in labels]

    def predict(self, X: Data) -> Array:
        rows = self._rows(X)
        answers = self.model_.classify(rows, threads=self.threads)._labels("prediction")
        predicted: Array = self.classes_[self._places(answers.labels)].take(answers.codes)
        return predicted

    def predict_proba(self, X: Data) -> Array:
        rows = self._rows(X)
        return self.model_.predict_proba(rows, threads=self.threads)[:, np.argsort(self._places(self.model_.classes))]

    def explain(self, X: Data) -> list[tuple[str, ...]]:
        """For each row, the rules that fired or the path that it took."""
        rows = self._rows(X)
        return list(self.model_.classify(rows, reasons=True, threads=self.threads)["reason"])


class RuleClassifier(_Classifier):
    """Classifies by rules.

    `model` is `"weighted-rules"`, or another kind such as `"rules"` or `"pruned-rules"`. The other parameters are the
    library's options of those names, `random_state` gives its `seed`, and `options` is a dict of any more.
    """

    def __init__(
        self,
        model: str = "weighted-rules",
        *,
        max_rules: int | None = None,
        method: str | None = None,
        alpha: float | None = None,
        random_state: int | np.random.RandomState | None = 0,
        time_limit: float | None = None,
        threads: int | None = None,
        options: dict[str, Any] | None = None,
    ) -> None:
        self.model = model
        self.max_rules = max_rules
        self.method = method
        self.alpha = alpha
        self.random_state = random_state
        self.time_limit = time_limit
        self.threads = threads
        self.options = options


class TreeClassifier(_Classifier):
    """Classifies by a decision tree.

    `model` is `"tree"`, which is greedy and pruned, or `"optimal-tree"`, which has the fewest errors for its depth. The
    other parameters are the library's options of those names, `random_state` gives its `seed`, and `options` is a dict
    of any more.
    """

    def __init__(
        self,
        model: str = "tree",
        *,
        criterion: str | None = None,
        splits: str | None = None,
        max_depth: int | None = None,
        max_leaves: int | None = None,
        min_leaf: int | None = None,
        alpha: float | None = None,
        random_state: int | np.random.RandomState | None = 0,
        time_limit: float | None = None,
        threads: int | None = None,
        options: dict[str, Any] | None = None,
    ) -> None:
        self.model = model
        self.criterion = criterion
        self.splits = splits
        self.max_depth = max_depth
        self.max_leaves = max_leaves
        self.min_leaf = min_leaf
        self.alpha = alpha
        self.random_state = random_state
        self.time_limit = time_limit
        self.threads = threads
        self.options = options
