"""Classifiers of every kind, and their validation."""

import os
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._cells import Array
from ._ffi import call, lib, make
from ._frame import Frame, Record, Tabular, make_frame, make_record
from ._saved import Classifier, typed
from ._table import Data, Path, prepare
from ._trees import Tree


class Model(Classifier, Tabular):
    """A classifier that takes raw rows. `classify` also gives `probabilities` and `reasons` if they are asked for."""

    _KIND = "model"

    @property
    def classes(self) -> Array:
        """The decisions, in the order of the columns of `predict_proba`."""
        return typed(self.info["classes"]._labels("class"), *self._types.values())

    def predict_proba(self, data: Data, **options: Any) -> NDArray[np.float64]:
        """The probability of each of the `classes`, for each row."""
        answers = self.classify(data, probabilities=True, **options)
        return np.column_stack([answers[name] for name in answers.columns if name.startswith("probability_")])

    def rules(self) -> Frame:
        """A table of each rule's `conditions`, `decision` and `weight`, if the model has rules."""
        return make_frame(lib.reducta_model_rules, self)

    def tree(self) -> Tree:
        """The tree, if the model is one."""
        return Tree(make("tree", lib.reducta_model_tree, self), self._types)

    def frame(self) -> Frame:
        """Its rules, or the nodes of its tree."""
        return self.tree().frame() if self.info["body"] == "tree" else self.rules()

    def save(self, path: Path) -> None:
        call(lib.reducta_model_write, self, os.fspath(path))

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(make("model", lib.reducta_model_read, os.fspath(path)), {})

    def __repr__(self) -> str:
        return self._repr(f"{self.info['model']} model of size {self.info['size']}")

    def _repr_svg_(self) -> str | None:
        return self.tree()._repr_svg_() if self.info["body"] == "tree" else None


def fit(data: Data, y: ArrayLike | None = None, **options: Any) -> Model:
    """A classifier: by default a few weighted rules, or the kind that `model` names."""
    table, rest = prepare(data, y, options)
    return Model(make("model", lib.reducta_fit, table, rest), table._types)


def validate(data: Data, y: ArrayLike | None = None, **options: Any) -> Record:
    """The `accuracy`, `balanced_accuracy` and `confusion` of a kind of `model`, on `folds` or a `hold_out`."""
    return make_record(lib.reducta_validate, *prepare(data, y, options))
