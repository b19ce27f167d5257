"""Reducts, cores, decision rules and decision trees of decision tables.

    found = reducta.reducts(frame, decision="class", method="all")

A function takes its data, then the decisions `y` unless they are a column of it, and then options by name;
`reducta.options()` lists them. Calls release the GIL, and Ctrl-C stops them. `reducta.estimators` is for scikit-learn.
"""

from . import _ffi
from ._bounds import bounds, canonical_form, canonical_frame, characteristic, proof_tree, set_cover, verify_proof
from ._frame import Frame, Record
from ._models import Model, fit, validate
from ._options import Cancel, Progress, options
from ._problems import information_system, problem_facts, recognise_gates
from ._reducts import (
    Core,
    Reducts,
    check,
    clauses,
    core,
    dynamic_reducts,
    dynamic_shard,
    each_reduct,
    merge_dynamic,
    merge_reducts,
    reducts,
    reducts_shard,
)
from ._regions import Regions, hierarchy, regions
from ._rules import Rules, dynamic_rules, rules
from ._table import Table, describe, discernibility_matrix, problem
from ._trees import Family, Front, Tree, count_trees, decision_tree, problem_tree, tree_front
from .errors import (
    ArgumentError,
    BudgetError,
    DataError,
    Error,
    FileError,
    IdentifierWarning,
    InternalError,
    OptionError,
    PartialWarning,
    StoppedError,
    TooLargeError,
)

__version__ = _ffi.decode(_ffi.lib.reducta_version())

__all__ = [
    "ArgumentError",
    "BudgetError",
    "Cancel",
    "Core",
    "DataError",
    "Error",
    "Family",
    "FileError",
    "Frame",
    "Front",
    "IdentifierWarning",
    "InternalError",
    "Model",
    "OptionError",
    "PartialWarning",
    "Progress",
    "Record",
    "Reducts",
    "Regions",
    "Rules",
    "StoppedError",
    "Table",
    "TooLargeError",
    "Tree",
    "bounds",
    "canonical_form",
    "canonical_frame",
    "characteristic",
    "check",
    "clauses",
    "core",
    "count_trees",
    "decision_tree",
    "describe",
    "discernibility_matrix",
    "dynamic_reducts",
    "dynamic_rules",
    "dynamic_shard",
    "each_reduct",
    "fit",
    "hierarchy",
    "information_system",
    "merge_dynamic",
    "merge_reducts",
    "options",
    "problem",
    "problem_facts",
    "problem_tree",
    "proof_tree",
    "recognise_gates",
    "reducts",
    "reducts_shard",
    "regions",
    "rules",
    "set_cover",
    "tree_front",
    "validate",
    "verify_proof",
]
