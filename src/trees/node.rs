//! The nodes of a tree and their branches.

use serde::{Deserialize, Serialize};

use crate::table::{Attribute, Condition, DecisionCounter, Row, Table, Test, Value, Verdict};

/// What a working node asks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Query {
    /// The value of an attribute, or its side of a binary split.
    Attribute(Attribute),
    /// Whether each attribute, in order, has the value given here. It is confirmed, or met with a counterexample.
    Hypothesis(Box<[Value]>),
}

/// One answer to a [`Query`], and where it leads.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Branch {
    /// What is true of the rows that take it; `None` confirms a hypothesis.
    pub condition: Option<Condition>,
    /// Whether missing cells take this side of a threshold.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub takes_missing: bool,
    /// The index of the node that it leads to.
    pub node: usize,
}

impl Branch {
    /// The branch of the rows that pass a test.
    pub(crate) fn new(attribute: Attribute, test: Test, node: usize) -> Self {
        Self { condition: Some(Condition { attribute, test }), takes_missing: false, node }
    }

    /// The branch of the row that equals a hypothesis.
    pub(crate) fn confirmed(node: usize) -> Self {
        Self { condition: None, takes_missing: false, node }
    }

    /// What orders the branches of a node that has one for each value. The confirmation comes first.
    pub(super) fn rank(&self) -> Option<(Attribute, Value)> {
        self.condition.map(|Condition { attribute, test }| match test {
            Test::Is(value) => (attribute, value),
            _ => (attribute, Value(u32::MAX)),
        })
    }
}

/// A leaf or a working node.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Node {
    /// A leaf's answer. At a working node, the answer for a row that finds no branch.
    pub verdict: Verdict,
    /// How many rows of the table reach the node.
    pub rows: usize,
    /// How many of those rows have each decision, by ascending decision and without zeros. Empty if the tree was built
    /// without a table.
    pub counts: Box<[(Value, u32)]>,
    /// What the node asks; `None` at a leaf.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub query: Option<Query>,
    /// The answers that some row of the table can give; none at a leaf.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub branches: Box<[Branch]>,
}

impl Node {
    /// A leaf without class counts.
    pub(crate) fn leaf(verdict: Verdict, rows: usize) -> Self {
        Self { verdict, rows, counts: Box::default(), query: None, branches: Box::default() }
    }

    /// Makes this a working node.
    pub(crate) fn ask(&mut self, query: Query, branches: impl IntoIterator<Item = Branch>) {
        (self.query, self.branches) = (Some(query), branches.into_iter().collect());
        self.branches.sort_by_key(Branch::rank);
    }

    /// Whether the node asks nothing.
    pub fn is_leaf(&self) -> bool {
        self.query.is_none()
    }

    /// How many of the node's rows its verdict is wrong for. With sets of decisions, a verdict that names several may
    /// be wrong for more.
    pub fn errors(&self) -> usize {
        let right = self.counts.iter().filter(|(decision, _)| self.verdict.admits(*decision));
        let count = |decision| self.counts.iter().find(|(known, _)| *known == decision).map_or(0, |(_, count)| *count);
        match self.verdict {
            _ if self.counts.is_empty() => 0,
            Verdict::Not(decision) => count(decision) as usize,
            _ => self.rows.saturating_sub(right.map(|&(_, count)| count as usize).sum()),
        }
    }

    /// The memory that the node holds beyond its own size.
    pub(crate) fn heap_bytes(&self) -> usize {
        let hypothesis = if let Some(Query::Hypothesis(values)) = &self.query { size_of_val(&**values) } else { 0 };
        size_of_val(&*self.counts) + size_of_val(&*self.branches) + hypothesis
    }
}

/// The first of the decisions with the most rows.
pub(crate) fn most_common(counts: &[(Value, u32)]) -> Value {
    counts.iter().rev().max_by_key(|(_, count)| count).map_or(Value(0), |&(decision, _)| decision)
}

/// Counts the decisions of sets of rows, in time that does not grow with the number of decisions.
pub(crate) struct Census<'a>(DecisionCounter<'a>);

impl<'a> Census<'a> {
    pub fn new(table: &'a Table) -> Self {
        Self(DecisionCounter::new(table.decisions()))
    }

    /// The leaf for some rows of the table itself, not distinct ones. Its verdict is their most common decision.
    pub fn leaf(&mut self, rows: &[Row]) -> Node {
        self.leaf_of(self.0.decisions.singly(rows))
    }

    /// The same for rows that are given as labels, each with a number of rows.
    pub fn leaf_of(&mut self, parts: impl IntoIterator<Item = (u32, u32)>) -> Node {
        let (counts, total) = self.0.count(parts);
        Node { counts: counts.into(), ..Node::leaf(Verdict::Is(most_common(counts)), total) }
    }
}
