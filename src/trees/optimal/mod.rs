//! Optimal trees that make no errors: the subtable search, in terms of [`Tree`]s.

mod family;
mod front;
mod plans;
pub(crate) mod sorting;

pub use family::{Family, FamilyConfig};

use super::{Branch, Cost, Leaves, Node, Outcome, Query, Subject, Tree, TreeConfig};
use crate::control::Watch;
use crate::error::{Error, Result};
use crate::search::{self, Artist, Hypotheses, Measure, Space, Step, Subtable, Subtables, Task, UNKNOWN};
use crate::table::{Coded, Schema, Table, Test, Value};

/// The tree of least cost, for every cost but errors.
pub(crate) fn build(table: &Table, config: &TreeConfig, watch: &Watch) -> Result<Tree> {
    let subject = Subject::new(table, table.discrete(), config, watch)?;
    let space = Subtables::new(&subject.distinct.coded, &subject.goal, config.alpha, watch)?;
    let mut artist = TableArtist { leaves: subject.leaves(), coded: &subject.distinct.coded };
    let (nodes, outcome) = solve(&space, &mut artist, config, watch)?;
    Ok(assemble(table.schema(), config, nodes, outcome))
}

/// The cost as the search knows it, unless it is errors.
fn measure(cost: Cost) -> Option<Measure> {
    match cost {
        Cost::Depth => Some(Measure::Depth),
        Cost::Nodes => Some(Measure::Nodes),
        Cost::Leaves => Some(Measure::Leaves),
        Cost::WorkingNodes => Some(Measure::WorkingNodes),
        Cost::PathLength => Some(Measure::PathLength),
        Cost::Errors => None,
    }
}

/// The nodes of the best tree, root last, and what is known of it.
fn solve<S: Space>(
    space: &S,
    artist: &mut impl Artist<S::State, Node = Node>,
    config: &TreeConfig,
    watch: &Watch,
) -> Result<(Vec<Node>, Outcome)> {
    let hypotheses = match config.queries {
        queries if queries.is_proper() => Hypotheses::Proper,
        queries if queries.asks_hypotheses() => Hypotheses::Any,
        _ => Hypotheses::None,
    };
    let measure = measure(config.cost).expect("the fewest errors have a solver of their own");
    let task = Task { measure, attributes: config.queries.asks_attributes(), hypotheses };
    let found = search::optimise(space, task, (!config.value_only).then_some(artist), watch);
    if found.lower_bound == UNKNOWN {
        return Err(Error::TooLarge(format!("the least `{}` is 2^127 or more", config.cost.name())));
    }
    let ending = watch.finish(found.outcome)?;
    let tree = found.tree.ok_or_else(|| Error::Stopped(ending.stop.expect("a search that ends has a tree")))?;
    Ok((tree.nodes, Outcome { cost: tree.cost.into(), lower_bound: Some(found.lower_bound.into()), ending }))
}

fn assemble(schema: &std::sync::Arc<Schema>, config: &TreeConfig, nodes: Vec<Node>, outcome: Outcome) -> Tree {
    let root = nodes.len().saturating_sub(1);
    Tree::new(schema.clone(), config, nodes, root, outcome)
}

/// Makes a leaf take a step, if there is one, and gives its memory. `row` is any row that reaches it.
fn finish(mut node: Node, step: Option<Step>, row: impl FnOnce() -> Box<[Value]>) -> (Node, usize) {
    if let Some(Step { named, answers, confirmed }) = step {
        let query = if named.is_empty() {
            Query::Attribute(answers[0].0)
        } else {
            let mut values = row();
            named.into_iter().for_each(|(attribute, value)| values[attribute.index()] = value);
            Query::Hypothesis(values)
        };
        let branches =
            answers.into_iter().map(|(attribute, value, node)| Branch::new(attribute, Test::Is(value), node));
        node.ask(query, confirmed.map(Branch::confirmed).into_iter().chain(branches));
    }
    let bytes = node.heap_bytes();
    (node, bytes)
}

struct TableArtist<'a> {
    leaves: Leaves<'a>,
    coded: &'a Coded,
}

impl Artist<Subtable> for TableArtist<'_> {
    type Node = Node;

    fn draw(&mut self, state: &Subtable, step: Option<Step>) -> (Node, usize) {
        let rows = state.rows();
        finish(self.leaves.of(rows), step, || self.coded.attributes().map(|a| self.coded[a].get(rows[0])).collect())
    }
}
