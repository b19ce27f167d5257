//! The tree that every method returns.
//!
//! Its nodes lie in one array, each before those that its branches lead to. Branches may share a node, so a tree with
//! 10^20 paths can be small; everything here is one pass over the array.

use std::sync::Arc;

use num_bigint::BigUint;

use super::node::most_common;
use super::order::Order;
use super::{Node, TreeConfig};
use crate::control::{Ending, Stop};
use crate::table::{Schema, Verdict};

/// What a method found out about its tree.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Outcome {
    /// The tree's cost, in the measure that its configuration names.
    pub cost: BigUint,
    /// What the least cost is proven to be at least, if the method proves anything.
    pub lower_bound: Option<BigUint>,
    pub ending: Ending,
}

/// A decision tree. It is immutable, and outlives its table.
#[derive(Clone, Debug, PartialEq)]
pub struct Tree {
    pub(super) schema: Arc<Schema>,
    pub(super) config: TreeConfig,
    pub(super) outcome: Outcome,
    pub(super) nodes: Vec<Node>,
}

/// The size of a tree. A shared node counts once for each path that reaches it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Measures {
    /// The most queries on a path.
    pub depth: usize,
    /// The leaves and the working nodes.
    pub nodes: BigUint,
    /// The nodes that ask nothing.
    pub leaves: BigUint,
    /// The nodes that ask something.
    pub working_nodes: BigUint,
}

impl Measures {
    /// The measures of nodes that each lie before their children.
    pub(super) fn of(nodes: &[Node]) -> Self {
        let mut measures = Self { depth: Self::depth_of(nodes), ..Self::default() };
        let mut reach = vec![BigUint::ZERO; nodes.len()];
        for (index, node) in nodes.iter().enumerate() {
            let paths = if index == 0 { 1u8.into() } else { std::mem::take(&mut reach[index]) };
            node.branches.iter().for_each(|branch| reach[branch.node] += &paths);
            *(if node.is_leaf() { &mut measures.leaves } else { &mut measures.working_nodes }) += paths;
        }
        measures.nodes = &measures.leaves + &measures.working_nodes;
        measures
    }

    /// Their depth alone, which takes no large numbers.
    pub(super) fn depth_of(nodes: &[Node]) -> usize {
        let mut heights = vec![0u32; nodes.len()];
        for (index, node) in nodes.iter().enumerate().rev() {
            heights[index] = node.branches.iter().map(|branch| heights[branch.node] + 1).max().unwrap_or(0);
        }
        heights.first().map_or(0, |&height| height as usize)
    }
}

impl Tree {
    /// The tree below `nodes[root]`. The nodes may lie in any order, and those that the root does not reach are dropped.
    /// Under `value_only` none are kept, and there need be none.
    pub(crate) fn new(
        schema: Arc<Schema>,
        config: &TreeConfig,
        nodes: Vec<Node>,
        root: usize,
        outcome: Outcome,
    ) -> Self {
        let nodes = if config.value_only || nodes.is_empty() {
            Vec::new()
        } else {
            Order::of_a_walk(&nodes, root).arrange(nodes)
        };
        Self { schema, config: config.clone(), outcome, nodes }
    }

    /// The tree in which each node answers with the most common decision of its rows, even where equal rows conflict.
    pub(crate) fn by_majority(mut self) -> Self {
        self.nodes.iter_mut().for_each(|node| node.verdict = Verdict::Is(most_common(&node.counts)));
        self
    }

    /// The tree as the partial result of a longer job.
    pub(crate) fn stopped(mut self, stop: Stop) -> Self {
        self.outcome.ending.stop = Some(stop);
        self
    }

    /// The attributes and decisions that the nodes speak of.
    pub fn schema(&self) -> &Arc<Schema> {
        &self.schema
    }

    /// The settings that the tree was built with.
    pub fn config(&self) -> &TreeConfig {
        &self.config
    }

    /// The nodes, root first and each before its children. There are none under [`TreeConfig::value_only`].
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The tree's cost, in the measure that [`TreeConfig::cost`] names.
    pub fn cost(&self) -> &BigUint {
        &self.outcome.cost
    }

    /// What the least cost is proven to be at least. It equals the cost of a complete optimal tree; the other methods
    /// prove nothing.
    pub fn lower_bound(&self) -> Option<&BigUint> {
        self.outcome.lower_bound.as_ref()
    }

    /// Whether a limit cut the work short.
    pub fn ending(&self) -> &Ending {
        &self.outcome.ending
    }

    /// The depth and the numbers of nodes; `None` if no nodes were kept.
    pub fn measures(&self) -> Option<Measures> {
        (!self.nodes.is_empty()).then(|| Measures::of(&self.nodes))
    }
}
