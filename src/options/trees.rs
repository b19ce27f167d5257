//! The options of trees.

use super::{Options, Type, options};
use crate::choice::Choice;
use crate::error::Result;
use crate::table::Conflicts;
use crate::trees::{Cost, Criterion, Judge, Method, Queries, Splits, TreeConfig};

const TREE: &[&str] = &["tree"];
const WITH_FRONT: &[&str] = &["tree", "front"];
const ALL: &[&str] = &["tree", "count", "front"];

options! {
    /// How the tree is built: by `greedy` choices, by a search for an `optimal` one, or by the `halving` algorithm.
    METHOD = "method", Type::Choice(Method::NAMES), default "greedy", for TREE;
    /// What an optimal tree minimises, and what any other reports as its cost. `errors` needs `max-depth`.
    COST = "cost", Type::Choice(Cost::NAMES), default "depth", for TREE;
    /// What a node may ask: `attributes`, `hypotheses` (a value for every attribute), `both`, `proper` hypotheses
    /// (rows of the table), or attributes and proper hypotheses.
    QUERIES = "queries", Type::Choice(Queries::NAMES), default "attributes", for TREE;
    /// Whether an attribute without an order gets a branch for each value, or sets one value against the others.
    SPLITS = "splits", Type::Choice(Splits::NAMES), default "multiway", for WITH_FRONT;
    /// How a greedy tree measures uncertainty. `pairs` counts the pairs of distinct rows with different decisions.
    CRITERION = "criterion", Type::Choice(Criterion::NAMES), default "pairs", for TREE;
    /// Whether a greedy tree judges a query by its `worst` answer or by the `total` over its answers.
    JUDGE = "judge", Type::Choice(Judge::NAMES), default "worst for pairs and with hypotheses, else total", for TREE;
    /// What a leaf says of equal rows with different decisions: the `most-common` one, their set as one label
    /// (`generalized`), or any of them (`many-valued`).
    CONFLICTS = "conflicts", Type::Choice(Conflicts::NAMES), default "most-common, or many-valued for sets", for ALL;
    /// A node is a leaf once it holds at most this share of the table's pairs of rows with different decisions.
    ALPHA = "alpha", Type::Fraction, default "0", for ALL;
    /// Leaves conclude "not d".
    INHIBITORY = "inhibitory", Type::Flag, default "false", for ALL;
    /// The most queries on a path.
    MAX_DEPTH = "max-depth", Type::COUNT, default "no limit", for ALL;
    /// The most leaves.
    MAX_LEAVES = "max-leaves", Type::POSITIVE, default "no limit", for WITH_FRONT;
    /// The fewest rows in a leaf.
    MIN_LEAF = "min-leaf", Type::POSITIVE, default "1", for WITH_FRONT;
    /// Finds the cost, and keeps no nodes.
    VALUE_ONLY = "value-only", Type::Flag, default "false", for WITH_FRONT;
}

impl Options {
    /// Which tree to build.
    pub fn tree_config(&self) -> Result<TreeConfig> {
        Ok(TreeConfig {
            method: self.choice(&METHOD)?.unwrap_or_default(),
            cost: self.choice(&COST)?.unwrap_or_default(),
            queries: self.choice(&QUERIES)?.unwrap_or_default(),
            splits: self.choice(&SPLITS)?.unwrap_or_default(),
            criterion: self.choice(&CRITERION)?,
            judge: self.choice(&JUDGE)?,
            conflicts: self.choice(&CONFLICTS)?,
            alpha: self.get(&ALPHA)?.unwrap_or_default(),
            inhibitory: self.flag(&INHIBITORY)?,
            max_depth: self.get(&MAX_DEPTH)?,
            max_leaves: self.get(&MAX_LEAVES)?,
            min_leaf: self.get(&MIN_LEAF)?,
            value_only: self.flag(&VALUE_ONLY)?,
        })
    }
}
