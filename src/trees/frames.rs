//! A tree as frames, which is how every binding reads it.

use std::borrow::Cow;

use super::{Branch, Measures, Method, Node, Query, Tree, Walk};
use crate::frame::{Frame, Series, Texts};
use crate::table::{Attribute, Conflicts, Operand, Schema};

/// A branch in the user's terms.
pub(crate) struct Edge<'a> {
    /// `None` for the confirmation of a hypothesis.
    pub attribute: Option<&'a str>,
    /// `=`, `!=`, `<=`, `>` or `confirmed`.
    pub op: &'static str,
    pub operand: Operand<'a>,
    /// The cut that an interval lies above, if it ends at another.
    pub above: Option<f64>,
}

impl<'a> Edge<'a> {
    pub fn new(branch: &Branch, schema: &'a Schema) -> Self {
        let Some((first, last)) = branch.condition.map(|condition| condition.ends(schema)) else {
            return Self { attribute: None, op: "confirmed", operand: Operand::Missing, above: None };
        };
        let above = first.and_then(|first| number(&first.operand));
        Self { attribute: Some(last.attribute), op: last.op, operand: last.operand, above }
    }
}

fn number(operand: &Operand) -> Option<f64> {
    if let &Operand::Number(number) = operand { Some(number) } else { None }
}

fn kind(node: &Node) -> &'static str {
    match node.query {
        None => "leaf",
        Some(Query::Attribute(_)) => "attribute",
        Some(Query::Hypothesis(_)) => "hypothesis",
    }
}

impl Tree {
    /// A record of how the tree was made and what it costs. `cost` is in the unit that `measure` names.
    pub fn info(&self) -> Frame {
        let config = &self.config;
        let greedy = config.method == Method::Greedy;
        let mut record = Frame::record()
            .with("method", config.method.name())
            .with("measure", config.cost.name())
            .with("cost", self.cost().clone());
        if let Some(bound) = self.lower_bound() {
            record = record.with("lower_bound", bound.clone());
        }
        if let Some(Measures { depth, nodes, leaves, working_nodes }) = self.measures() {
            record = record.with("depth", depth).with("realizable_nodes", nodes).with("leaves", leaves);
            record = record.with("working_nodes", working_nodes);
        }
        record
            .with("queries", config.queries.name())
            .with("splits", config.splits.name())
            .with("criterion", greedy.then(|| config.criterion.unwrap_or_default().name()))
            .with("judge", greedy.then(|| config.judge().name()))
            .with("conflicts", config.conflicts.map(Conflicts::name))
            .with("alpha", config.alpha.to_f64())
            .with("inhibitory", config.inhibitory)
            .with("max_depth", config.max_depth)
            .with("max_leaves", config.max_leaves)
            .with("min_leaf", config.min_leaf)
            .and(self.ending().record())
            .and(self.schema.record())
    }

    /// A table with a row for each node: `node`, `query` (`leaf`, `attribute` or `hypothesis`), `attribute`,
    /// `decision`, `rows` and `errors`.
    pub fn node_frame(&self) -> Frame {
        let nodes = || self.nodes.iter();
        Frame::table()
            .with("node", Series::sizes(0..self.nodes.len()))
            .with("query", Series::texts(nodes().map(|node| Some(kind(node)))))
            .with("attribute", Series::texts(nodes().map(|node| self.attribute_name(node))))
            .with("decision", Series::spelled(nodes().map(|node| &node.verdict), |verdict| verdict.label(&self.schema)))
            .with("rows", Series::sizes(nodes().map(|node| node.rows)))
            .with("errors", Series::sizes(nodes().map(Node::errors)))
    }

    /// A table with a row for each branch, in the order of the nodes that they leave: `from`, `to`, `attribute`, `op`,
    /// `value` (a label), `threshold` (a number), `above` (the lower end of an interval) and `takes_missing`.
    pub fn branch_frame(&self) -> Frame {
        self.branches_of(0..self.nodes.len())
    }

    /// A table of `node`, `decision` and `count`, with a row for each decision that occurs at each node.
    pub fn count_frame(&self) -> Frame {
        let counts = || self.nodes.iter().enumerate().flat_map(|(at, node)| node.counts.iter().map(move |c| (at, c)));
        let decisions = counts().map(|(_, &(decision, _))| decision);
        Frame::table()
            .with("node", Series::sizes(counts().map(|(node, _)| node)))
            .with("decision", Series::spelled(decisions, |decision| self.schema.decisions.label(decision)))
            .with("count", Series::sizes(counts().map(|(_, &(_, count))| count as usize)))
    }

    /// The attributes that classifying reads, in order. A hypothesis speaks of all.
    pub fn used_attributes(&self) -> Vec<Attribute> {
        if self.nodes.iter().any(|node| matches!(node.query, Some(Query::Hypothesis(_)))) {
            return self.schema.attributes().collect();
        }
        let asked =
            |node: &Node| if let Some(Query::Attribute(attribute)) = node.query { Some(attribute) } else { None };
        self.schema.among(self.nodes.iter().filter_map(asked))
    }

    pub(crate) fn attribute_name(&self, node: &Node) -> Option<&str> {
        if let Some(Query::Attribute(attribute)) = node.query { Some(&self.schema[attribute].name) } else { None }
    }

    /// The name of each attribute and the label that the node's hypothesis gives it; nothing for any other node.
    pub(crate) fn hypothesis<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = (&'a str, Option<Cow<'a, str>>)> {
        let values = if let Some(Query::Hypothesis(values)) = &node.query { &values[..] } else { &[] };
        self.schema.fields.iter().zip(values).map(|(field, &value)| (field.name.as_str(), field.domain.label(value)))
    }

    fn branches_of(&self, nodes: std::ops::Range<usize>) -> Frame {
        let count = self.nodes[nodes.clone()].iter().map(|node| node.branches.len()).sum();
        let [mut from, mut to] = [(); 2].map(|()| Vec::with_capacity(count));
        let [mut thresholds, mut above] = [(); 2].map(|()| Vec::with_capacity(count));
        let [mut attributes, mut ops, mut values] = [(); 3].map(|()| Texts::default());
        let mut takes_missing = Vec::with_capacity(count);
        for (node, branch) in nodes.flat_map(|node| self.nodes[node].branches.iter().map(move |branch| (node, branch)))
        {
            let edge = Edge::new(branch, &self.schema);
            from.push(node as i64);
            to.push(branch.node as i64);
            attributes.push(edge.attribute);
            ops.push(Some(edge.op));
            values.push(if let Operand::Label(label) = &edge.operand { Some(label) } else { None });
            thresholds.push(number(&edge.operand).unwrap_or(f64::NAN));
            above.push(edge.above.unwrap_or(f64::NAN));
            takes_missing.push(branch.takes_missing);
        }
        Frame::table()
            .with("from", Series::Integers(from))
            .with("to", Series::Integers(to))
            .with("attribute", attributes)
            .with("op", ops)
            .with("value", values)
            .with("threshold", Series::Reals(thresholds))
            .with("above", Series::Reals(above))
            .with("takes_missing", Series::Flags(takes_missing))
    }
}

impl Walk<'_> {
    /// A record of the current node: `node`, `query`, `attribute` and `decision` as in [`Tree::node_frame`];
    /// `hypothesis`, a table of `attribute` and `value`; and `branches`, as in [`Tree::branch_frame`].
    pub fn record(&self) -> Frame {
        let (tree, node) = (self.tree, self.node());
        let (names, labels): (Vec<_>, Vec<_>) = tree.hypothesis(node).map(|(name, label)| (Some(name), label)).unzip();
        Frame::record()
            .with("node", self.index())
            .with("query", kind(node))
            .with("attribute", tree.attribute_name(node))
            .with("decision", node.verdict.label(&tree.schema).as_deref())
            .with(
                "hypothesis",
                Frame::table().with("attribute", Series::texts(names)).with("value", Series::texts(labels)),
            )
            .with("branches", tree.branches_of(self.index()..self.index() + 1))
    }
}
