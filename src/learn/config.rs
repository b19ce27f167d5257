//! Which model to fit, and which settings go with it.

use serde::{Deserialize, Serialize};

use crate::choice::choice;
use crate::error::{Error, Result};
use crate::fraction::Fraction;
use crate::rules;
use crate::trees::{Criterion, Splits};

/// The most reducts in an ensemble.
pub const MAX_MEMBERS: usize = 100_000;

choice! {
    /// A kind of classifier.
    pub enum ModelKind {
        /// A few rules whose weights add up to the log-odds of the decisions.
        WeightedRules = "weighted-rules",
        /// The rules of some method, with one vote each.
        Rules = "rules",
        /// Those rules, cut short where validation says so.
        PrunedRules = "pruned-rules",
        /// A greedy tree, pruned by validation.
        Tree = "tree",
        /// The tree of bounded depth with the fewest errors.
        OptimalTree = "optimal-tree",
        /// The votes of several approximate reducts.
        ApproximateReducts = "approximate-reducts",
        /// The votes of the most stable reducts.
        DynamicReducts = "dynamic-reducts",
        /// A hierarchy of probabilistic decision tables for each decision.
        Hierarchy = "hierarchy",
        /// The new row's path of the greedy tree.
        LazyTree = "lazy-tree",
        /// A greedy rule made of the new row's own cells.
        LazyRule = "lazy-rule",
        /// The vote of the rows that differ from it in the fewest cells.
        Neighbours = "neighbours",
        /// The vote of the rows that share a true rule with it.
        LazyDeterministic = "lazy-deterministic",
        /// The votes of all rows against the decisions that a shared inhibitory rule excludes.
        LazyInhibitory = "lazy-inhibitory",
        /// The decision with which it changes the table's minimal clauses least.
        LazyReducts = "lazy-reducts",
    }
}

/// Which model to fit. A setting of another kind of model is an error.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ModelConfig {
    /// The kind of classifier.
    pub kind: ModelKind,
    /// Draws the rows that pruning is validated on, and the members of an ensemble.
    pub seed: u64,
    /// Also learns from the attributes that look like [identifiers](super::Model::identifiers).
    pub keep_identifiers: bool,
    /// The most weighted rules. The default is 200, or 25 for each decision if that is more.
    pub max_rules: Option<usize>,
    /// How voting rules are found. The default is covering, or greedy if they are to be pruned.
    pub method: Option<rules::Method>,
    /// The share of the pairs of rows with different decisions that a pruned rule, a leaf or a group of an approximate
    /// reduct may hold. By default validation chooses it, and for reducts it is 0.001.
    pub alpha: Option<Fraction>,
    /// How a greedy tree measures uncertainty. The default is entropy.
    pub criterion: Option<Criterion>,
    /// How a tree splits an attribute without an order. The default is binary.
    pub splits: Option<Splits>,
    /// The most queries on a path of a tree. The default of an optimal one is 3.
    pub max_depth: Option<usize>,
    /// The most leaves.
    pub max_leaves: Option<usize>,
    /// The fewest rows in a leaf.
    pub min_leaf: Option<usize>,
    /// The most reducts in an ensemble. The default is 20.
    pub members: Option<usize>,
    /// The subtables that judge the stability of reducts. The default is 20.
    pub samples: Option<usize>,
    /// How far a set of a hierarchy must move a decision's probability towards 0 or 1 to decide. The default is 0.8.
    pub precision: Option<Fraction>,
    /// The most attributes in a layer of a hierarchy. The default is 3.
    pub max_attributes: Option<usize>,
    /// The most layers.
    pub max_layers: Option<usize>,
    /// The number of nearest rows that vote. The default is 3.
    pub neighbours: Option<usize>,
}

impl ModelConfig {
    /// Refuses the settings that have no meaning, whatever the table.
    pub(super) fn check(&self) -> Result<()> {
        use ModelKind::*;
        let (set, trees) = (|count: Option<usize>| count.is_some(), &[Tree, OptimalTree][..]);
        let owners = [
            ("max-rules", set(self.max_rules), &[WeightedRules][..]),
            ("method", self.method.is_some(), &[Rules, PrunedRules]),
            ("alpha", self.alpha.is_some(), &[PrunedRules, Tree, ApproximateReducts]),
            ("criterion", self.criterion.is_some(), &[Tree]),
            ("splits", self.splits.is_some(), trees),
            ("max-depth", set(self.max_depth), trees),
            ("max-leaves", set(self.max_leaves), trees),
            ("min-leaf", set(self.min_leaf), trees),
            ("members", set(self.members), &[ApproximateReducts, DynamicReducts]),
            ("samples", set(self.samples), &[DynamicReducts]),
            ("precision", self.precision.is_some(), &[Hierarchy]),
            ("max-attributes", set(self.max_attributes), &[Hierarchy]),
            ("max-layers", set(self.max_layers), &[Hierarchy]),
            ("neighbours", set(self.neighbours), &[Neighbours]),
        ];
        if let Some((name, _, kinds)) = owners.iter().find(|(_, is_set, kinds)| *is_set && !kinds.contains(&self.kind))
        {
            let kinds = kinds.iter().map(|kind| kind.name()).collect::<Vec<_>>().join("` or `");
            return Err(Error::Option(format!("`{name}` goes with `model` = `{kinds}`, not `{}`", self.kind.name())));
        }
        let fault = match () {
            () if self.alpha == Some(Fraction::ONE) => "`alpha` must be less than 1".to_owned(),
            () if self.precision == Some(Fraction::ZERO) => "`precision` must be above 0".to_owned(),
            () if self.neighbours == Some(0) => "`neighbours` must be at least 1".to_owned(),
            () if !(1..=MAX_MEMBERS).contains(&self.members.unwrap_or(1)) => {
                format!("`members` must be from 1 to {MAX_MEMBERS}")
            }
            () => return Ok(()),
        };
        Err(Error::Option(fault))
    }
}
