//! Which tree to build, and which of those choices go together.

use serde::{Deserialize, Serialize};

use crate::choice::choice;
use crate::error::{Error, Result};
use crate::fraction::Fraction;
use crate::table::Conflicts;

choice! {
    /// How a tree is built.
    pub enum Method {
        /// Each node asks what leaves the least uncertainty.
        Greedy = "greedy",
        /// A search finds a tree of the least cost, and proves it.
        Optimal = "optimal",
        /// Each round asks enough attributes to finish or to halve the rows.
        Halving = "halving",
    }
}

choice! {
    /// What an optimal tree minimises, and what any other tree reports as its cost.
    pub enum Cost {
        /// The most queries on a path.
        Depth = "depth",
        /// The number of nodes that some row can reach.
        Nodes = "nodes",
        /// The number of leaves among them.
        Leaves = "leaves",
        /// The number of the others.
        WorkingNodes = "working-nodes",
        /// The queries summed over the distinct rows: their number times the average depth.
        PathLength = "path-length",
        /// The number of rows that get a wrong answer.
        Errors = "errors",
    }
}

choice! {
    /// What a node may ask. A hypothesis names a value for every attribute; a proper one is a row of the table.
    pub enum Queries {
        /// The value of an attribute.
        Attributes = "attributes",
        /// A hypothesis.
        Hypotheses = "hypotheses",
        /// An attribute or a hypothesis.
        Both = "both",
        /// A proper hypothesis.
        Proper = "proper",
        /// An attribute or a proper hypothesis.
        BothProper = "both-proper",
    }
}

impl Queries {
    /// Whether a node may ask for the value of an attribute.
    pub fn asks_attributes(self) -> bool {
        !matches!(self, Self::Hypotheses | Self::Proper)
    }

    /// Whether a node may ask a hypothesis.
    pub fn asks_hypotheses(self) -> bool {
        self != Self::Attributes
    }

    /// Whether its hypotheses must be rows of the table.
    pub fn is_proper(self) -> bool {
        matches!(self, Self::Proper | Self::BothProper)
    }
}

choice! {
    /// How an attribute without an order divides the rows. Ordered ones are split at a threshold either way.
    pub enum Splits {
        /// A branch for each value.
        Multiway = "multiway",
        /// One value against the others.
        Binary = "binary",
    }
}

choice! {
    /// How a greedy tree measures the uncertainty of some rows.
    pub enum Criterion {
        /// The pairs of distinct rows with different decisions, P; with sets of decisions, the boundary subtables, B.
        Pairs = "pairs",
        /// The entropy of the decision, times the number of rows.
        Entropy = "entropy",
        /// The Gini index, times the number of rows.
        Gini = "gini",
        /// The rows that lack the most common decision.
        Misclassification = "misclassification",
    }
}

choice! {
    /// How a greedy tree judges a query from the uncertainty that each of its answers leaves.
    pub enum Judge {
        /// By the most uncertain answer.
        Worst = "worst",
        /// By the sum over the answers.
        Total = "total",
    }
}

/// Which tree to build. The default is the greedy tree by pairs, whose depth is within a proven factor of the least.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TreeConfig {
    /// How the tree is built.
    pub method: Method,
    /// What an optimal tree minimises, and what any other reports as its cost.
    pub cost: Cost,
    /// What a node may ask.
    pub queries: Queries,
    /// How an attribute without an order divides the rows.
    pub splits: Splits,
    /// How a greedy tree measures uncertainty. The default is [`Criterion::Pairs`].
    pub criterion: Option<Criterion>,
    /// How a greedy tree judges a query. The default is [`Judge::Worst`] for pairs and for trees with hypotheses, and
    /// otherwise [`Judge::Total`].
    pub judge: Option<Judge>,
    /// What the tree must say of equal rows with different decisions. The default is their most common decision,
    /// unless rows were given sets of decisions.
    pub conflicts: Option<Conflicts>,
    /// A node is a leaf once it holds at most this share of the table's pairs of rows with different decisions.
    pub alpha: Fraction,
    /// Leaves conclude "not d".
    pub inhibitory: bool,
    /// The most queries on a path.
    pub max_depth: Option<usize>,
    /// The most leaves.
    pub max_leaves: Option<usize>,
    /// The fewest rows in a leaf.
    pub min_leaf: Option<usize>,
    /// Find the cost, and keep no nodes.
    pub value_only: bool,
}

impl TreeConfig {
    /// Whether this asks for the tree with the fewest errors.
    pub(crate) fn minimises_errors(&self) -> bool {
        self.method == Method::Optimal && self.cost == Cost::Errors
    }

    /// How a greedy tree judges a query.
    pub(super) fn judge(&self) -> Judge {
        let worst = self.criterion.unwrap_or_default() == Criterion::Pairs || self.queries.asks_hypotheses();
        self.judge.unwrap_or(if worst { Judge::Worst } else { Judge::Total })
    }

    /// Refuses the combinations that have no meaning, whatever the table.
    pub(crate) fn check(&self) -> Result<()> {
        let hypotheses = self.queries.asks_hypotheses();
        let (greedy, errors) = (self.method == Method::Greedy, self.minimises_errors());
        let limited = self.max_depth.is_some() || self.max_leaves.is_some() || self.min_leaf.is_some();
        let approximate = self.alpha > Fraction::ZERO;
        let faults = [
            (self.alpha == Fraction::ONE, "`alpha` must be less than 1"),
            (self.max_leaves == Some(0), "`max-leaves` must be at least 1"),
            (self.min_leaf == Some(0), "`min-leaf` must be at least 1"),
            (
                hypotheses && matches!(self.cost, Cost::PathLength | Cost::Errors),
                "a row has many paths through a tree with hypotheses, so `cost` must be `depth`, `nodes`, `leaves` \
                 or `working-nodes` unless `queries` is `attributes`",
            ),
            (
                hypotheses && self.splits == Splits::Binary,
                "a counterexample names one value, so `splits` must be `multiway` unless `queries` is `attributes`",
            ),
            (
                hypotheses && self.method == Method::Halving,
                "the halving tree asks only attributes; leave `queries` out, or use another `method`",
            ),
            (
                hypotheses && self.judge == Some(Judge::Total),
                "the answers to a hypothesis overlap, so `judge` must be `worst` unless `queries` is `attributes`",
            ),
            (
                self.cost == Cost::Errors && self.max_depth.is_none(),
                "`cost` = `errors` needs `max-depth`: a tree of any depth errs only where equal rows conflict",
            ),
            (
                self.splits == Splits::Binary && !greedy && !errors,
                "`splits` = `binary` goes with `method` = `greedy`, or with `method` = `optimal` and `cost` = \
                 `errors`; the other trees have a branch for each value",
            ),
            (
                !greedy && (self.criterion.is_some() || self.judge.is_some()),
                "`criterion` and `judge` steer only `method` = `greedy`; leave them out",
            ),
            (
                limited && !errors && (!greedy || hypotheses),
                "a tree within `max-depth`, `max-leaves` or `min-leaf` may err, so they go with `cost` = `errors` \
                 under `method` = `optimal`, or with a greedy tree that asks attributes",
            ),
            (
                errors && (approximate || self.inhibitory || self.conflicts.is_some()),
                "the tree with the fewest errors counts every row against its own decision, so `alpha`, \
                 `inhibitory` and `conflicts` do not apply to it",
            ),
            (
                self.inhibitory && (approximate || hypotheses),
                "an inhibitory tree may give a row any of several answers, so it goes with neither `alpha` nor \
                 `queries` other than `attributes`",
            ),
            (
                self.inhibitory && self.conflicts.is_some_and(|conflicts| conflicts != Conflicts::ManyValued),
                "an inhibitory tree rules out no decision of a row or of its equals; leave `conflicts` out",
            ),
        ];
        faults.into_iter().find(|(found, _)| *found).map_or(Ok(()), |(_, fault)| Err(Error::Option(fault.to_owned())))
    }
}
