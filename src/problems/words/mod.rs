//! Recognising the words of a regular language by asking for their letters.

mod class;
#[cfg(feature = "regex")]
mod expression;
mod source;
mod table;

pub use class::{Class, Classification, Growth};

use super::measure::Gauge;
use super::text;
use crate::control::{Control, Ending, Watch};
use crate::error::{Error, Result};
use crate::frame::{Frame, Series};

/// The most nodes that a source may have.
pub const MAX_NODES: usize = 4096;

/// A reduced source: a partial deterministic automaton in which every node lies on an accepting path.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// The first is the start.
    nodes: Vec<Node>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Node {
    accepts: bool,
    /// Each letter with the node that it leads to, in ascending order.
    edges: Vec<(char, usize)>,
}

impl Source {
    /// Reads a file of lines like `start A`, `accept A B` and `A 0 B`, and drops the nodes on no accepting path. An
    /// argument with a line break is the text itself.
    pub fn load(file_or_text: &str, control: &Control) -> Result<Self> {
        text::load(file_or_text, &Watch::new(control), source::parse)
    }

    /// The smallest source of the words that a regular expression matches whole.
    #[cfg(feature = "regex")]
    pub fn from_expression(expression: &str, control: &Control) -> Result<Self> {
        text::inline(expression, &Watch::new(control), expression::compile)
    }

    /// The class of the source, which tells how the depth of trees and the length of rules grow.
    pub fn classify(&self, control: &Control) -> Result<Classification> {
        Ok(class::classify(&self.nodes, &Watch::new(control))?)
    }

    /// The nodes that lie on a path from the first to an accepting one.
    fn reduced(nodes: &[Node]) -> Result<Self> {
        let mut sources = vec![Vec::new(); nodes.len()];
        for (from, node) in nodes.iter().enumerate() {
            node.edges.iter().for_each(|&(_, to)| sources[to].push(from));
        }
        let accepting = (0..nodes.len()).filter(|&node| nodes[node].accepts).collect();
        let ending = reached(nodes.len(), accepting, |node| sources[node].iter().copied());
        let begun = reached(nodes.len(), vec![0], |node| nodes[node].targets());
        if !ending[0] {
            return Err(Error::Data("the language has no words".to_owned()));
        }
        let kept: Vec<_> = (0..nodes.len()).filter(|&node| ending[node] && begun[node]).collect();
        Ok(Self { nodes: kept.iter().map(|&node| nodes[node].renumbered(|to| kept.binary_search(&to).ok())).collect() })
    }

    /// The class, and h and L for each length up to `longest`.
    pub(super) fn facts(&self, longest: usize, gauge: &Gauge) -> Result<(Frame, Ending)> {
        let class = class::classify(&self.nodes, &gauge.watch)?;
        let counts = table::Census::new(self, longest, &gauge.watch)?;
        let mut rows: Vec<[usize; 6]> = Vec::new();
        let outcome = (1..=longest).try_for_each(|length| {
            let (mut words, mut depth, mut rule) = (0, 0, 0);
            if counts.words(length) > 0.0 {
                let table = gauge.table(counts.columns(length, &gauge.watch)?)?;
                (words, depth, rule) = (table.rows(), gauge.depth(&table)?, gauge.rule_length(&table)?);
            }
            let [.., deepest, longest] = rows.last().copied().unwrap_or_default();
            rows.push([length, words, depth, rule, deepest.max(depth), longest.max(rule)]);
            Ok(())
        });
        let names = ["n", "words", "h", "L", "H(n)", "L(n)"].into_iter().enumerate();
        let lengths = names.fold(Frame::table(), |frame, (index, name)| {
            frame.with(name, Series::sizes(rows.iter().map(|row| row[index])))
        });
        let facts = Frame::record()
            .with("nodes", self.nodes.len())
            .with("class", class.class.name())
            .with("cyclic_length", class.cyclic_length)
            .with("depth_growth", class.depth_growth().name())
            .with("rule_growth", class.rule_growth().name())
            .with("lengths", lengths);
        Ok((facts, gauge.finish(outcome)?))
    }
}

impl Node {
    fn targets(&self) -> impl Iterator<Item = usize> {
        self.edges.iter().map(|&(_, to)| to)
    }

    /// The node with new numbers for its targets, and without the edges to those that get none.
    fn renumbered(&self, number: impl Fn(usize) -> Option<usize>) -> Self {
        let edges = self.edges.iter().filter_map(|&(letter, to)| Some((letter, number(to)?))).collect();
        Self { accepts: self.accepts, edges }
    }
}

/// For each node, whether it is among `open` or can be reached from them.
fn reached<I: Iterator<Item = usize>>(count: usize, mut open: Vec<usize>, next: impl Fn(usize) -> I) -> Vec<bool> {
    let mut seen = vec![false; count];
    open.iter().for_each(|&node| seen[node] = true);
    while let Some(node) = open.pop() {
        open.extend(next(node).filter(|&to| !std::mem::replace(&mut seen[to], true)));
    }
    seen
}

fn too_many_nodes() -> Error {
    Error::TooLarge(format!("the source has more than {MAX_NODES} nodes, which is the limit"))
}
